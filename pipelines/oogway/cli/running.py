"""`oogway up` and `oogway serve`."""

import time
from contextlib import ExitStack
from typing import Annotated

import typer

from oogway.cli.common import load_settings
from oogway.cli.probes import SUGGESTION
from oogway.domain.errors import SetupError, UnauthenticatedError
from oogway.launch import models, ollama, plugin, postgres, stack, terminal, webui, webui_setup
from oogway.launch.files import choices_of, secrets_of
from oogway.launch.processes import LOOPBACK, Server, free_port
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI
from oogway.launch.webui_setup import Login
from oogway.store import owners

_WEBUI_PORT = 8080

Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="The service's port. Default: the last used.")
]


def up(
    port: Port = None,
    webui_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Open WebUI's port. Default: likewise.")
    ] = None,
) -> None:
    """Provide and run everything, Open WebUI included. Ctrl-C stops it."""
    settings = load_settings()
    private = webui.server(settings)
    if stack.is_serving(settings):
        _already_up(settings, private)
        return
    # Left behind by a start that was killed; it may hold an old port and an old token.
    private.stop()
    port = port or free_port(stack.service_address(settings)[1])
    if webui_port and (webui_port == port or free_port(webui_port) != webui_port):
        raise SetupError(f"Port {webui_port} is taken. Choose another with --webui-port.")
    with ExitStack() as parts:
        service = parts.enter_context(stack.service(settings, LOOPBACK, port))
        runtime = service.runtime
        webui_port = webui_port or free_port(private.port or _WEBUI_PORT)
        url = parts.enter_context(
            webui.running(settings, webui_port, runtime.ollama.url, runtime.embedder.model)
        )
        login = _set_up_webui(settings, service, WebUI(url))
        _print_models(settings, service)
        _suggest_probes_once(settings)
        _print_address("Oogway is up.", url, login)
        _stay([private, *_in_use(settings, service)])


def serve(
    port: Port = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK,
) -> None:
    """Run everything but Open WebUI. Ctrl-C stops it."""
    settings = load_settings()
    with stack.service(settings, host, port or stack.service_address(settings)[1]) as service:
        _print_models(settings, service)
        _suggest_probes_once(settings)
        terminal.out.print(f"Oogway is serving at {service.url}", style="bold green")
        terminal.out.print(f"Its token is in {secrets_of(settings).path}. Ctrl-C stops it.")
        _stay(_in_use(settings, service))


def _already_up(settings: Settings, private: Server) -> None:
    if not private.is_running():
        raise SetupError(
            f"Oogway is already starting, or serving at "
            f"{stack.url_of(*stack.service_address(settings))} without Open WebUI. "
            "Wait for it, or stop it with Ctrl-C first."
        )
    url = f"http://{LOOPBACK}:{private.port}"
    _print_address("Oogway is already up.", url, webui_setup.last_login(settings, url))


def _set_up_webui(settings: Settings, service: stack.Service, client: WebUI) -> Login | None:
    runtime, choices = service.runtime, choices_of(settings)
    try:
        login = webui_setup.sign_in(settings, client)
    except UnauthenticatedError:
        terminal.warn(
            "Could not sign in to Open WebUI, so the plugin stays as it was. To update it, set "
            "OOGWAY_ADMIN_EMAIL and OOGWAY_ADMIN_PASSWORD to an admin's, and start again."
        )
        return None
    if login.account:
        with runtime.database.transaction() as connection:
            owners.register(connection, login.account)
    webui_setup.follow_ollama(settings, client, runtime.ollama.url, runtime.embedder.model)
    changed = choices.read().get("webui_base_model") != runtime.chat_model
    plugin.install(client, service.url, service.token, runtime.chat_model, insist=changed)
    choices.update(webui_base_model=runtime.chat_model)
    if reason := plugin.unreachable(client):
        terminal.warn(reason)
    return login


def _print_models(settings: Settings, service: stack.Service) -> None:
    runtime = service.runtime
    terminal.say(f"Chat model: {runtime.chat_model}. Embedder: {runtime.embedder.model}.")
    for purpose in ("chat", "embed"):
        if advice := models.advice(settings, purpose):
            terminal.warn(advice)


def _suggest_probes_once(settings: Settings) -> None:
    choices = choices_of(settings)
    if not choices.read().get("suggested_probes"):
        terminal.out.print(SUGGESTION)
        choices.update(suggested_probes=True)


def _print_address(headline: str, url: str, login: Login | None) -> None:
    lines = [f"  Address:  {url}"]
    if login:
        lines += [f"  Email:    {login.email}", f"  Password: {login.password or '(your own)'}"]
    terminal.out.print(f"\n{headline}", style="bold green")
    terminal.out.print("\n".join([*lines, "Sign in, and chat with the model “Oogway”."]))


def _in_use(settings: Settings, service: stack.Service) -> list[Server]:
    """Another command may run the private Ollama, and stop it, while this one has the owner's."""
    private = ollama.server(settings)
    is_ours = service.runtime.ollama.url == f"http://{LOOPBACK}:{private.port}"
    return [postgres.server(settings), *([private] if is_ours else [])]


def _stay(servers: list[Server]) -> None:
    """Wait for Ctrl-C, and meanwhile tell of any part that dies."""
    alive = [server for server in servers if server.is_running()]
    try:
        while True:
            time.sleep(2)
            for dead in [server for server in alive if not server.is_running()]:
                terminal.warn(f"{dead.title} has stopped; see {dead.log}. Restart Oogway.")
                alive.remove(dead)
    except KeyboardInterrupt:
        terminal.say("Stopping ...")
