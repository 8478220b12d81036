"""What goes with a chat: its turns, and whatever has no other source."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from oogway.domain.edges import Node
from oogway.domain.errors import NotFoundError
from oogway.domain.memory import Memory
from oogway.language.phrases import ERASED, holds, words
from oogway.language.sentences import sentences
from oogway.language.similarity import draws_on
from oogway.review import identity, repetitions
from oogway.review.decisions import Decision, id_for
from oogway.review.plan import LEAST_TELLING_WORDS, Plan
from oogway.store import chats, erasing, ledger, memories, turns
from oogway.store.ledger import Entry
from oogway.store.turns import Stored

REASON = "The chat that it came from was erased."


def plan_chat(plan: Plan, chat_id: str) -> None:
    connection, owner = plan.connection, plan.owner
    if not chats.exists(connection, owner, chat_id):
        raise NotFoundError("chat_id: this owner has no such chat.")
    said = turns.of_chat(connection, owner, chat_id)
    for turn in said[:3]:
        plan.tally.show("message", turn.text)
    wordings = defaultdict(set)
    for version in plan.resting_on(lambda span: span.turn.chat_id == chat_id):
        wordings[version.id].add(version.text)
    decided = list(_decided_in(plan, said))
    _take_from_identity(plan, [t.text for t, entry in decided if entry.subject_type == "identity"])
    for turn, entry in decided:
        if entry.subject_type == "memory" and (typed := _typed_in(plan, turn, entry)):
            wordings[entry.subject_id].add(typed)

    statements = [text for turn in said for _, text in sentences(turn.text)]
    statements += [text for texts in wordings.values() for text in texts]
    sources = [*(turn.node for turn in said), *(Node("memory", id) for id in wordings)]
    for span in repetitions.taken_up(turns.answers_given(connection, owner, sources), statements):
        plan.cut_out(span)
    for id, texts in wordings.items():
        plan.take_wordings(id, texts, REASON)
    # A proposal's words may be those of any of its quotes.
    plan.drop_proposals(lambda p: any(span.turn.chat_id == chat_id for span in p.evidence))
    telling = [text for text in statements if len(words(text)) >= LEAST_TELLING_WORDS]
    # One that a model made with a tool may quote nothing, and is known only by its words.
    plan.drop_proposals(
        lambda p: (
            p.process == "tool" and not p.evidence and any(draws_on(p.text, s) for s in telling)
        )
    )
    plan.drop_reflections(lambda r: r.chat_id == chat_id or any(holds(r.text, s) for s in telling))
    plan.drop_chats([chat_id])


def _decided_in(plan: Plan, said: list[Stored]) -> Iterator[tuple[Stored, Entry]]:
    for turn in said:
        if turn.is_command:
            for entry in ledger.of_decision(plan.connection, plan.owner, id_for(turn.ref)):
                yield turn, entry


def _typed_in(plan: Plan, turn: Stored, entry: Entry) -> str | None:
    """Takes the reason that the command gave. Returns the wording, if it gave that too."""
    versions = memories.versions(plan.connection, plan.owner, entry.subject_id)
    for version in versions[entry.version - 1 : entry.version]:
        if version.reason in turn.text:
            plan.then(partial(_take_reason, version))
            plan.changed.add(Node("memory", version.id))
            plan.tally.counts["reason"] += 1
        is_worded_here = entry.action in ("accept", "correct", "replace", "refine")
        return version.text if is_worded_here and version.text in turn.text else None
    return None


def _take_reason(version: Memory, decision: Decision) -> None:
    erasing.reason(decision.connection, decision.owner, version)


def _take_from_identity(plan: Plan, commands: list[str]) -> None:
    connection, owner = plan.connection, plan.owner
    history = identity.history(connection, owner)[1:]
    typed = {
        line
        for version in history
        for line in version.text.splitlines()
        if words(line) and any(line in c for c in commands) and line not in identity.DEFAULT.text
    }
    for line in sorted(typed):
        plan.tally.counts["line of the identity"] += 1
        plan.tally.show("other", line)
        plan.changed_identities.update(v.number for v in history if line in v.text)

    def take(decision: Decision) -> None:
        for line in sorted(typed, key=len, reverse=True):
            erasing.identity_line(connection, owner, line)
        rest = [x for x in identity.current(connection, owner).text.splitlines() if x != ERASED]
        identity.revise(decision, "\n".join(rest).strip() or identity.DEFAULT.text, REASON)

    if commands:
        plan.then(take)
