"""Drafting a set of probes, and freezing it. Nothing here changes a frozen one."""

import sys
import uuid
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from oogway.domain.errors import ConflictError, InvalidInputError, NotFoundError
from oogway.domain.probes import RUBRIC, Expected, Probe, ProbeSet, digest_of
from oogway.growth.probes import evidence
from oogway.language.phrases import words
from oogway.language.secrets import redact, secrets_in
from oogway.language.text import one_line, storable
from oogway.store import owners, phrases, probes
from oogway.store.database import Connection

# A probe must leave room for its notes in the smallest usual window.
MOST_CHARACTERS = 1000


def draft(connection: Connection, owner: str) -> tuple[Probe, ...]:
    newest = probes.sets(connection, owner)[-1:]
    return newest[0].probes if newest and not newest[0].frozen_at else ()


def frozen(connection: Connection, owner: str) -> list[ProbeSet]:
    """Oldest first. The owner calls each by its place here, from 1."""
    return [one for one in probes.sets(connection, owner) if one.frozen_at]


def to_run(connection: Connection, owner: str) -> ProbeSet:
    """The one that was frozen last, if it is still as it was then."""
    usable = [one for one in frozen(connection, owner) if one.probes]
    if not usable:
        if draft(connection, owner):
            raise NotFoundError("Your probes are only a draft. Run `oogway probes freeze` first.")
        raise NotFoundError(
            "You have no probes yet. Write some with `oogway probes`, or try the starter set "
            "with `oogway probes run --starter`."
        )
    if not usable[-1].is_intact:
        raise ConflictError(
            "The probes no longer match the hash that they were frozen with, so runs could not "
            "be compared. Restore a backup, or start a new set: `oogway probes save FILE`, check "
            "the file, then `load` and `freeze` it."
        )
    return usable[-1]


def checked(connection: Connection, owner: str, probe: Probe) -> Probe:
    """Complete, free of secrets, and with the places of its evidence."""
    typed = [probe.question, probe.right_answer, *(piece.words for piece in probe.evidence)]
    known, eraser = secrets_in(typed), phrases.eraser(connection, owner)

    def clean(text: str, what: str) -> str:
        text = one_line(redact(storable(text), known).text, sys.maxsize)
        if not words(text):
            raise InvalidInputError(f"{what} has no words. Fill it in.")
        if len(text) > MOST_CHARACTERS:
            raise InvalidInputError(f"{what} is over {MOST_CHARACTERS:,} characters. Shorten it.")
        if eraser.spans(text):
            raise InvalidInputError(
                f"{what} holds words that were erased. Leave them out, or run `oogway allow`."
            )
        return text

    if probe.ability == "ignorance" and probe.evidence:
        raise InvalidInputError("It asks what Oogway was never told, so leave out the evidence.")
    if probe.ability != "ignorance" and not probe.evidence:
        raise InvalidInputError("It has no evidence. Give some words of what you said about it.")
    pieces = dict.fromkeys(Expected(clean(e.words, "The evidence")) for e in probe.evidence)
    texts = clean(probe.question, "The question"), clean(probe.right_answer, "The right answer")
    return evidence.located(connection, owner, Probe(probe.ability, *texts, tuple(pieces)))


def add(connection: Connection, owner: str, probe: Probe) -> Probe:
    owners.lock(connection, owner)
    probe = checked(connection, owner, probe)
    return _put(connection, owner, [*draft(connection, owner), probe]).probes[-1]


def replace_draft(connection: Connection, owner: str, new: Sequence[Probe]) -> ProbeSet:
    owners.lock(connection, owner)
    clean = []
    for number, probe in enumerate(new, start=1):
        try:
            clean.append(checked(connection, owner, probe))
        except InvalidInputError as error:
            raise InvalidInputError(f"Probe {number}: {error}") from error
    return _put(connection, owner, clean)


def remove(connection: Connection, owner: str, number: int) -> Probe:
    owners.lock(connection, owner)
    drafted = draft(connection, owner)
    found = next((probe for probe in drafted if probe.number == number), None)
    if found is None:
        raise NotFoundError(
            f"The draft has no probe {number}, and frozen ones cannot be changed. "
            "`oogway probes list` shows them."
        )
    _put(connection, owner, [probe for probe in drafted if probe is not found])
    return found


def freeze(connection: Connection, owner: str) -> ProbeSet:
    owners.lock(connection, owner)
    if not (drafted := draft(connection, owner)):
        raise NotFoundError("There is no draft to freeze. Write one with `oogway probes`.")
    located = [evidence.located(connection, owner, probe) for probe in drafted]
    return _put(connection, owner, located, freezes=True)


def _put(
    connection: Connection, owner: str, content: Sequence[Probe], *, freezes: bool = False
) -> ProbeSet:
    """Under new ids each time, so that an imported copy of a draft never joins a frozen set."""
    numbered = (replace(p, id=str(uuid.uuid4()), number=n) for n, p in enumerate(content, 1))
    new = ProbeSet(str(uuid.uuid4()), datetime.now(UTC), RUBRIC, tuple(numbered))
    if freezes:
        new = replace(new, frozen_at=new.created_at, digest=digest_of(new.rubric, new.probes))
    probes.drop_drafts(connection, owner)
    probes.add_set(connection, owner, new)
    return new
