"""The undoing of a decision, by new entries that restore what stood before it."""

from dataclasses import replace

from oogway.domain.archive import ChatState
from oogway.domain.errors import ConflictError, NotFoundError
from oogway.review import identity, revision
from oogway.review.decisions import Decision
from oogway.review.revision import write
from oogway.store import evidence, index, ledger, memories
from oogway.store.database import Connection
from oogway.store.ledger import Entry

_REASON = "A decision was undone."


def find_decision(connection: Connection, owner: str, name: str | None, chat_id: str = "") -> str:
    """A decision's id; or the last decision on a numbered thing; or, with no name, the last."""
    if name is None:
        found = ledger.last_standing_decision(connection, owner, chat_id)
    elif first := ledger.numbered(connection, owner, name):
        entries = ledger.of_subject(connection, owner, first.subject_type, first.subject_id)
        standing = [
            entry.decision
            for entry in entries
            if entry.actor == "owner" and entry.decision and not entry.undoes
            if not ledger.is_undone(connection, owner, entry.decision)
        ]
        found = standing[-1] if standing else None
    else:
        found = name if ledger.of_decision(connection, owner, name) else None
    if found is None:
        raise NotFoundError("There is no such decision to undo.")
    return found


def undo(decision: Decision, undone: str) -> None:
    connection, owner = decision.connection, decision.owner
    entries = ledger.of_decision(connection, owner, undone)
    if any(entry.subject_type == "erasure" for entry in entries):
        raise ConflictError(
            "What `erase` and `allow` did cannot be undone. To undo an earlier decision, "
            "add the number of its memory or proposal."
        )
    if entries[0].actor != "owner" or entries[0].undoes:
        raise ConflictError("Only a decision of your own can be undone. Decide anew instead.")
    if ledger.is_undone(connection, owner, undone):
        raise ConflictError("That decision has been undone already.")
    decision = replace(decision, undoes=undone)
    for subject in dict.fromkeys((entry.subject_type, entry.subject_id) for entry in entries):
        line = ledger.of_subject(connection, owner, *subject)
        own = [entry for entry in line if entry.decision == undone]
        _require_untouched(decision, line[own[-1].version :])
        before = line[own[0].version - 2] if own[0].version > 1 else None
        _restore(decision, own[-1], before)


def _require_untouched(decision: Decision, later: list[Entry]) -> None:
    for entry in later:
        if entry.action == "erase":
            raise ConflictError("What it decided has been erased, so it cannot be undone.")
        is_void = ledger.is_undone(decision.connection, decision.owner, entry.decision or "")
        if not (entry.undoes or is_void):
            raise ConflictError("A later decision builds on that one. Undo the later one first.")


def _restore(decision: Decision, last: Entry, before: Entry | None) -> None:
    connection, owner, id = decision.connection, decision.owner, last.subject_id
    if last.subject_type == "identity":
        texts = {version.number: version.text for version in identity.history(connection, owner)}
        identity.revise(decision, texts.get(last.version - 1, texts[0]), _REASON, "undo")
    elif last.subject_type == "memory":
        versions = memories.versions(connection, owner, id)
        old = versions[before.version - 1] if before else replace(versions[0], status="retired")
        if old.is_current:
            revision.require_words(old)
        spans = evidence.of_version(connection, owner, old) if before else []
        write(decision, old, "undo", _REASON, spans)
    else:
        unmade = (
            vars(ChatState()) if last.subject_type == "chat" else last.facts | {"state": "retired"}
        )
        decision.record("undo", last.subject_type, id, before.facts if before else unmade)
        index.follow_quotations(connection, owner, [id] if last.subject_type == "chat" else [])
