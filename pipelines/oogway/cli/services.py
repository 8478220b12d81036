"""The commands that run until Ctrl-C, and `service`, which hands that to systemd.

They are `up`, `serve`, `worker`, `mcp`, `observatory` and `demo`.
"""

import os
import pwd
import shutil
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from oogway.chat.runtime import Runtime
from oogway.cli.common import OwnerOption, load_settings, resolve_owner
from oogway.cli.probes import SUGGESTION
from oogway.demo import story
from oogway.domain.access import Grant, Scope
from oogway.domain.errors import (
    InvalidInputError,
    OogwayError,
    SetupError,
    UnauthenticatedError,
    UnavailableError,
)
from oogway.inference.embedder import Embedder
from oogway.launch import models, plugin, postgres, service_process, stack, systemd, terminal, webui
from oogway.launch.folders import choices_of, secrets_of
from oogway.launch.processes import LOOPBACK, Server, Supervised, free_port, supervise
from oogway.launch.service_process import Service
from oogway.launch.settings import Settings
from oogway.launch.webui import Login
from oogway.launch.webui_api import WebUI
from oogway.observatory.observatory import LINK_MINUTES, Observatory
from oogway.service.verbs.call import Caller
from oogway.service.worker import Worker
from oogway.store import owners

_WEBUI_PORT = 8080

Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="The service's port. Default: the last used.")
]

service_app = typer.Typer(no_args_is_help=True, help="Let systemd keep Oogway running.")

NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the link.")]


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
    service_process.server(settings).stop()
    port = port or free_port(stack.service_address(settings)[1])
    if webui_port and (webui_port == port or free_port(webui_port) != webui_port):
        raise SetupError(f"Port {webui_port} is taken. Choose another with --webui-port.")
    with ExitStack() as parts:
        service = parts.enter_context(service_process.running(settings, LOOPBACK, port))
        runtime = service.runtime
        webui_port = webui_port or free_port(private.port or _WEBUI_PORT)
        where = (settings, webui_port, runtime.ollama.url, runtime.embedder.model)
        url = parts.enter_context(webui.running(*where))
        login = _set_up_webui(settings, service, WebUI(url))
        _print_models(settings, service.runtime)
        _suggest_probes_once(settings)
        _print_address("Oogway is up.", url, login)
        watched = [*_private_parts(settings, runtime), service.part, webui.part(*where)]
        supervise(settings, watched, lambda: _pass_on_token(settings, service, url))


def serve(
    port: Port = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK,
) -> None:
    """Run everything but Open WebUI. Ctrl-C stops it."""
    settings = load_settings()
    with service_process.running(
        settings, host, port or stack.service_address(settings)[1]
    ) as service:
        _print_models(settings, service.runtime)
        _suggest_probes_once(settings)
        terminal.out.print(f"Oogway is serving at {service.url}", style="bold green")
        terminal.out.print(f"Its token is in {secrets_of(settings).path}. Ctrl-C stops it.")
        watched = [*_private_parts(settings, service.runtime), service.part]
        supervise(settings, watched, service.follow_token)


def worker() -> None:
    """Only embed, distil and wonder, for a service elsewhere on the same database."""
    settings = load_settings()
    with stack.runtime(settings) as runtime, Worker(runtime):
        _print_models(settings, runtime)
        terminal.out.print("Oogway is working. Ctrl-C stops it.", style="bold green")
        reported: list[str] = []

        def report_problems() -> None:
            problems = runtime.monitor.problems()
            for problem in set(problems) - set(reported):
                terminal.warn(problem)
            reported[:] = problems

        supervise(settings, _private_parts(settings, runtime), report_problems)


def mcp(owner: OwnerOption = None) -> None:
    """Serve the tools to an MCP client, over standard input and output."""
    from oogway.service import mcp_server

    settings = load_settings()
    with suppress(KeyboardInterrupt), stack.database(settings) as database:
        with database.transaction() as connection:
            owner = resolve_owner(connection, owner)
        with models.running_ollama(settings) as client:
            embedder = Embedder(client, models.name_in_use(settings, "embed"))
            threading.Thread(target=_warm_up, args=(embedder,), daemon=True).start()
            runtime = Runtime(database, client, embedder, models.name_in_use(settings, "chat"))
            caller = Caller(runtime, owner, Grant(Scope.PROPOSE, owner), "mcp")
            _interruptibly(partial(mcp_server.over_stdio, caller))


def observatory(
    owner: OwnerOption = None,
    redraw: Annotated[
        bool, typer.Option("--redraw", help="Draw the sky afresh. The stars get new places.")
    ] = False,
    no_browser: NoBrowser = False,
) -> None:
    """Open the night sky of your memory. It only watches."""
    settings = load_settings()
    with stack.database(settings) as database:
        with database.snapshot() as connection:
            chosen = resolve_owner(connection, owner)
        of_the_service = stack.observatory(settings, database)
        if redraw:
            of_the_service.cache.clear(chosen)
        if stack.is_serving(settings):
            _open_in_browser(of_the_service, chosen, no_browser)
            return
        with stack.observatory_alone(settings, database) as alone:
            _open_in_browser(alone, chosen, no_browser)
            _wait_for_ctrl_c()


def demo(no_browser: NoBrowser = False) -> None:
    """Open the sky of an invented life. It is kept apart from your own memory."""
    settings = load_settings()
    settings = stack.apart(settings, settings.home / "demo")
    with stack.database(settings) as database:
        if not story.is_loaded(database):
            with models.running_ollama(settings) as client:
                embedder = Embedder(client, models.provide(settings, client, "embed"))
                with terminal.progress("Living three invented years (once)") as report:
                    story.load(Runtime(database, client, embedder, chat_model=""), report)
        with stack.observatory_alone(settings, database) as alone:
            _open_in_browser(alone, story.OWNER, no_browser)
            _wait_for_ctrl_c()


@service_app.command("install")
def install_service(
    serve: Annotated[
        bool | None,
        typer.Option(
            "--serve/--up",
            help="The command to run. Default: serve if you have run `oogway install`, else up.",
        ),
    ] = None,
    port: Port = None,
    host: Annotated[
        str | None, typer.Option(help="For serve: where to listen. Default: the last used.")
    ] = None,
) -> None:
    """Write a systemd user unit with the settings in force, and start it."""
    _require_systemd("Start Oogway with `oogway up`, by hand or from your desktop's autostart.")
    settings = load_settings(as_served=False)
    if serve is None:
        serve = bool(host or choices_of(settings).read().get("own_webui"))
    if host and not serve:
        raise InvalidInputError("`oogway up` listens on 127.0.0.1 only. Use --host with --serve.")
    command = ["serve", "--host", host or stack.service_address(settings)[0]] if serve else ["up"]
    command += ["--port", str(port)] if port else []
    carried = systemd.write(settings, command)
    terminal.out.print(f"Wrote {systemd.unit_file()}, which runs `oogway {' '.join(command)}`.")
    terminal.out.print(f"{systemd.environment_file(settings)} has {', '.join(carried)}.")
    try:
        systemd.control("daemon-reload")
    except systemd.RefusedError as error:
        terminal.warn(
            f"It is NOT started, since no systemd answers for your user ({error}). Log in as "
            "this user, without sudo or su, and run this again. Where systemd does not run, as "
            "in a container, start Oogway by hand."
        )
        return
    _start_unit(runs_by_hand=stack.is_serving(settings) and not systemd.is_active())
    if not serve:
        terminal.out.print("Once it is up, `oogway up` prints the address and the login.")
    user = pwd.getpwuid(os.getuid()).pw_name
    if not Path("/var/lib/systemd/linger", user).exists():
        terminal.out.print(
            "It runs while you are logged in. To have it run from boot, and at night:\n"
            f"  loginctl enable-linger {user}"
        )


@service_app.command("uninstall")
def uninstall_service() -> None:
    """Stop it, and remove the unit. The memory stays."""
    settings, unit = load_settings(), systemd.unit_file()
    if not unit.exists():
        terminal.out.print(f"There is no {unit}, so nothing was removed.")
        return
    _require_systemd(f"Delete {unit} by hand.")
    try:
        systemd.control("disable", "--now", systemd.NAME)
    except systemd.RefusedError as error:
        terminal.warn(f"systemd did not stop it ({error}). If it runs, it will until a reboot.")
    for file in (unit.parent / "default.target.wants" / unit.name, unit):
        file.unlink(missing_ok=True)
    systemd.environment_file(settings).unlink(missing_ok=True)
    with suppress(systemd.RefusedError):  # said above
        systemd.control("daemon-reload")
    terminal.out.print(f"Removed {unit}. The memory stays in {settings.home}.")


def _warm_up(embedder: Embedder) -> None:
    """Load the embedder, whose first use can take longer than a search waits."""
    # A search reports an Ollama that is down.
    with suppress(UnavailableError):
        embedder.space()


def _interruptibly(serve: Callable[[], None]) -> None:
    """Serve on a thread that a signal leaves behind, since a wait for input cannot end."""
    ended: Future[None] = Future()

    def run() -> None:
        try:
            serve()
            ended.set_result(None)
        except Exception as error:  # noqa: BLE001 (raised again below)
            ended.set_exception(error)

    threading.Thread(target=run, name="mcp", daemon=True).start()
    ended.result()


def _already_up(settings: Settings, private: Server) -> None:
    if not private.is_running():
        raise SetupError(
            f"Oogway is already starting, or serving at "
            f"{stack.url_of(*stack.service_address(settings))} without Open WebUI. "
            "Wait for it, or stop it with Ctrl-C first."
        )
    url = f"http://{LOOPBACK}:{private.port}"
    _print_address("Oogway is already up.", url, webui.last_login(settings, url))


def _set_up_webui(settings: Settings, service: Service, client: WebUI) -> Login | None:
    runtime, choices = service.runtime, choices_of(settings)
    try:
        login = webui.sign_in(settings, client)
    except UnauthenticatedError:
        terminal.warn(
            "Could not sign in to Open WebUI, so the plugin stays as it was. To update it, set "
            "OOGWAY_ADMIN_EMAIL and OOGWAY_ADMIN_PASSWORD to an admin's, and start again."
        )
        return None
    if login.account:
        with runtime.database.transaction() as connection:
            owners.register(connection, login.account)
    webui.follow_ollama(settings, client, runtime.ollama.url, runtime.embedder.model)
    changed = choices.read().get("webui_base_model") != runtime.chat_model
    plugin.install(client, service.url, service.token, runtime.chat_model, insist=changed)
    choices.update(webui_base_model=runtime.chat_model)
    if reason := plugin.unreachable(client):
        terminal.warn(reason)
    return login


def _pass_on_token(settings: Settings, service: Service, url: str) -> None:
    if service.follow_token():
        try:
            service.wait_until_ready()
            _set_up_webui(settings, service, WebUI(url))
        except OogwayError as error:
            terminal.warn(f"The plugin did not get the new token. {error} Then restart Oogway.")


def _print_models(settings: Settings, runtime: Runtime) -> None:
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


def _private_parts(settings: Settings, runtime: Runtime) -> list[Supervised]:
    """The private servers that this command uses. Another command may run others."""
    parts = [] if settings.database_url else [postgres.part(settings)]
    private = models.ollama_part(settings)
    if not settings.ollama_url and runtime.ollama.url == f"http://{LOOPBACK}:{private.server.port}":
        parts.append(private)
    return parts


def _require_systemd(remedy: str) -> None:
    if not shutil.which("systemctl"):
        raise SetupError(f"This machine has no systemd. {remedy}")


def _start_unit(*, runs_by_hand: bool) -> None:
    try:
        systemd.control("enable", systemd.NAME)
        if not runs_by_hand:
            systemd.control("restart", systemd.NAME)
    except systemd.RefusedError as error:
        raise SetupError(
            f"systemd did not start it: {error} See `systemctl --user status oogway`."
        ) from error
    if runs_by_hand:
        terminal.warn("Oogway runs already. Stop it, then run `systemctl --user start oogway`.")
    else:
        terminal.out.print("It is starting. `journalctl --user -fu oogway` shows how it goes.")


def _open_in_browser(sky: Observatory, owner: str, no_browser: bool) -> None:
    link = sky.sign_in_link(owner)
    terminal.say(
        f"Open this link within {LINK_MINUTES} minutes. It signs in any browser that opens it, "
        "so keep it to yourself."
    )
    terminal.out.print(link)
    # Without a display, a browser in text mode would take over the terminal.
    has_display = sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_display and not no_browser:
        with suppress(webbrowser.Error):
            webbrowser.open(link)


def _wait_for_ctrl_c() -> None:
    terminal.say("The observatory is open until you press Ctrl-C.")
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(60)
