"""Sets of probes: drafting one, by hand or as a TOML file, and freezing it; and the starter set.

Nothing here changes a frozen set.
"""

import json
import re
import sys
import tomllib
import uuid
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

from oogway.domain.archive import Chat
from oogway.domain.edges import Node
from oogway.domain.errors import ConflictError, InvalidInputError, NotFoundError
from oogway.domain.memory import Memory
from oogway.growth.probes.definitions import (
    ABILITIES,
    EXAMPLES,
    HINTS,
    RUBRIC,
    Expected,
    Probe,
    ProbeSet,
    digest_of,
)
from oogway.growth.probes.tables import add_set, drop_drafts, probe_sets
from oogway.language.phrases import holds, words
from oogway.language.secrets import redact, secrets_in
from oogway.language.text import one_line, storable
from oogway.recall import links
from oogway.recall.words import by_words
from oogway.reference import ingest
from oogway.store import library, owners, tombstones
from oogway.store.database import Connection, Database
from oogway.store.search import as_it_stood
from oogway.writeback import scripted_chat

# A probe must leave room for its notes in the smallest usual window.
MOST_CHARACTERS = 1000

_FIELDS = ("ability", "question", "right_answer", "evidence")
_HEAD = """\
# Probes for Oogway. Edit this file, then run: oogway probes load FILE
# Each begins with [[probe]]. Its evidence is a few words in a row, just as you once said them.
# The abilities:
"""
_EXAMPLES_HEAD = "# Examples. Take the # from their lines, and put in your own words."
_CURLY_VALUE = re.compile(r"^[^#\"\n]*=\s*\[?\s*[“”„‘’]", re.MULTILINE)


STARTER_OWNER = "starter"
# The day on which the probes are asked, so that every run gets the same prompts.
STARTER_TODAY = datetime(2025, 7, 7, 12, tzinfo=UTC)

_STARTER_DATA = resources.files(__package__) / "starter_data"


def draft(connection: Connection, owner: str) -> tuple[Probe, ...]:
    newest = probe_sets(connection, owner)[-1:]
    return newest[0].probes if newest and not newest[0].frozen_at else ()


def frozen(connection: Connection, owner: str) -> list[ProbeSet]:
    """The frozen sets, oldest first. The owner calls each by its place here, from 1."""
    return [one for one in probe_sets(connection, owner) if one.frozen_at]


def to_run(connection: Connection, owner: str) -> ProbeSet:
    """The set that was frozen last, if it is still as it was then."""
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


def add(connection: Connection, owner: str, probe: Probe) -> Probe:
    owners.lock(connection, owner)
    probe = _checked(connection, owner, probe)
    return _put(connection, owner, [*draft(connection, owner), probe]).probes[-1]


def replace_draft(connection: Connection, owner: str, new: Sequence[Probe]) -> ProbeSet:
    owners.lock(connection, owner)
    clean = []
    for number, probe in enumerate(new, start=1):
        try:
            clean.append(_checked(connection, owner, probe))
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
    placed = [located(connection, owner, probe) for probe in drafted]
    return _put(connection, owner, placed, freezes=True)


def places(
    connection: Connection, owner: str, words: str, as_of: datetime | None = None
) -> list[Node]:
    """The turns and memories within recall's reach that have these very words."""
    hits = by_words(connection, as_it_stood(connection, owner, as_of), words)
    return list(
        dict.fromkeys(links.node_of(item) for item in hits.items if holds(item.text, words))
    )


def located(connection: Connection, owner: str, probe: Probe) -> Probe:
    """The probe with any new places of its evidence. Old ones stay: they can still be erased."""
    pieces = (
        replace(e, places=tuple(dict.fromkeys([*e.places, *places(connection, owner, e.words)])))
        for e in probe.evidence
    )
    return replace(probe, evidence=tuple(pieces))


def to_toml(probes: Sequence[Probe]) -> str:
    """The text of a file. Without probes it has examples, as comments so that none is loaded."""
    head = _HEAD + "\n".join(f"#   {ability:<14}{hint}" for ability, hint in HINTS.items())
    examples = [_EXAMPLES_HEAD, *(re.sub("(?m)^", "# ", _to_table(probe)) for probe in EXAMPLES)]
    return "\n\n".join([head, *(map(_to_table, probes) if probes else examples)]) + "\n"


def from_toml(text: str) -> list[Probe]:
    try:
        content = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        remedy = (
            'Type straight quotes (") in place of curly ones.'
            if _CURLY_VALUE.search(text)
            else 'Each probe begins with [[probe]], and its lines look like: question = "Why?"'
        )
        raise InvalidInputError(f"{one_line(str(error), 200)}. {remedy}") from error
    tables = content.pop("probe", [])
    if content or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        raise InvalidInputError("Each probe must begin with a line that says just [[probe]].")
    if not tables:
        raise InvalidInputError("It has no probes. A line that begins with # is not read.")
    return [_from_table(table, f"Probe {number}") for number, table in enumerate(tables, start=1)]


def install_starter(database: Database, folder: Path) -> None:
    """Add the starter set and its invented history to a store apart, never to the owner's.

    What is there already stays. The documents are copied into the folder.
    """
    with database.transaction() as connection:
        owners.lock(connection, STARTER_OWNER)
        if not frozen(connection, STARTER_OWNER):
            beliefs: dict[str, Memory] = {}
            for script in tomllib.loads(_starter_text("history.toml"))["chat"]:
                chat = Chat(STARTER_OWNER, f"{script['at']:%Y-%m-%d}", "browser")
                scripted_chat.archive(connection, chat, script, beliefs)
            replace_draft(connection, STARTER_OWNER, from_toml(_starter_text("probes.toml")))
            freeze(connection, STARTER_OWNER)
    folder.mkdir(exist_ok=True)
    with database.apart() as connection:
        library.lock(connection, wait=True)
        for name in sorted(
            file.name for file in _STARTER_DATA.iterdir() if file.name.endswith(".md")
        ):
            if not library.digest_of(connection, ingest.name_of(folder / name)):
                (folder / name).write_text(_starter_text(name), encoding="utf-8")
                ingest.add_file(connection, folder / name, ingest.Wanted(), lambda _: None)


def _checked(connection: Connection, owner: str, probe: Probe) -> Probe:
    """The probe without secrets and with the places of its evidence. An unfit one is refused."""
    typed = [probe.question, probe.right_answer, *(piece.words for piece in probe.evidence)]
    known, eraser = secrets_in(typed), tombstones.eraser(connection, owner)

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
    return located(connection, owner, Probe(probe.ability, *texts, tuple(pieces)))


def _put(
    connection: Connection, owner: str, content: Sequence[Probe], *, freezes: bool = False
) -> ProbeSet:
    """Store a set under new ids, so that an imported copy of a draft never joins a frozen one."""
    numbered = (replace(p, id=str(uuid.uuid4()), number=n) for n, p in enumerate(content, 1))
    new = ProbeSet(str(uuid.uuid4()), datetime.now(UTC), RUBRIC, tuple(numbered))
    if freezes:
        new = replace(new, frozen_at=new.created_at, digest=digest_of(new.rubric, new.probes))
    drop_drafts(connection, owner)
    add_set(connection, owner, new)
    return new


def _from_table(table: dict[str, object], name: str) -> Probe:
    fields = {key.lower(): value for key, value in table.items()}
    if unknown := [key for key in fields if key not in _FIELDS]:
        raise InvalidInputError(
            f"{name} has a line for “{one_line(unknown[0], 40)}”. Use only {', '.join(_FIELDS)}."
        )

    def text(field: str, value: object) -> str:
        if not isinstance(value, str):
            raise InvalidInputError(f'{name} needs a line with quotes like: {field} = "..."')
        return value

    wanted, question, right_answer = (text(field, fields.get(field)) for field in _FIELDS[:3])
    named = (a for a, title in ABILITIES.items() if wanted.strip().lower() in (a, title.lower()))
    if (ability := next(named, None)) is None:
        raise InvalidInputError(
            f"{name} has the ability “{one_line(wanted, 40)}”. Use one of {', '.join(ABILITIES)}."
        )
    given = fields.get("evidence", [])
    pieces = [text("evidence", one) for one in (given if isinstance(given, list) else [given])]
    return Probe(ability, question, right_answer, tuple(Expected(p) for p in pieces if p.strip()))


def _to_table(probe: Probe) -> str:
    values = (probe.ability, probe.question, probe.right_answer, [e.words for e in probe.evidence])
    # For text on one line, JSON's strings and lists are TOML's too.
    lines = (
        f"{field} = {json.dumps(value, ensure_ascii=False)}"
        for field, value in zip(_FIELDS, values, strict=True)
    )
    return "\n".join(["[[probe]]", *lines])


def _starter_text(name: str) -> str:
    return (_STARTER_DATA / name).read_text(encoding="utf-8")
