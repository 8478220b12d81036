"""Erasure: what goes with a phrase, a memory, a chat or an owner. It cannot be undone."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from oogway.domain import likeness, phrases
from oogway.domain.archive import TurnVersion
from oogway.domain.edges import Node
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Proposal
from oogway.domain.text import sentences
from oogway.recall import chains
from oogway.review import repetitions, revision
from oogway.review.decisions import Decision
from oogway.review.sweep import Sweep, Tally
from oogway.store import chats, edges, erasing, evidence, index, memories, turns
from oogway.store import phrases as phrase_store

Scope = Literal["phrase", "memory", "chat", "owner"]

BEYOND_REACH = (
    "Beyond Oogway's reach: Open WebUI's own copy of your chats, with the sources under old "
    "answers; backups made earlier; and your reference documents."
)
# A shorter sentence is cut where it stands, but is too common to be barred everywhere unasked.
_LEAST_WORDS_BARRED = 3


def erase(decision: Decision, scope: Scope, what: str, *, confirmed: bool) -> Tally:
    """A preview is the erasure itself, rolled back, so the two cannot differ."""
    sweep = Sweep(decision)
    steps = {"phrase": _phrase, "memory": _memory, "chat": _chat, "owner": _everything}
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
    _cut_out(sweep, [*places, *naming])
    said = {version.text for version in line} | {span.text for span in places}
    _phrases(sweep, [s for s in sorted(said) if len(phrases.words(s)) >= _LEAST_WORDS_BARRED])


def _chat(sweep: Sweep, chat_id: str) -> None:
    connection, owner = sweep.connection, sweep.owner
    if not chats.exists(connection, owner, chat_id):
        raise NotFoundError("chat_id: this owner has no such chat.")
    said = turns.of_chat(connection, owner, chat_id)
    for turn in said[:3]:
        sweep.tally.sample(turn.text)
    sources = [turn.node for turn in said]
    statements = [text for turn in said for _, text in sentences(turn.text)]
    derived = _resting_on(sweep, lambda span: span.turn.chat_id == chat_id)
    sources += [Node("memory", memory.id) for memory in derived]
    answers = turns.answers_given(connection, owner, sources)
    _cut_out(sweep, repetitions.taken_up(answers, statements + [m.text for m in derived]))
    for memory in derived:
        if _holds_nothing_back(sweep, memory):
            sweep.drop_memory(memory)
        elif Node("memory", memory.id) not in sweep.gone:
            _memory(sweep, memory.id)
    sweep.drop_proposals(partial(_needs_chat, chat_id))
    telling = [s for s in statements if len(phrases.words(s)) >= _LEAST_WORDS_BARRED]
    sweep.drop_reflections(
        lambda r: r.chat_id == chat_id or any(phrases.holds(r.text, s) for s in telling)
    )
    sweep.drop_chat(chat_id)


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

    holders = [m for m in memories.latest(connection, owner) if eraser.spans(m.text)]
    for memory in [*holders, *_resting_on(sweep, is_cut)]:
        if Node("memory", memory.id) not in sweep.gone and _holds_nothing_back(sweep, memory):
            sweep.drop_memory(memory)
    sweep.drop_proposals(lambda p: bool(eraser.spans(p.text)) or any(map(is_cut, p.evidence)))
    sweep.drop_reflections(lambda reflection: bool(eraser.spans(reflection.text)))
    sweep.gone.update(
        t for t, name in edges.things(connection, owner).items() if eraser.spans(name)
    )
    for turn, (text, [(start, end), *_]) in found.items():
        around = (s for at, s in sentences(text) if at < end and start < at + len(s))
        sweep.cut_turn(turn, eraser.spans, " ".join(around))
    for turn in erasing.scrub_speakers(connection, owner, eraser):
        sweep.note_cut(turn)
    if others := erasing.scrub_other_texts(connection, owner, wanted, eraser):
        sweep.tally.counts["other text"] += others
        for versions in memories.revised(connection, owner).values():
            index.put(connection, index.of_memory(owner, versions))


def _names(command: str, wording: str) -> bool:
    name, _, words = command.strip().partition(" ")
    asked = likeness.subject(words.partition(" because ")[0])
    return name.startswith("/") and bool(asked) and asked <= likeness.subject(wording)


def _holds_nothing_back(sweep: Sweep, memory: Memory) -> bool:
    """If it corrects or withdraws something, then taking it alone would let that return."""
    line = chains.behind(sweep.connection, sweep.owner, memory)
    return len({version.text for version in line}) <= 1 and (memory.is_current or len(line) <= 1)


def _resting_on(sweep: Sweep, test: Callable[[Evidence], bool]) -> list[Memory]:
    """The memories of which some version has no support but spans that pass the test."""
    every = {memory.id: memory for memory in memories.latest(sweep.connection, sweep.owner)}
    found = {}
    for (id, _), spans in evidence.of_memories(sweep.connection, sweep.owner, every).items():
        support = [span for span in spans if span.role == "supports"]
        if support and all(map(test, support)):
            found[id] = every[id]
    return list(found.values())


def _cut_out(sweep: Sweep, spans: Iterable[Evidence]) -> None:
    quotes: dict[TurnVersion, list[str]] = {}
    for span in spans:
        quotes.setdefault(span.turn, []).append(span.text)
    for turn, texts in quotes.items():
        sweep.cut_turn(turn, partial(_places, texts), texts[0])


def _places(quotes: list[str], text: str) -> list[phrases.Span]:
    return phrases.merged(span for quote in quotes for span in phrases.occurrences(text, quote))


def _needs_chat(chat_id: str, proposal: Proposal) -> bool:
    """Its words may be those of any of its quotes, and a revision needs what it revises."""
    return any(span.turn.chat_id == chat_id for span in proposal.evidence)
