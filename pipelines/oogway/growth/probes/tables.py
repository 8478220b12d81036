"""The records of probes: sets, runs, answers and scores, and what an erasure takes from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict

from psycopg.types.json import Jsonb

from oogway.domain.edges import Node
from oogway.growth.probes.definitions import (
    Condition,
    Expected,
    Probe,
    ProbeAnswer,
    ProbeSet,
    Run,
    Score,
    digest_of,
)
from oogway.language.phrases import ERASED, Eraser, holds
from oogway.store import tombstones
from oogway.store.database import Connection, one
from oogway.store.records import Export, Loss, RecordKind, Share, Table

# The router's confidence at each answer, with whether memory held the evidence.
JUDGED_CONFIDENCES = """
    SELECT at, confidence, signals, 'probe', held FROM probe_answers
    WHERE owner = %(owner)s AND confidence IS NOT NULL AND held IS NOT NULL"""


def probe_sets(connection: Connection, owner: str) -> list[ProbeSet]:
    """The drafts and frozen sets, oldest first, without the probes that were erased."""
    by_set = defaultdict(list)
    for row in connection.execute(
        """SELECT set_id, id, number, ability, query AS question, text AS right_answer, evidence
           FROM probes WHERE owner = %s AND query IS NOT NULL ORDER BY number, id""",
        [owner],
    ):
        evidence = tuple(
            Expected(piece["words"], tuple(Node(**place) for place in piece["places"]))
            for piece in row.pop("evidence")
        )
        set_id = row.pop("set_id")
        by_set[set_id].append(Probe(evidence=evidence, **row))
    rows = connection.execute(
        """SELECT id, created_at, rubric, frozen_at, digest, erased_at FROM probe_sets
           WHERE owner = %s ORDER BY created_at, id""",
        [owner],
    )
    return [ProbeSet(probes=tuple(by_set[row["id"]]), **row) for row in rows]


def add_set(connection: Connection, owner: str, new: ProbeSet) -> None:
    connection.execute(
        """INSERT INTO probe_sets (owner, id, created_at, rubric, frozen_at, digest)
           VALUES (%s, %s, %s, %s, %s, %s)""",
        [owner, new.id, new.created_at, Jsonb(new.rubric), new.frozen_at, new.digest],
    )
    connection.cursor().executemany(
        """INSERT INTO probes (owner, set_id, id, number, ability, query, text, evidence)
           VALUES (%s, %s, %s, %s, %s, %s, %s, %s)""",
        [
            [owner, new.id, p.id, p.number, p.ability, p.question, p.right_answer, _evidence(p)]
            for p in new.probes
        ],
    )


def drop_drafts(connection: Connection, owner: str) -> None:
    connection.execute("DELETE FROM probe_sets WHERE owner = %s AND frozen_at IS NULL", [owner])


def note_places(connection: Connection, owner: str, probe: Probe) -> None:
    connection.execute(
        "UPDATE probes SET evidence = %s WHERE (owner, id) = (%s, %s) AND query IS NOT NULL",
        [_evidence(probe), owner, probe.id],
    )


def _evidence(probe: Probe) -> Jsonb:
    return Jsonb([asdict(piece) for piece in probe.evidence])


def runs(connection: Connection, owner: str) -> list[Run]:
    """The runs, in the order in which they began."""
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


def answers(connection: Connection, owner: str) -> list[ProbeAnswer]:
    rows = connection.execute(
        """SELECT id, run_id, probe_id, memory, reference, at, text, given, identity_version,
                  retrieval, provenance, confidence, signals, held
           FROM probe_answers WHERE owner = %s ORDER BY at, id""",
        [owner],
    )
    return [
        ProbeAnswer(
            condition=Condition(row.pop("memory"), row.pop("reference")),
            given=tuple(Node(**node) for node in row.pop("given")),
            **row,
        )
        for row in rows
    ]


def add_answer(connection: Connection, owner: str, answer: ProbeAnswer) -> None:
    """Store an answer, unless the same command in another terminal has stored it already."""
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
    """The scores, oldest first."""
    query = "SELECT answer_id, model, points FROM probe_scores WHERE owner = %s ORDER BY at, id"
    return [Score(**row) for row in connection.execute(query, [owner])]


def add_scores(connection: Connection, owner: str, new: Iterable[Score]) -> None:
    """Store scores. The first one stands, and an answer that was erased meanwhile gets none."""
    connection.cursor().executemany(
        """INSERT INTO probe_scores (owner, id, answer_id, model, points, at)
           SELECT owner, concat_ws(':', id, %(model)s::text), id, %(model)s, %(points)s, now()
           FROM probe_answers WHERE (owner, id) = (%(owner)s, %(answer_id)s) AND text IS NOT NULL
           ON CONFLICT DO NOTHING""",
        [vars(score) | {"owner": owner} for score in new],
    )


def erasures(connection: Connection, owner: str) -> int:
    """How many erasures the owner has made."""
    query = "SELECT count(*) FROM ledger WHERE (owner, subject_type) = (%s, 'erasure')"
    return int(one(connection, query, [owner])["count"])


def _erase(connection: Connection, owner: str, loss: Loss) -> Share:
    """What the probes lose. An answer may reword its sources, so it goes whole if one is lost."""
    erasers = [tombstones.eraser(connection, owner), *loss.erasers]
    every = probe_sets(connection, owner)
    gone = {
        probe.id
        for probe_set in every
        for probe in probe_set.probes
        if loss.everything
        or _says(erasers, probe.question, probe.right_answer, *(p.words for p in probe.evidence))
        or any(_has_vanished(piece, loss) for piece in probe.evidence)
    }
    lost = loss.nodes | _cut_memories(connection, owner)
    identities = loss.identities | _cut_identities(connection, owner)
    emptied = [
        answer.id
        for answer in answers(connection, owner)
        if answer.text is not None
        and (
            answer.probe_id in gone
            or answer.identity_version in identities
            or not lost.isdisjoint(answer.given)
            or _says(erasers, answer.text)
        )
    ]

    def take() -> None:
        for probe_set in every:
            if doomed := gone & {probe.id for probe in probe_set.probes}:
                _empty_probes(connection, owner, probe_set, doomed)
        connection.execute(
            "UPDATE probe_answers SET text = NULL, given = '[]' WHERE owner = %s AND id = ANY (%s)",
            [owner, emptied],
        )

    return Share(Counter({"other text": len(gone) + len(emptied)}), take)


def _says(erasers: list[Eraser], *texts: str) -> bool:
    return any(eraser.spans(text) for eraser in erasers for text in texts)


def _has_vanished(piece: Expected, loss: Loss) -> bool:
    """Whether the erasure leaves no place that still has the words of this evidence."""
    return not loss.nodes.isdisjoint(piece.places) and not any(
        holds(text, piece.words) for place in piece.places for text in loss.texts_left(place)
    )


def _empty_probes(connection: Connection, owner: str, of: ProbeSet, ids: set[str]) -> None:
    """Empty the probes and their figures. The old digest goes: it would confirm a guess."""
    key = [owner, list(ids)]
    for statement in (
        """UPDATE probes SET query = NULL, text = NULL, evidence = '[]'
           WHERE owner = %s AND id = ANY (%s)""",
        """UPDATE probe_answers SET retrieval = NULL, provenance = NULL, confidence = NULL,
               signals = NULL, held = NULL WHERE owner = %s AND probe_id = ANY (%s)""",
        """DELETE FROM probe_scores WHERE (owner, answer_id) IN (
               SELECT owner, id FROM probe_answers WHERE owner = %s AND probe_id = ANY (%s))""",
    ):
        connection.execute(statement, key)
    rest = [probe for probe in of.probes if probe.id not in ids]
    connection.execute(
        "UPDATE probe_sets SET digest = %s, erased_at = now() WHERE (owner, id) = (%s, %s)",
        [digest_of(of.rubric, rest) if of.is_intact else None, owner, of.id],
    )


def _cut_memories(connection: Connection, owner: str) -> set[Node]:
    """The memories cut by earlier erasures. An imported answer may have been given one whole."""
    rows = connection.execute(
        "SELECT memory_id FROM memory_versions WHERE owner = %s AND strpos(text || reason, %s) > 0",
        [owner, ERASED],
    )
    return {Node("memory", row["memory_id"]) for row in rows}


def _cut_identities(connection: Connection, owner: str) -> set[int]:
    query = "SELECT version FROM identity_versions WHERE owner = %s AND strpos(text, %s) > 0"
    return {row["version"] for row in connection.execute(query, [owner, ERASED])}


KIND = RecordKind(
    "probes",
    (
        Table("probe_sets", labels=("rubric", "digest"), export=Export()),
        Table("probes", texts=("query", "text", "evidence"), labels=("ability",), export=Export()),
        Table("probe_runs", labels=("model", "digest"), export=Export()),
        Table("probe_answers", texts=("text",), labels=("given", "signals"), export=Export()),
        Table("probe_scores", labels=("model",), export=Export()),
    ),
    erase=_erase,
)
