"""What an erasure takes from the probes and their answers."""

from collections import Counter

from oogway.domain.edges import Node
from oogway.domain.probes import Expected, ProbeSet, digest_of
from oogway.language.phrases import ERASED, Eraser, holds
from oogway.store import probe_runs, probes, tombstones
from oogway.store.database import Connection
from oogway.store.records import Loss, Share


def share(connection: Connection, owner: str, loss: Loss) -> Share:
    """An answer may put its sources in other words, so all its words go if one of those is lost."""
    erasers = [tombstones.eraser(connection, owner), *loss.erasers]
    sets = probes.sets(connection, owner)
    gone = {
        probe.id
        for one in sets
        for probe in one.probes
        if loss.everything
        or _says(erasers, probe.question, probe.right_answer, *(p.words for p in probe.evidence))
        or any(_has_vanished(piece, loss) for piece in probe.evidence)
    }
    lost = loss.nodes | _cut_memories(connection, owner)
    identities = loss.identities | _cut_identities(connection, owner)
    emptied = [
        answer.id
        for answer in probe_runs.answers(connection, owner)
        if answer.text is not None
        and (
            answer.probe_id in gone
            or answer.identity_version in identities
            or not lost.isdisjoint(answer.given)
            or _says(erasers, answer.text)
        )
    ]

    def take() -> None:
        for one in sets:
            if doomed := gone & {probe.id for probe in one.probes}:
                _empty_probes(connection, owner, one, doomed)
        connection.execute(
            "UPDATE probe_answers SET text = NULL, given = '[]' WHERE owner = %s AND id = ANY (%s)",
            [owner, emptied],
        )

    return Share(Counter({"other text": len(gone) + len(emptied)}), take)


def _says(erasers: list[Eraser], *texts: str) -> bool:
    return any(eraser.spans(text) for eraser in erasers for text in texts)


def _has_vanished(piece: Expected, loss: Loss) -> bool:
    """A turn that lost only other words, or another place that says the same, keeps the probe."""
    return not loss.nodes.isdisjoint(piece.places) and not any(
        holds(text, piece.words) for place in piece.places for text in loss.texts_left(place)
    )


def _empty_probes(connection: Connection, owner: str, of: ProbeSet, ids: set[str]) -> None:
    """With every figure that came of them. The old digest would confirm a guess at the words."""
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
    """By earlier erasures. An import may have brought an answer that was given one whole."""
    rows = connection.execute(
        "SELECT memory_id FROM memory_versions WHERE owner = %s AND strpos(text || reason, %s) > 0",
        [owner, ERASED],
    )
    return {Node("memory", row["memory_id"]) for row in rows}


def _cut_identities(connection: Connection, owner: str) -> set[int]:
    query = "SELECT version FROM identity_versions WHERE owner = %s AND strpos(text, %s) > 0"
    return {row["version"] for row in connection.execute(query, [owner, ERASED])}
