"""The dialogue in which the owner writes probes."""

import re
from dataclasses import replace
from datetime import UTC, datetime, tzinfo

from oogway.chat.runtime import Runtime
from oogway.cli.common import END, ask
from oogway.context import provenance
from oogway.domain.errors import InvalidInputError
from oogway.domain.items import Item
from oogway.domain.probes import ABILITIES, Ability, Expected, Probe
from oogway.growth.probes import sets
from oogway.growth.probes.examples import EXAMPLES, HINTS
from oogway.language.sentences import sentences
from oogway.language.terms import content_terms
from oogway.language.text import counted, one_line
from oogway.launch import terminal
from oogway.store import owners
from oogway.store.search import Within

_OFFERED = 8
_WELCOME = """\
Probes are questions about your own past, with the answers that you know to be right. Asked again
over the months, they show whether Oogway develops. One or two for each of seven abilities will do.
Each is saved as you finish it. Enter alone goes on to the next ability, and Ctrl-D stops."""


def converse(runtime: Runtime, owner: str) -> None:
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
                _write(runtime, owner, example.ability, question)
    except EOFError:
        terminal.out.print()


def warn_of_unknown_evidence(probe: Probe) -> None:
    for piece in probe.evidence:
        if not piece.places:
            terminal.warn(
                f"Probe {probe.number}: no message or memory has the words “{piece.words}”. "
                "Unless they are said later, its evidence can never be found."
            )


def _write(runtime: Runtime, owner: str, ability: Ability, question: str) -> None:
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
    warn_of_unknown_evidence(probe)


def _pick_evidence(runtime: Runtime, owner: str, probe: Probe) -> tuple[Expected, ...]:
    # With the right answer's words, the search also finds what the question alone would miss.
    query = f"{probe.question} {probe.right_answer}"
    with runtime.database.reading() as connection:
        zone = owners.zone(connection, owner)
    items, _ = runtime.recall.search(query, Within(owner), _OFFERED, datetime.now(UTC), zone)
    offered = list({_telling_sentence(item, query): item for item in items}.items())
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


def _telling_sentence(item: Item, query: str) -> str:
    """Recall may supply another part of a long message, which would not help the answer."""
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
