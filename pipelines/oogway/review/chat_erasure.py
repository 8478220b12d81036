"""What goes with a chat: its turns, and whatever has no other source."""

from collections import defaultdict
from collections.abc import Iterator

from oogway.domain.edges import Node
from oogway.domain.errors import NotFoundError
from oogway.domain.likeness import draws_on
from oogway.domain.phrases import ERASED, holds, words
from oogway.domain.text import sentences
from oogway.review import identity, repetitions
from oogway.review.decisions import id_for
from oogway.review.sweep import LEAST_TELLING_WORDS, Sweep
from oogway.store import chats, erasing, ledger, memories, turns
from oogway.store.ledger import Entry
from oogway.store.turns import Stored

REASON = "The chat that it came from was erased."


def sweep_chat(sweep: Sweep, chat_id: str) -> None:
    connection, owner = sweep.connection, sweep.owner
    if not chats.exists(connection, owner, chat_id):
        raise NotFoundError("chat_id: this owner has no such chat.")
    said = turns.of_chat(connection, owner, chat_id)
    for turn in said[:3]:
        sweep.tally.sample(turn.text)
    wordings = defaultdict(set)
    for version in sweep.resting_on(lambda span: span.turn.chat_id == chat_id):
        wordings[version.id].add(version.text)
    for turn, entry in _decided_in(sweep, said):
        if entry.subject_type == "identity":
            _take_from_identity(sweep, turn)
        elif entry.subject_type == "memory" and (typed := _typed_in(sweep, turn, entry)):
            wordings[entry.subject_id].add(typed)

    statements = [text for turn in said for _, text in sentences(turn.text)]
    statements += [text for texts in wordings.values() for text in texts]
    sources = [*(turn.node for turn in said), *(Node("memory", id) for id in wordings)]
    sweep.cut_out(repetitions.taken_up(turns.answers_given(connection, owner, sources), statements))
    for id, texts in wordings.items():
        sweep.take_wordings(id, texts, REASON)
    # A proposal's words may be those of any of its quotes.
    sweep.drop_proposals(lambda p: any(span.turn.chat_id == chat_id for span in p.evidence))
    telling = [text for text in statements if len(words(text)) >= LEAST_TELLING_WORDS]
    # One that a model made with a tool may quote nothing, and is known only by its words.
    sweep.drop_proposals(
        lambda p: (
            p.process == "tool" and not p.evidence and any(draws_on(p.text, s) for s in telling)
        )
    )
    sweep.drop_reflections(lambda r: r.chat_id == chat_id or any(holds(r.text, s) for s in telling))
    sweep.drop_chat(chat_id)


def _decided_in(sweep: Sweep, said: list[Stored]) -> Iterator[tuple[Stored, Entry]]:
    for turn in said:
        if turn.is_command:
            for entry in ledger.of_decision(sweep.connection, sweep.owner, id_for(turn.ref)):
                yield turn, entry


def _typed_in(sweep: Sweep, turn: Stored, entry: Entry) -> str | None:
    """Takes the reason that the command gave. Returns the wording, if it gave that too."""
    versions = memories.versions(sweep.connection, sweep.owner, entry.subject_id)
    for version in versions[entry.version - 1 : entry.version]:
        if version.reason in turn.text:
            erasing.reason(sweep.connection, sweep.owner, version)
            sweep.tally.counts["reason"] += 1
        is_worded_here = entry.action in ("accept", "correct", "replace", "refine")
        return version.text if is_worded_here and version.text in turn.text else None
    return None


def _take_from_identity(sweep: Sweep, turn: Stored) -> None:
    connection, owner = sweep.connection, sweep.owner
    typed = {
        line
        for version in identity.history(connection, owner)[1:]
        for line in version.text.splitlines()
        if words(line) and line in turn.text and line not in identity.DEFAULT.text
    }
    for line in typed:
        erasing.identity_line(connection, owner, line)
        sweep.tally.counts["line of the identity"] += 1
        sweep.tally.sample(line)
    rest = [x for x in identity.current(connection, owner).text.splitlines() if x != ERASED]
    identity.revise(sweep.decision, "\n".join(rest).strip() or identity.DEFAULT.text, REASON)
