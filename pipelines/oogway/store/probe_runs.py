"""Runs of probes, their answers, and the scores of those."""

from collections.abc import Iterable

from psycopg.types.json import Jsonb

from oogway.domain.edges import Node
from oogway.domain.probes import Answer, Condition, Run, Score
from oogway.store.database import Connection, one


def runs(connection: Connection, owner: str) -> list[Run]:
    """In the order in which they began."""
    rows = connection.execute(
        """SELECT id, set_id, model, digest, seed, as_of, started_at, finished_at FROM probe_runs
           WHERE owner = %s ORDER BY started_at, id""",
        [owner],
    )
    return [Run(**row) for row in rows]


def add_run(connection: Connection, owner: str, run: Run) -> None:
    connection.execute(
        """INSERT INTO probe_runs (owner, id, set_id, model, digest, seed, as_of, started_at)
           VALUES (%(owner)s, %(id)s, %(set_id)s, %(model)s, %(digest)s, %(seed)s, %(as_of)s,
                   %(started_at)s)""",
        vars(run) | {"owner": owner},
    )


def finish(connection: Connection, owner: str, run: Run) -> None:
    query = "UPDATE probe_runs SET finished_at = now() WHERE (owner, id) = (%s, %s)"
    connection.execute(query, [owner, run.id])


def drop(connection: Connection, owner: str, run: Run) -> None:
    connection.execute("DELETE FROM probe_runs WHERE (owner, id) = (%s, %s)", [owner, run.id])


def answers(connection: Connection, owner: str) -> list[Answer]:
    rows = connection.execute(
        """SELECT id, run_id, probe_id, memory, reference, at, text, given, identity_version,
                  retrieval, provenance, confidence, signals, held
           FROM probe_answers WHERE owner = %s ORDER BY at, id""",
        [owner],
    )
    return [
        Answer(
            condition=Condition(row.pop("memory"), row.pop("reference")),
            given=tuple(Node(**node) for node in row.pop("given")),
            **row,
        )
        for row in rows
    ]


def add_answer(connection: Connection, owner: str, answer: Answer) -> None:
    """One that is there already, from the same command in another terminal, stays."""
    connection.execute(
        """INSERT INTO probe_answers (owner, id, run_id, probe_id, memory, reference, at, text,
               given, identity_version, retrieval, provenance, confidence, signals, held)
           VALUES (%(owner)s, %(id)s, %(run_id)s, %(probe_id)s, %(memory)s, %(reference)s, %(at)s,
               %(text)s, %(given)s, %(identity_version)s, %(retrieval)s, %(provenance)s,
               %(confidence)s, %(signals)s, %(held)s)
           ON CONFLICT DO NOTHING""",
        vars(answer)
        | answer.condition._asdict()
        | {"owner": owner, "given": Jsonb([vars(node) for node in answer.given])}
        | {"signals": None if answer.signals is None else Jsonb(answer.signals)},
    )


def scores(connection: Connection, owner: str) -> list[Score]:
    """Oldest first."""
    query = "SELECT answer_id, model, points FROM probe_scores WHERE owner = %s ORDER BY at, id"
    return [Score(**row) for row in connection.execute(query, [owner])]


def add_scores(connection: Connection, owner: str, new: Iterable[Score]) -> None:
    """The first score stands. An answer that has been erased meanwhile gets none."""
    connection.cursor().executemany(
        """INSERT INTO probe_scores (owner, id, answer_id, model, points, at)
           SELECT owner, concat_ws(':', id, %(model)s::text), id, %(model)s, %(points)s, now()
           FROM probe_answers WHERE (owner, id) = (%(owner)s, %(answer_id)s) AND text IS NOT NULL
           ON CONFLICT DO NOTHING""",
        [vars(score) | {"owner": owner} for score in new],
    )


def erasures(connection: Connection, owner: str) -> int:
    query = "SELECT count(*) FROM ledger WHERE (owner, subject_type) = (%s, 'erasure')"
    return int(one(connection, query, [owner])["count"])
