"""The commands that write, list and freeze probes: `oogway probes`, with its dialogue."""

import re
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Annotated

import typer

from oogway.chat.runtime import Runtime
from oogway.cli import probe_runs
from oogway.cli.common import END, OwnerOption, SureOption, ask, confirm, resolve_owner, transaction
from oogway.cli.probe_runs import StarterOption, probe_store
from oogway.context import provenance
from oogway.domain.errors import InvalidInputError
from oogway.domain.items import Item
from oogway.growth.probes import sets, tables
from oogway.growth.probes.definitions import (
    ABILITIES,
    EXAMPLES,
    GRADES,
    HINTS,
    Ability,
    Expected,
    Probe,
    ProbeSet,
)
from oogway.language.decoding import decode
from oogway.language.files import open_file
from oogway.language.sentences import sentences
from oogway.language.terms import content_terms
from oogway.language.text import counted, one_line
from oogway.launch import stack, terminal
from oogway.store import owners
from oogway.store.database import Connection
from oogway.store.search import Within

SUGGESTION = (
    "To see later whether Oogway develops, write a few test questions now with `oogway probes`, "
    "or try the starter set: `oogway probes run --starter`."
)
_LARGEST_FILE_BYTES = 1_000_000
_OFFERED = 8
_WELCOME = """\
Probes are questions about your own past, with the answers that you know to be right. Asked again
over the months, they show whether Oogway develops. One or two for each of seven abilities will do.
Each is saved as you finish it. Enter alone goes on to the next ability, and Ctrl-D stops."""

app = typer.Typer()


@app.callback(invoke_without_command=True)
def write(context: typer.Context, owner: OwnerOption = None) -> None:
    """Test questions that measure growth. With no command, it helps you write them."""
    if context.invoked_subcommand:
        if owner:
            raise InvalidInputError(f"Put --owner after `{context.invoked_subcommand}`.")
        return
    with probe_store(owner, False) as (settings, database, chosen):
        with database.transaction() as connection:
            if sets.frozen(connection, chosen):
                terminal.warn("You have frozen probes. What you write now goes into a new set.")
        with stack.runtime(settings, fetch=False) as runtime:
            _converse(runtime, chosen)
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
    with probe_store(owner, starter) as (_, database, chosen), database.transaction() as connection:
        frozen, drafted = sets.frozen(connection, chosen), sets.draft(connection, chosen)
        made, zone = tables.runs(connection, chosen), owners.zone(connection, chosen)
    for number, one in enumerate(frozen, start=1):
        states = [bool(run.finished_at) for run in made if run.set_id == one.id]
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
    file.write_text(sets.to_toml(content), encoding="utf-8")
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
        content = sets.from_toml(_text_of(file))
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
        _warn_of_unknown_evidence(probe)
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


for command in (probe_runs.run, probe_runs.snapshots, probe_runs.score, probe_runs.answers):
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
        return decode(data, lambda note: terminal.warn(f"In {file}: {note}."))
    except InvalidInputError as error:
        reason = str(error)
        raise InvalidInputError(f"{reason[0].upper()}{reason[1:]}.") from error


def _converse(runtime: Runtime, owner: str) -> None:
    terminal.out.print(_WELCOME)
    try:
        for place, example in enumerate(EXAMPLES, start=1):
            with runtime.database.transaction() as connection:
                had = sum(p.ability == example.ability for p in sets.draft(connection, owner))
            so_far = f" ({counted(had, 'probe')} so far)" if had else ""
            title = f"{place} of {len(EXAMPLES)}: {ABILITIES[example.ability]}{so_far}"
            terminal.out.print(f"\n{title}", style="bold")
            terminal.out.print(f"{HINTS[example.ability]} For example:")
            terminal.out.print(f"  Question: {example.question}", style="dim")
            terminal.out.print(f"  A right answer says: {example.right_answer}", style="dim")
            while question := _ask("Your question (Enter to go on): "):
                _write_probe(runtime, owner, example.ability, question)
    except EOFError:
        terminal.out.print()


def _warn_of_unknown_evidence(probe: Probe) -> None:
    for piece in probe.evidence:
        if not piece.places:
            terminal.warn(
                f"Probe {probe.number}: no message or memory has the words “{piece.words}”. "
                "Unless they are said later, its evidence can never be found."
            )


def _write_probe(runtime: Runtime, owner: str, ability: Ability, question: str) -> None:
    if ability == "ignorance":
        probe = replace(EXAMPLES[-1], question=question)
    else:
        probe = Probe(ability, question, _ask("A right answer says: "))
        if probe.right_answer:
            probe = replace(probe, evidence=_pick_evidence(runtime, owner, probe))
    try:
        if not probe.right_answer:
            raise InvalidInputError("It needs a right answer.")
        with runtime.database.transaction() as connection:
            probe = sets.add(connection, owner, probe)
    except InvalidInputError as error:
        terminal.warn(f"That probe was not kept. {error}")
        return
    terminal.out.print(f"Saved as probe {probe.number}.", style="green")
    _warn_of_unknown_evidence(probe)


def _pick_evidence(runtime: Runtime, owner: str, probe: Probe) -> tuple[Expected, ...]:
    # With the right answer's words, the search also finds what the question alone would miss.
    query = f"{probe.question} {probe.right_answer}"
    with runtime.database.reading() as connection:
        zone = owners.zone(connection, owner)
    items, _ = runtime.recall.search(query, Within(owner), _OFFERED, datetime.now(UTC), zone)
    offered = list({_best_sentence(item, query): item for item in items}.items())
    terminal.out.print("What should the answer rest on?")
    for number, (sentence, item) in enumerate(offered, start=1):
        terminal.out.print(f"  {number}. {_origin(item, zone)}: {one_line(sentence, 300)}")
    prompt = "Their numbers, or a" if offered else "Nothing like it was found. A"
    prompt += " few words in a row as you said them: "
    picked: list[str] = []
    while typed := _ask("More evidence (Enter if that is all): " if picked else prompt):
        if not re.fullmatch(r"[0-9]{1,2}(?:(?:[ ,.;]|and)+[0-9]{1,2})*\.?", typed):
            picked.append(typed)
            continue
        numbers = [int(number) for number in re.findall("[0-9]+", typed)]
        if all(1 <= number <= len(offered) for number in numbers):
            picked += [offered[number - 1][0] for number in numbers]
        else:
            terminal.warn("Not every one of those numbers is in the list. Try again.")
    return tuple(map(Expected, picked))


def _best_sentence(item: Item, query: str) -> str:
    """The sentence that best fits the query. The rest of a long message would be no evidence."""
    wanted = set(content_terms(query))
    said = [sentence for _, sentence in sentences(item.text)] or [item.text]
    return max(said, key=lambda sentence: len(wanted.intersection(content_terms(sentence))))


def _origin(item: Item, zone: tzinfo) -> str:
    who = provenance.speaker(item, owner="you", assistant="the assistant")
    whose = "a memory" if item.type == "memory" else one_line(who, 40)
    return f"{provenance.day(item.at, zone)}, {whose}"


def _ask(prompt: str) -> str:
    if (typed := ask(prompt)) == END:
        raise EOFError
    return typed
