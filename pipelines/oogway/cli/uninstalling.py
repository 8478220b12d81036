"""`oogway uninstall`."""

from contextlib import ExitStack
from typing import Annotated

import typer

from oogway.cli import signing_in
from oogway.cli.common import load_settings
from oogway.domain.errors import OogwayError, SetupError
from oogway.language.text import counted
from oogway.launch import plugin_removal, service_process, stack, terminal, webui_setup
from oogway.launch import webui as private_webui
from oogway.launch.files import choices_of, secrets_of
from oogway.launch.processes import LOOPBACK
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI

_KEPT = "Open WebUI keeps the list, and they are saved once the plugin is back."


def uninstall(
    webui: Annotated[
        str | None,
        typer.Option(help="Its address. Default: that of the last `install`, else that of `up`."),
    ] = None,
) -> None:
    """Take the plugin out of Open WebUI. The memory and the chats stay."""
    settings = load_settings()
    choices, private = choices_of(settings), private_webui.server(settings)
    private_url = f"http://{LOOPBACK}:{private.port}" if private.is_running() else None
    url = signing_in.address("--webui", webui) if webui else choices.read().get("own_webui")
    if not (url := url or private_url):
        raise SetupError("Say which Open WebUI with --webui URL. It must be running.")
    client = WebUI(url)
    client.get("/api/version")
    has_login = "admin_email" in secrets_of(settings).read()
    is_private = has_login and url.replace("localhost", LOOPBACK) == private_url
    if is_private:
        webui_setup.sign_in(settings, client)
    else:
        signing_in.as_admin(settings, client)
    left = _empty_outbox(settings, client)
    done = plugin_removal.remove(client)
    if choices.read().get("own_webui") == url:
        choices.update(own_webui="")
    if not done:
        terminal.out.print(f"The plugin is not in {url}, so nothing was removed.")
        return
    terminal.out.print("\n".join(done))
    if left is None:
        terminal.warn(
            f"The plugin could not say whether exchanges wait to be saved. If so, {_KEPT}"
        )
    elif left:
        terminal.warn(
            f"Not saved yet: {counted(left, 'exchange or edit', 'exchanges or edits')}. {_KEPT}"
        )
    for name in plugin_removal.presets(client):
        terminal.warn(f"Your model “{name}” is based on Oogway. Give it another base model.")
    back = "The next `oogway up`" if is_private else f"`oogway install --webui {url}`"
    terminal.out.print(
        f"Uninstalled. The memory stays. {back} brings the plugin back.", style="bold green"
    )


def _empty_outbox(settings: Settings, client: WebUI) -> int | None:
    """Gives how much is left."""
    if not (left := plugin_removal.waiting(client)):
        return left
    with ExitStack() as parts, terminal.progress("Saving what the service has missed"):
        if not stack.is_serving(settings):
            try:
                host, port = stack.service_address(settings)
                parts.enter_context(service_process.running(settings, host, port, fetch=False))
            except OogwayError as error:
                terminal.warn(str(error))
        return plugin_removal.let_deliver(client)
