"""`oogway install` and `oogway doctor`."""

from contextlib import ExitStack
from typing import Annotated

import typer

from oogway.cli import signing_in
from oogway.cli.common import load_settings
from oogway.domain.errors import SetupError
from oogway.launch import models, plugin, service_process, stack, terminal
from oogway.launch.doctor import examine
from oogway.launch.files import choices_of
from oogway.launch.processes import answers
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI

_IN_DOCKER = """\
If Open WebUI runs in Docker, it cannot see this machine's 127.0.0.1. Let the service listen on
Docker's bridge (usually 172.17.0.1), and install again while it runs:
  oogway serve --host 172.17.0.1
  oogway install --webui {webui}
With Docker Desktop, keep the default host and add --service-url http://host.docker.internal:{port}"""


def install(
    webui: Annotated[str, typer.Option(help="The address of your Open WebUI.")],
    service_url: Annotated[
        str | None, typer.Option(help="The service's address, as Open WebUI must reach it.")
    ] = None,
) -> None:
    """Install or update the plugin in an Open WebUI that you already run."""
    # Only a model that is set for this command replaces the admin's own choice.
    settings = load_settings(as_served=False)
    client = WebUI(signing_in.address("--webui", webui))
    if misfit := plugin.misfit(str(client.get("/api/version").get("version"))):
        terminal.warn(misfit)
    signing_in.as_admin(settings, client)
    host, port = stack.service_address(settings)
    url = (
        signing_in.address("--service-url", service_url)
        if service_url
        else stack.url_of(host, port)
    )
    put_in(settings, client, url)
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


def put_in(settings: Settings, client: WebUI, url: str) -> None:
    known_model = settings.chat_model or choices_of(settings).read().get("chat")
    base_model = models.name_in_use(settings, "chat") if known_model else None
    plugin.install(
        client, url, stack.token_of(settings), base_model, insist=bool(settings.chat_model)
    )
    choices_of(settings).update(own_webui=client.url)


def doctor() -> None:
    """Check each part, and say how to mend what is wrong."""
    healthy = True
    for finding in examine(load_settings()):
        healthy &= finding.healthy
        word, colour = ("ok", "green") if finding.healthy else ("PROBLEM", "red")
        terminal.out.print(f"{word:8}", style=colour, end="")
        terminal.out.print(f"{finding.part:12}{finding.detail}")
    raise typer.Exit(0 if healthy else 1)
