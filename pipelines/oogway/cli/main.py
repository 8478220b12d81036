"""The entry point and the list of commands. Every failure ends here as a plain sentence."""

import io
import logging
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer
from typer.core import TyperGroup

from oogway import __version__
from oogway.cli import (
    backups,
    growth,
    health,
    imports,
    installation,
    memories,
    privacy,
    probes,
    reference,
    services,
)
from oogway.domain.errors import OogwayError
from oogway.language.text import storable
from oogway.launch import terminal

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

# As `oogway --help` shows them. Each summary fits on one line of an 80-column terminal.
_COMMANDS: dict[str, list[tuple[str, Callable[..., object], str]]] = {
    "Everyday": [
        ("up", services.up, "Start Oogway together with Open WebUI."),
        ("status", health.status, "Show what is saved, what is waiting and what failed."),
        ("doctor", health.doctor, "Check every part, and say how to fix what is wrong."),
        (
            "import",
            imports.import_,
            "Bring in chats from ChatGPT, Claude or Open WebUI, or notes.",
        ),
        ("memories", memories.memories, "List the lasting memories."),
        ("review", memories.review, "Accept or reject the memories that Oogway proposes."),
        ("observatory", services.observatory, "See your memory as a night sky in the browser."),
        ("backup", backups.backup, "Save everyone's memory in one file."),
    ],
    "Memories": [
        ("why", memories.why, "Show the words that a memory came from."),
        ("history", memories.history, "Show how a memory changed, and why."),
        ("correct", memories.correct, "Put a memory right."),
        ("settle", memories.settle, "Mark a memory as established."),
        ("forget", memories.forget, "Stop recalling a memory, but keep its history."),
        ("undo", memories.undo, "Take back the last decision."),
        ("distil", memories.distil, "Propose memories from imported chats."),
        ("identity", memories.identity_app, "Show or change the text that opens every prompt."),
    ],
    "Privacy and access": [
        ("erase", privacy.erase, "Delete a phrase, a memory, a chat or everything for good."),
        ("allow", privacy.allow, "Let erased words be saved again."),
        ("chats", privacy.chats_app, "List the chats, or bring a hidden one back."),
        ("owners", privacy.owners, "List the people who have a memory here."),
        ("token", privacy.token_app, "Manage the tokens for scripts and other programs."),
    ],
    "Documents and libraries": [
        ("reference", reference.app, "Add documents, or attach a library, to look things up in."),
        ("inspect", reference.inspect, "Describe a PostgreSQL database without changing it."),
    ],
    "Data and repairs": [
        ("export", backups.export, "Write out one person's data as Markdown and JSON Lines."),
        ("restore", backups.restore, "Replace the memory with a backup."),
        ("imports", imports.app, "List past imports, or undo one."),
        ("retry", health.retry, "Try failed background jobs again now."),
        ("verify", health.verify, "Check the memories against the record of their changes."),
        ("rebuild", health.rebuild, "Rebuild the memories and the search index from that record."),
    ],
    "Other ways to run it": [
        ("serve", services.serve, "Start Oogway without Open WebUI."),
        ("install", installation.install, "Add the plugin to an Open WebUI that you already run."),
        ("uninstall", installation.uninstall, "Take the plugin out of Open WebUI."),
        ("service", services.service_app, "Keep Oogway running in the background, with systemd."),
        (
            "container",
            installation.container_app,
            "Show the login, and run set-up steps, in Docker.",
        ),
        ("mcp", services.mcp, "Offer the memory tools to an MCP client."),
        ("worker", services.worker, "Do only the background work, for a service elsewhere."),
    ],
    "Experiments and measurements": [
        ("demo", services.demo, "See the observatory filled with an invented life."),
        ("report", growth.report, "Show how Oogway develops over time."),
        ("probes", probes.app, "Test the memory with questions whose answers you know."),
        ("curiosity", growth.curiosity_app, "Look for connections in what you have said."),
        (
            "scaffolds",
            growth.scaffolds_app,
            "Find the reference passages that a model already knows.",
        ),
        ("integrity", growth.integrity, "Test how Oogway handles invented contradictions."),
    ],
}


class _InOrder(TyperGroup):
    """The top-level command. Typer by itself would list all groups after all plain commands."""

    def list_commands(self, _: object) -> list[str]:
        return [name for commands in _COMMANDS.values() for name, *_ in commands]


def _build_app() -> typer.Typer:
    built = typer.Typer(
        cls=_InOrder,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        epilog="New here? Run `oogway up`. For more on a command, run `oogway COMMAND --help`.",
    )
    for heading, commands in _COMMANDS.items():
        for name, command, summary in commands:
            if isinstance(command, typer.Typer):
                built.add_typer(command, name=name, short_help=summary, rich_help_panel=heading)
            else:
                built.command(name, short_help=summary, rich_help_panel=heading)(command)
    return built


app = _build_app()


@app.callback(invoke_without_command=True)
def _oogway(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Autobiographical memory for a local model in Open WebUI."""
    if version:
        terminal.out.print(f"oogway {__version__}")
        raise typer.Exit


def _interrupt(*_: object) -> None:
    # A second Ctrl-C must not cut the clean-up short and leave servers running.
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    # A terminal that cannot show a character should not end the command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    for number in _STOP_SIGNALS:
        # `nohup` asks for a closed terminal to be ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        app(prog_name="oogway")
    except OogwayError as error:
        message = str(error)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        message = f"{where}{error.strerror or error}. Check the path, its permissions and the disk."
    except Exception as error:
        message = f"Oogway failed unexpectedly ({type(error).__name__}: {error})."
        if logging.getLogger().handlers:
            logging.getLogger(__name__).exception("Unexpected failure")
            message += " The details are in logs/oogway.log in its home folder."
    terminal.err.print(storable(message), style="red")
    sys.exit(1)
