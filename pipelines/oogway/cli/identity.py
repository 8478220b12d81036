"""The commands for the identity, which is the text that opens every prompt."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from oogway.cli.common import OwnerOption, YesOption, resolve_owner, transaction
from oogway.domain.errors import InvalidInputError, OogwayError
from oogway.language.decoding import decode
from oogway.launch import terminal
from oogway.review import identity
from oogway.review.decisions import Decision

app = typer.Typer(help="Show or change the text that opens every prompt.", no_args_is_help=True)

Reason = Annotated[str, typer.Option(help="Why it changes; kept in the history.")]
_EDITED = "Edited by the owner."


@app.command()
def show(owner: OwnerOption = None) -> None:
    """Print the current identity."""
    terminal.out.print(_current(owner))


@app.command("set")
def set_(
    text: Annotated[
        str | None, typer.Argument(help="The new text, or - for standard input.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="A file with the new text.")] = None,
    reason: Reason = _EDITED,
    owner: OwnerOption = None,
    yes: YesOption = False,
) -> None:
    """Replace the identity. Earlier versions are kept."""
    if (text is None) == (file is None):
        raise InvalidInputError("Give the new identity either as text in quotes, or with --file.")
    if file or text == "-":
        text = _read(file)
    _revise(owner, str(text), reason, create=yes)


@app.command()
def edit(reason: Reason = _EDITED, owner: OwnerOption = None) -> None:
    """Change the identity in your text editor."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or shutil.which("nano") or "vi"
    text = _current(owner)
    with tempfile.NamedTemporaryFile("w", suffix=".txt", encoding="utf-8", delete=False) as draft:
        draft.write(text + "\n")
    try:
        if subprocess.call([*shlex.split(editor), draft.name]) != 0:
            raise InvalidInputError("The editor ended with an error, so nothing was changed.")
        _revise(owner, _read(Path(draft.name)), reason)
    except OogwayError as error:
        raise InvalidInputError(f"{error} Your text is in {draft.name}.") from error
    Path(draft.name).unlink()


@app.command()
def reset(owner: OwnerOption = None) -> None:
    """Go back to the default, as a new version."""
    _revise(owner, identity.DEFAULT.text, "Reset to the default.")


@app.command()
def history(owner: OwnerOption = None) -> None:
    """Print every version, oldest first."""
    with transaction() as connection:
        versions = identity.history(connection, resolve_owner(connection, owner))
    for version in versions:
        when = f", {version.at.astimezone():%Y-%m-%d %H:%M}" if version.number else ""
        terminal.out.print(f"Version {version.number}{when}. {version.reason}", style="bold")
        terminal.out.print(f"{version.text}\n")


def _current(owner: str | None) -> str:
    with transaction() as connection:
        return identity.current(connection, resolve_owner(connection, owner)).text


def _read(file: Path | None) -> str:
    try:
        data = file.read_bytes() if file else sys.stdin.buffer.read()
        return decode(data, lambda note: terminal.warn(f"In {file or 'the input'}: {note}."))
    except InvalidInputError as error:
        raise InvalidInputError(f"Cannot read {file or 'the input'}: {error}.") from error


def _revise(owner: str | None, text: str, reason: str, *, create: bool = False) -> None:
    with transaction() as connection:
        owner = resolve_owner(connection, owner, create=create)
        version = identity.revise(Decision(connection, owner, "cli"), text, reason)
    if "[redacted " in version.text and "[redacted " not in text:
        terminal.warn("A secret in it was redacted.")
    terminal.out.print(f"The identity is at version {version.number}.")
