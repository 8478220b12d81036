"""`oogway probes`: writing, listing and freezing them."""

from datetime import tzinfo
from pathlib import Path
from typing import Annotated

import typer

from oogway.cli import probe_running, probe_scoring, probe_writing
from oogway.cli.common import OwnerOption, SureOption, ask, confirm, resolve_owner, transaction
from oogway.cli.probe_stores import StarterOption, opened
from oogway.context import provenance
from oogway.domain.errors import InvalidInputError
from oogway.domain.probes import ABILITIES, GRADES, Probe, ProbeSet
from oogway.growth.probes import files, sets
from oogway.language.decoding import decode
from oogway.language.files import open_file
from oogway.language.text import counted, one_line
from oogway.launch import stack, terminal
from oogway.store import owners, probe_runs
from oogway.store.database import Connection

SUGGESTION = (
    "To see later whether Oogway develops, write a few test questions now with `oogway probes`, "
    "or try the starter set: `oogway probes run --starter`."
)
_LARGEST_FILE_BYTES = 1_000_000

app = typer.Typer()


@app.callback(invoke_without_command=True)
def write(context: typer.Context, owner: OwnerOption = None) -> None:
    """Test questions that measure growth. With no command, it helps you write them."""
    if context.invoked_subcommand:
        if owner:
            raise InvalidInputError(f"Put --owner after `{context.invoked_subcommand}`.")
        return
    with opened(owner, False) as (settings, database, chosen):
        with database.transaction() as connection:
            if sets.frozen(connection, chosen):
                terminal.warn("You have frozen probes. What you write now goes into a new set.")
        with stack.runtime(settings, fetch=False) as runtime:
            probe_writing.converse(runtime, chosen)
        with database.transaction() as connection:
            drafted = sets.draft(connection, chosen)
        if not drafted:
            terminal.out.print("\nNo probe was written.")
            return
        terminal.out.print(f"\nThe draft has {counted(len(drafted), 'probe')}.")
        _warn_of_gaps(drafted)
        if ask("Freeze it now? It cannot be changed afterwards. [y/N] ").lower() in ("y", "yes"):
            with database.transaction() as connection:
                said = _freeze(connection, chosen)
        else:
            said = "It stays a draft. Add to it with `oogway probes`, or `oogway probes freeze` it."
        terminal.out.print(said)


@app.command("list")
def list_(starter: StarterOption = False, owner: OwnerOption = None) -> None:
    """Show the frozen sets, the probes of the last, and the draft."""
    with opened(owner, starter) as (_, database, chosen), database.transaction() as connection:
        frozen, drafted = sets.frozen(connection, chosen), sets.draft(connection, chosen)
        runs, zone = probe_runs.runs(connection, chosen), owners.zone(connection, chosen)
    for number, one in enumerate(frozen, start=1):
        states = [bool(run.finished_at) for run in runs if run.set_id == one.id]
        cut_off = f", and {states.count(False)} unfinished" * (False in states)
        finished = counted(sum(states), "run")
        terminal.out.print(f"{_described(number, one, zone)} {finished}{cut_off}.", style="bold")
    if frozen:
        _print(frozen[-1].probes)
        terminal.out.print("The rubric:")
        for grade in reversed(GRADES):
            terminal.out.print(f"  {grade:<7} {one_line(frozen[-1].rubric[grade], 1000)}")
    if drafted:
        terminal.out.print(f"The draft: {counted(len(drafted), 'probe')}.", style="bold")
        _print(drafted)
    if not (frozen or drafted):
        terminal.out.print("You have no probes yet. Write some with `oogway probes`.")


@app.command()
def remove(
    number: Annotated[int, typer.Argument(help="As `oogway probes list` shows it.")],
    owner: OwnerOption = None,
) -> None:
    """Take a probe out of the draft."""
    with transaction() as connection:
        removed = sets.remove(connection, resolve_owner(connection, owner), number)
    terminal.out.print(f"Removed “{one_line(removed.question, 200)}” Those after it move up.")


@app.command()
def save(
    file: Annotated[Path, typer.Argument(help="A new file, such as probes.toml.")],
    owner: OwnerOption = None,
) -> None:
    """Write the draft to a file to edit; else the last frozen set; else examples."""
    with transaction() as connection:
        chosen = resolve_owner(connection, owner)
        frozen = [one.probes for one in sets.frozen(connection, chosen)]
        content = sets.draft(connection, chosen) or (frozen[-1] if frozen else ())
    try:
        file.touch(mode=0o600, exist_ok=False)
    except FileExistsError as error:
        raise InvalidInputError(f"{file} exists already. Give another name.") from error
    file.write_text(files.written(content), encoding="utf-8")
    what = counted(len(content), "probe") if content else "examples"
    terminal.out.print(f"Wrote {what} to {file}. Edit it, then use `oogway probes load`.")


@app.command()
def load(
    file: Annotated[Path, typer.Argument(help="A file as `oogway probes save` writes it.")],
    yes: SureOption = False,
    owner: OwnerOption = None,
) -> None:
    """Make a file's probes the draft."""
    try:
        content = files.read(_text_of(file))
    except InvalidInputError as error:
        raise InvalidInputError(f"Nothing was loaded from {file}. {error}") from error
    with transaction() as connection:
        chosen = resolve_owner(connection, owner)
        asked = {probe.question for probe in content}
        if not yes and (
            lost := [p for p in sets.draft(connection, chosen) if p.question not in asked]
        ):
            question = f"The file lacks {counted(len(lost), 'question')} of the draft. Replace it?"
            confirm(question, "Nothing was loaded.")
        drafted = sets.replace_draft(connection, chosen, content).probes
    _print(drafted)
    for probe in drafted:
        probe_writing.warn_of_unknown_evidence(probe)
    terminal.out.print(
        f"The draft has {counted(len(drafted), 'probe')}. Next: `oogway probes freeze`."
    )


@app.command()
def freeze(owner: OwnerOption = None) -> None:
    """Freeze the draft and the rubric, with a date and a hash. They cannot be changed after."""
    with transaction() as connection:
        chosen = resolve_owner(connection, owner)
        if drafted := sets.draft(connection, chosen):
            _warn_of_gaps(drafted)
        said = _freeze(connection, chosen)
    terminal.out.print(said)


for command in (
    *(probe_running.run, probe_running.snapshots),
    *(probe_scoring.score, probe_scoring.answers),
):
    app.command()(command)


def _freeze(connection: Connection, owner: str) -> str:
    new = sets.freeze(connection, owner)
    described = _described(len(sets.frozen(connection, owner)), new, owners.zone(connection, owner))
    return f"{described}\nNext: `oogway probes run`."


def _described(number: int, one: ProbeSet, zone: tzinfo) -> str:
    when = provenance.day(one.frozen_at or one.created_at, zone)
    text = f"Set {number}: {counted(len(one.probes), 'probe')}, frozen on {when}"
    if one.erased_at:
        text += f", changed by an erasure on {provenance.day(one.erased_at, zone)}"
    return f"{text}. Hash: {one.digest if one.is_intact else 'it no longer matches'}."


def _warn_of_gaps(probes: tuple[Probe, ...]) -> None:
    covered = {probe.ability for probe in probes}
    if gaps := [title.lower() for ability, title in ABILITIES.items() if ability not in covered]:
        terminal.warn(f"No probe measures: {'; '.join(gaps)}.")


def _print(probes: tuple[Probe, ...]) -> None:
    for probe in probes:
        lines = [
            f"{probe.number:>3}. {ABILITIES[probe.ability]}: ",
            "     A right answer says: ",
            *["     Evidence: "] * len(probe.evidence),
        ]
        texts = [probe.question, probe.right_answer, *(piece.words for piece in probe.evidence)]
        for label, text in zip(lines, texts, strict=True):
            terminal.out.print(label + one_line(text, sets.MOST_CHARACTERS))


def _text_of(file: Path) -> str:
    try:
        if not file.exists():
            raise InvalidInputError("there is no such file. Check the path")
        with open_file(file) as opened_file:
            data = opened_file.read(_LARGEST_FILE_BYTES + 1)
        if len(data) > _LARGEST_FILE_BYTES:
            raise InvalidInputError("it is too large for a file of probes. Check the path")
        return decode(data)
    except InvalidInputError as error:
        reason = str(error)
        raise InvalidInputError(f"{reason[0].upper()}{reason[1:]}.") from error
