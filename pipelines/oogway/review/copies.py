"""The record by which an erasure made in chat reaches Open WebUI's copy, however much later."""

from collections.abc import Iterable

from oogway.domain.edges import Node
from oogway.language.phrases import Mark
from oogway.review.decisions import Decision
from oogway.store import copies
from oogway.store import phrases as phrase_store


def note(decision: Decision, scope: str, phrases: Iterable[str], cut: Iterable[Node]) -> None:
    """Only a chat's preview says that the copy is reached, so other erasures leave it alone."""
    if decision.process != "chat":
        return
    key = phrase_store.key_of(decision.connection, decision.owner)
    facts = {
        "scope": scope,
        "phrases": [copies.hint(Mark.of(key, phrase)) for phrase in phrases],
        "turns": [] if scope == "phrase" else sorted([str(n.chat_id), n.id] for n in cut),
    }
    decision.record(copies.ACTION, "erasure", decision.id, facts)
