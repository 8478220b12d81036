"""Decides which entries of an export's ledger can follow those of the ledger here."""

import json
import re
import uuid
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from oogway.store.ledger import Entry
from oogway.store.portable import Row
from oogway.store.tombstones import UNDOING

# A subject's type and id.
Subject = tuple[str, str]

_UUID = re.compile(r'(?<=")[\da-f]{8}-[\da-f-]{27}(?=")')


@dataclass
class Joined:
    # Numbered to follow the last entry here.
    entries: list[Row] = field(default_factory=list)
    # Changed both here and there, or erased on one side only. They stay as they are here.
    disputed: set[Subject] = field(default_factory=set)


def join(ours: list[Entry], theirs: list[Row], chats_here: set[str]) -> Joined:
    """A subject takes their entries if its history here is how theirs begins."""
    here: dict[Subject, list[tuple[str, datetime]]] = defaultdict(list)
    there: dict[Subject, list[tuple[str, datetime]]] = defaultdict(list)
    for entry in ours:
        here[entry.subject_type, entry.subject_id].append((entry.action, entry.at))
    for row in theirs:
        there[subject_of(row)].append((row["action"], datetime.fromisoformat(row["at"])))
    joined = Joined()
    for subject, line in there.items():
        known = here[subject]
        has_text = bool(known) or (subject[0] == "chat" and subject[1] in chats_here)
        is_erased_there = any(action == "erase" for action, _ in line[len(known) :])
        if line[: len(known)] != known[: len(line)] or (has_text and is_erased_there):
            joined.disputed.add(subject)
    new = (
        row
        for row in theirs
        if subject_of(row) not in joined.disputed and row["version"] > len(here[subject_of(row)])
    )
    joined.entries = [row | {"seq": seq} for seq, row in enumerate(new, start=len(ours) + 1)]
    return joined


def subject_of(row: Row) -> Subject:
    return row["subject_type"], row["subject_id"]


def fresh_ids(ours: list[Entry], theirs: list[Row]) -> dict[str, str]:
    """What went with an undone import may come back, but an erased id can never be used again."""
    undoings = {e.decision for e in ours if e.facts.get("scope") == UNDOING}
    undoings -= {row["decision"] for row in theirs}
    spent = {e.subject_id for e in ours if e.decision in undoings and e.action == "erase"}
    fresh: dict[str, str] = {}
    for row in (row for row in theirs if row["subject_id"] in spent):
        id, decision = row["subject_id"], row["decision"]
        while id in spent:
            id, decision = _next_id(id), _next_id(decision)
        fresh |= {row["subject_id"]: id, row["decision"]: decision}
    return fresh


def renamed(rows: list[Row], ids: dict[str, str]) -> list[Row]:
    if not ids:
        return rows
    changed: list[Row] = json.loads(_UUID.sub(lambda id: ids.get(id[0], id[0]), json.dumps(rows)))
    return changed


def _next_id(id: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, str(id)))
