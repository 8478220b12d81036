"""Erasure: what goes with a phrase, a memory, a chat or an owner. It cannot be undone."""

from typing import Literal

from oogway.domain import likeness, phrases
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.memory import Evidence
from oogway.domain.text import sentences
from oogway.recall import chains
from oogway.review import revision
from oogway.review.chat_erasure import sweep_chat
from oogway.review.decisions import Decision
from oogway.review.sweep import LEAST_TELLING_WORDS, Sweep, Tally
from oogway.store import chats, edges, erasing, index, memories, turns
from oogway.store import phrases as phrase_store

Scope = Literal["phrase", "memory", "chat", "owner"]

BEYOND_REACH = (
    "Beyond Oogway's reach: Open WebUI's own copy of your chats, with the sources under old "
    "answers; the backups and exports that you or a restore made, and the files that you imported; "
    "and your reference documents. Oogway's own nightly backups give way to a new one."
)


def erase(decision: Decision, scope: Scope, what: str, *, confirmed: bool) -> Tally:
    """A preview is the erasure itself, rolled back, so the two cannot differ."""
    sweep = Sweep(decision)
    steps = {"phrase": _phrase, "memory": _memory, "chat": sweep_chat, "owner": _everything}
    with decision.connection.transaction(force_rollback=not confirmed):
        steps[scope](sweep, what)
        sweep.finish(scope)
    return Tally(sweep.tally.counts) if confirmed else sweep.tally


def allow(decision: Decision, text: str) -> bool:
    """Let the erased phrases in this text be saved again from now on. What is gone stays gone."""
    lifted = phrase_store.remove_those_in(decision.connection, decision.owner, text)
    if lifted:
        decision.record("allow", "erasure", decision.id, {"phrases": lifted})
    return lifted > 0


def _phrase(sweep: Sweep, phrase: str) -> None:
    if not phrases.words(phrase.replace(phrases.ERASED, "")):
        raise InvalidInputError("text: has no letters or digits. Say which words to erase.")
    _phrases(sweep, [phrase])


def _memory(sweep: Sweep, memory_id: str) -> None:
    """With every wording that it has had, wherever that was said or repeated."""
    versions = memories.versions(sweep.connection, sweep.owner, memory_id)
    if not versions:
        raise NotFoundError("memory_id: this owner has no such memory.")
    line = [*chains.behind(sweep.connection, sweep.owner, versions[-1]), *versions]
    places = revision.all_places(sweep.decision, line)
    sweep.drop_proposals(lambda p: any(e.overlaps(s) for e in p.evidence for s in places))
    sweep.drop_reflections(lambda r: any(likeness.draws_on(r.text, v.text) for v in line))
    for version in reversed(line):
        sweep.drop_memory(version)
    # A command that made, changed or asked after it names it in the owner's own words.
    naming = [
        turn.span(0, turn.text)
        for turn in turns.commands(sweep.connection, sweep.owner)
        if any(span.turn == turn.ref for span in places)
        or any(_names(turn.text, version.text) for version in line)
    ]
    sweep.cut_out([*places, *naming])
    said = {version.text for version in line} | {span.text for span in places}
    _phrases(sweep, [s for s in sorted(said) if len(phrases.words(s)) >= LEAST_TELLING_WORDS])


def _everything(sweep: Sweep, _: str) -> None:
    connection, owner = sweep.connection, sweep.owner
    for memory in memories.latest(connection, owner):
        sweep.drop_memory(memory)
    sweep.drop_proposals(lambda _: True)
    sweep.drop_reflections(lambda _: True)
    for chat in chats.listed(connection, owner):
        if chat.state.presence != "erased":
            sweep.drop_chat(chat.id)
    sweep.gone.update(edges.things(connection, owner))
    sweep.decision.record("erase", "identity", "identity", {})
    erasing.account(connection, owner)


def _phrases(sweep: Sweep, wanted: list[str]) -> None:
    connection, owner = sweep.connection, sweep.owner
    eraser = phrase_store.add(connection, owner, wanted)
    found = {
        turn: (text, spans)
        for turn, text in erasing.turns_that_may_hold(connection, owner, wanted)
        if (spans := eraser.spans(text))
    }

    def is_cut(span: Evidence) -> bool:
        _, cuts = found.get(span.turn, ("", []))
        return any(start < span.end and span.start < end for start, end in cuts)

    derived = {version.id for version in sweep.resting_on(is_cut)}
    for memory in memories.latest(connection, owner):
        if (memory.id in derived or eraser.spans(memory.text)) and sweep.holds_nothing_back(memory):
            sweep.drop_memory(memory)
    sweep.drop_proposals(lambda p: any(map(eraser.spans, p.texts)) or any(map(is_cut, p.evidence)))
    sweep.drop_reflections(lambda reflection: bool(eraser.spans(reflection.text)))
    sweep.gone.update(
        t for t, name in edges.things(connection, owner).items() if eraser.spans(name)
    )
    for turn, (text, cuts) in found.items():
        around = [
            s for at, s in sentences(text) if any(at < b and a < at + len(s) for a, b in cuts)
        ]
        sweep.cut_turn(turn, eraser.spans, around)
    for turn in erasing.scrub_speakers(connection, owner, eraser):
        sweep.note_cut(turn)
    if others := erasing.scrub_other_texts(connection, owner, wanted, eraser):
        sweep.tally.counts["other text"] += len(others)
        for text in others:
            sweep.tally.sample(text)
        for versions in memories.revised(connection, owner).values():
            index.put(connection, index.of_memory(owner, versions))


def _names(command: str, wording: str) -> bool:
    name, _, words = command.strip().partition(" ")
    asked = likeness.subject(words.partition(" because ")[0])
    return name.startswith("/") and bool(asked) and asked <= likeness.subject(wording)
