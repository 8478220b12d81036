"""The entry point. Every failure ends here as a sentence, never as a traceback."""

import io
import logging
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from oogway import __version__
from oogway.cli import (
    access,
    attaching,
    audit,
    beliefs,
    container,
    curiosity,
    distilling,
    exporting,
    health,
    identity,
    importing,
    imports,
    inspecting,
    installing,
    integrity,
    mcp,
    observatory,
    privacy,
    probes,
    reference,
    report,
    review,
    running,
    scaffolds,
    service,
    uninstalling,
)
from oogway.domain.errors import OogwayError
from oogway.language.text import storable
from oogway.launch import terminal

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_COMMANDS: tuple[Callable[..., None], ...] = (
    *(running.up, running.serve, running.worker, installing.install),
    *(health.status, health.retry, installing.doctor, access.owners),
    *(review.review, beliefs.memories, beliefs.history, beliefs.why),
    *(beliefs.correct, beliefs.settle, beliefs.forget, beliefs.undo),
    *(privacy.erase, privacy.allow, audit.verify, audit.rebuild, mcp.mcp),
    *(importing.import_, distilling.distil),
    *(exporting.export, exporting.backup, exporting.restore),
    *(inspecting.inspect, integrity.integrity, report.report),
    *(observatory.observatory, observatory.demo, uninstalling.uninstall),
)
for command in _COMMANDS:
    app.command(command.__name__.rstrip("_"))(command)
for command in (attaching.attach, attaching.detach):
    reference.app.command()(command)
app.add_typer(privacy.chats_app, name="chats")
app.add_typer(imports.app, name="imports")
app.add_typer(identity.app, name="identity")
app.add_typer(reference.app, name="reference")
app.add_typer(probes.app, name="probes")
app.add_typer(curiosity.app, name="curiosity")
app.add_typer(scaffolds.app, name="scaffolds")
app.add_typer(access.token_app, name="token")
app.add_typer(service.app, name="service")
app.add_typer(container.app, name="container")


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
