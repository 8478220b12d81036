"""The records of curiosity: its passes, and the candidates that they examined.

They hold no words. An idea itself is stored, and erased, as a proposal.
"""

import uuid
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from psycopg.types.json import Jsonb

from oogway.domain.edges import Node
from oogway.domain.proposals import Route
from oogway.store import erasure
from oogway.store.database import Connection, one
from oogway.store.records import Export, Loss, RecordKind, Share, Table

# `failed`: the model gave no usable answer, so the candidate may come again.
Result = Literal["proposed", "nothing", "failed"]


@dataclass(frozen=True)
class Pass:
    """One pass of curiosity. Its seed decides all that is drawn by chance."""

    id: str
    at: datetime
    seed: int
    finished: bool


_PASS = "id, at, seed, finished"


def latest(connection: Connection, owner: str) -> Pass | None:
    row = connection.execute(
        f"SELECT {_PASS} FROM curiosity_passes WHERE owner = %s ORDER BY at DESC LIMIT 1", [owner]
    ).fetchone()
    return Pass(**row) if row else None


def begin(connection: Connection, owner: str) -> Pass:
    """Start a pass. Its number is its seed, so that equal stores give equal passes."""
    row = one(
        connection,
        f"""INSERT INTO curiosity_passes (owner, id, at, seed)
            SELECT %(owner)s, %(id)s, %(at)s, count(*) FROM curiosity_passes
            WHERE owner = %(owner)s RETURNING {_PASS}""",
        {"owner": owner, "id": str(uuid.uuid4()), "at": datetime.now(UTC)},
    )
    return Pass(**row)


def finish(connection: Connection, owner: str, pass_id: str) -> None:
    connection.execute(
        "UPDATE curiosity_passes SET finished = true WHERE (owner, id) = (%s, %s)", [owner, pass_id]
    )


def seen(connection: Connection, owner: str) -> dict[str, Result]:
    rows = connection.execute("SELECT id, outcome FROM curiosity_seen WHERE owner = %s", [owner])
    return {row["id"]: row["outcome"] for row in rows}


def examined(connection: Connection, owner: str, pass_id: str) -> list[tuple[Route, Result]]:
    rows = connection.execute(
        "SELECT route, outcome FROM curiosity_seen WHERE (owner, pass_id) = (%s, %s)",
        [owner, pass_id],
    )
    return [(row["route"], row["outcome"]) for row in rows]


def is_settled(connection: Connection, owner: str, key: str) -> bool:
    query = "SELECT FROM curiosity_seen WHERE (owner, id) = (%s, %s) AND outcome <> 'failed'"
    return connection.execute(query, [owner, key]).rowcount > 0


def note(
    connection: Connection,
    owner: str,
    pass_id: str,
    key: str,
    route: Route,
    outcome: Result,
    sources: Iterable[Node],
) -> None:
    connection.execute(
        """INSERT INTO curiosity_seen (owner, id, pass_id, route, outcome, sources)
           VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (owner, id) DO UPDATE
           SET pass_id = excluded.pass_id, route = excluded.route, outcome = excluded.outcome
           WHERE curiosity_seen.outcome = 'failed'""",
        [owner, key, pass_id, route, outcome, Jsonb([vars(node) for node in sources])],
    )


def _erase(connection: Connection, owner: str, loss: Loss) -> Share:
    """Forget the candidates whose sources go, so that they are examined anew after an import."""

    def take() -> None:
        query = "SELECT id, sources FROM curiosity_seen WHERE owner = %s"
        doomed = [
            row["id"]
            for row in connection.execute(query, [owner])
            if loss.everything or any(Node(**source) in loss.nodes for source in row["sources"])
        ]
        erasure.delete_rows(connection, owner, "curiosity_seen", doomed)
        if loss.everything:
            connection.execute("DELETE FROM curiosity_passes WHERE owner = %s", [owner])

    return Share(Counter(), take)


KIND = RecordKind(
    "curiosity",
    (
        Table("curiosity_passes", export=Export()),
        Table("curiosity_seen", labels=("route", "outcome", "sources"), export=Export()),
    ),
    erase=_erase,
)
