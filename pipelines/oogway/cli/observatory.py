"""The commands that open the observatory: `observatory` and `demo`."""

import os
import sys
import time
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from oogway.chat.runtime import Runtime
from oogway.cli.common import OwnerOption, load_settings, resolve_owner
from oogway.demo import living
from oogway.inference.embedder import Embedder
from oogway.launch import models, ollama, stack, terminal
from oogway.observatory.observatory import Observatory
from oogway.observatory.passes import LINK_MINUTES

NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the link.")]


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
            _open(of_the_service, chosen, no_browser)
            return
        with stack.observatory_alone(settings, database) as alone:
            _open(alone, chosen, no_browser)
            _wait_for_ctrl_c()


def demo(no_browser: NoBrowser = False) -> None:
    """Open the sky of an invented life. It is kept apart from your own memory."""
    settings = load_settings()
    settings = stack.apart(settings, settings.home / "demo")
    with stack.database(settings) as database:
        if not living.is_lived(database):
            with ollama.running(settings) as client:
                embedder = Embedder(client, models.provide(settings, client, "embed"))
                with terminal.progress("Living three invented years (once)") as report:
                    living.live(Runtime(database, client, embedder, chat_model=""), report)
        with stack.observatory_alone(settings, database) as alone:
            _open(alone, living.OWNER, no_browser)
            _wait_for_ctrl_c()


def _open(sky: Observatory, owner: str, no_browser: bool) -> None:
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
