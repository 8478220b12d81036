"""The commands that put the plugin in and take it out: `install`, `uninstall` and `container`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from oogway.cli.common import load_settings, sign_in_as_admin, web_address_of
from oogway.domain.errors import OogwayError, SetupError, UnauthenticatedError
from oogway.language.text import counted
from oogway.launch import models, plugin, service_process, stack, terminal
from oogway.launch import webui as private_webui
from oogway.launch.folders import choices_of, secrets_of
from oogway.launch.processes import LOOPBACK, answers
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI

_IN_DOCKER = """\
If Open WebUI runs in Docker, it cannot see this machine's 127.0.0.1. Let the service listen on
Docker's bridge (usually 172.17.0.1), and install again while it runs:
  oogway serve --host 172.17.0.1
  oogway install --webui {webui}
With Docker Desktop, keep the default host and add --service-url http://host.docker.internal:{port}"""

_KEPT = "Open WebUI keeps the list, and they are saved once the plugin is back."

container_app = typer.Typer(no_args_is_help=True, help="For the stack in Docker.")


def install(
    webui: Annotated[str, typer.Option(help="The address of your Open WebUI.")],
    service_url: Annotated[
        str | None, typer.Option(help="The service's address, as Open WebUI must reach it.")
    ] = None,
) -> None:
    """Install or update the plugin in an Open WebUI that you already run."""
    # Only a model that is set for this command replaces the admin's own choice.
    settings = load_settings(as_served=False)
    client = WebUI(web_address_of("--webui", webui))
    if warning := plugin.version_warning(client.version()):
        terminal.warn(warning)
    sign_in_as_admin(settings, client)
    host, port = stack.service_address(settings)
    url = web_address_of("--service-url", service_url) if service_url else stack.url_of(host, port)
    _install_plugin(settings, client, url)
    with ExitStack() as parts:
        # The check needs a service to reach, so one runs for the moment.
        stopped = not (stack.is_serving(settings) or answers(f"{url}/health"))
        if stopped:
            parts.enter_context(service_process.running(settings, host, port, fetch=False))
        reason = plugin.unreachable(client)
    if reason:
        raise SetupError(
            f"The plugin is installed, but from inside Open WebUI: {reason}\n"
            + _IN_DOCKER.format(webui=client.url, port=port)
        )
    terminal.out.print(f"Installed. Open WebUI reaches the service at {url}.", style="bold green")
    if stopped:
        terminal.out.print("Now run `oogway serve`, and leave it running.")
    terminal.out.print("Reload Open WebUI, and chat with the model “Oogway”.")
    for advice in plugin.advice(client):
        terminal.out.print(f"Advice: {advice}")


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
    url = web_address_of("--webui", webui) if webui else choices.read().get("own_webui")
    if not (url := url or private_url):
        raise SetupError("Say which Open WebUI with --webui URL. It must be running.")
    client = WebUI(url)
    client.version()
    has_login = "admin_email" in secrets_of(settings).read()
    is_private = has_login and url.replace("localhost", LOOPBACK) == private_url
    if is_private:
        private_webui.sign_in(settings, client)
    else:
        sign_in_as_admin(settings, client)
    left = _empty_outbox(settings, client)
    done = plugin.remove(client)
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
    for name in plugin.presets(client):
        terminal.warn(f"Your model “{name}” is based on Oogway. Give it another base model.")
    back = "The next `oogway up`" if is_private else f"`oogway install --webui {url}`"
    terminal.out.print(
        f"Uninstalled. The memory stays. {back} brings the plugin back.", style="bold green"
    )


@container_app.command()
def login() -> None:
    """Print the first login of the Open WebUI in Docker."""
    email, password = private_webui.first_login(load_settings())
    terminal.out.print(f"Email:    {email}\nPassword: {password}")
    terminal.out.print("If you have changed them in Open WebUI, use your own.")


@container_app.command()
def secrets(
    for_postgres: Annotated[Path, typer.Option(help="The file for the database's password.")],
    for_webui: Annotated[Path, typer.Option(help="The file for the admin's password.")],
) -> None:
    """Make the passwords that are missing. compose.yaml runs it."""
    private_webui.hand_out_secrets(load_settings(), for_postgres, for_webui)


@container_app.command("install")
def install_in_container(
    webui: Annotated[str, typer.Option(help="Open WebUI's address.")],
    service_url: Annotated[str, typer.Option(help="The service's, as Open WebUI reaches it.")],
) -> None:
    """Install or update the plugin, with the kept login. compose.yaml runs it."""
    settings = load_settings(as_served=False)
    client = WebUI(web_address_of("--webui", webui))
    try:
        private_webui.sign_in(settings, client)
    except UnauthenticatedError as error:
        raise SetupError(
            "Could not sign in to Open WebUI, so the plugin stays as it was. Write an admin's "
            "OOGWAY_ADMIN_EMAIL and OOGWAY_ADMIN_PASSWORD into .env, and start again."
        ) from error
    _install_plugin(settings, client, web_address_of("--service-url", service_url))
    if reason := plugin.unreachable(client):
        raise SetupError(f"The plugin is installed, but from inside Open WebUI: {reason}")
    terminal.out.print("Oogway is up.")


def _install_plugin(settings: Settings, client: WebUI, url: str) -> None:
    known_model = settings.chat_model or choices_of(settings).read().get("chat")
    base_model = models.name_in_use(settings, "chat") if known_model else None
    plugin.install(
        client, url, stack.token_of(settings), base_model, insist=bool(settings.chat_model)
    )
    choices_of(settings).update(own_webui=client.url)


def _empty_outbox(settings: Settings, client: WebUI) -> int | None:
    """Let the plugin deliver what waits. Returns how much is left."""
    if not (left := plugin.outbox_size(client)):
        return left
    with ExitStack() as parts, terminal.progress("Saving what the service has missed"):
        if not stack.is_serving(settings):
            try:
                host, port = stack.service_address(settings)
                parts.enter_context(service_process.running(settings, host, port, fetch=False))
            except OogwayError as error:
                terminal.warn(str(error))
        return plugin.drain_outbox(client)
