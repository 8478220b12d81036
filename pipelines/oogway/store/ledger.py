"""The append-only record of assertions and decisions."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from psycopg.types.json import Jsonb

from oogway.store.database import Connection

Process = Literal["chat", "api", "cli"]


@dataclass(frozen=True)
class Entry:
    owner: str
    at: datetime
    action: Literal["assert", "revise"]
    subject_type: Literal["memory", "identity"]
    subject_id: str
    version: int
    process: Process
    actor: Literal["owner"] = "owner"
    facts: dict[str, str | float] = field(default_factory=dict)


def append(connection: Connection, entry: Entry) -> None:
    """The caller holds the owner's lock, which keeps the numbering free of gaps."""
    connection.execute(
        """INSERT INTO ledger (owner, seq, at, action, subject_type, subject_id, version, actor,
                               process, facts)
           SELECT %(owner)s, coalesce(max(seq), 0) + 1, %(at)s, %(action)s, %(subject_type)s,
                  %(subject_id)s, %(version)s, %(actor)s, %(process)s, %(facts)s
           FROM ledger WHERE owner = %(owner)s""",
        vars(entry) | {"facts": Jsonb(entry.facts)},
    )
