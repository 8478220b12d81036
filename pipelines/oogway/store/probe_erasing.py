"""What an erasure takes from the probes and their answers."""

from collections import Counter

from oogway.domain.edges import Node
from oogway.domain.phrases import ERASED, Eraser, holds
from oogway.domain.probes import Expected, Probe, ProbeSet, digest_of
from oogway.store import phrases, probe_runs, probes
from oogway.store.database import Connection


def sweep(connection: Connection, owner: str, lost: set[Node], *, everything: bool) -> Counter[str]:
    """An answer may put its sources in other words, so all its words go if one of those is lost."""
    eraser, gone = phrases.eraser(connection, owner), set[str]()
    for one in probes.sets(connection, owner):
        doomed = {
            probe.id
            for probe in one.probes
            if everything
            or _says(probe, eraser)
            or any(_has_vanished(connection, owner, piece, lost) for piece in probe.evidence)
        }
        if doomed:
            _empty_probes(connection, owner, one, doomed)
        gone |= doomed
    if not (answers := probe_runs.answers(connection, owner)):
        return +Counter({"other text": len(gone)})
    lost, identities = lost | _cut_memories(connection, owner), _cut_identities(connection, owner)
    emptied = [
        answer.id
        for answer in answers
        if answer.text is not None
        and (
            answer.probe_id in gone
            or answer.identity_version in identities
            or not lost.isdisjoint(answer.given)
            or eraser.spans(answer.text)
        )
    ]
    connection.execute(
        "UPDATE probe_answers SET text = NULL, given = '[]' WHERE owner = %s AND id = ANY (%s)",
        [owner, emptied],
    )
    return +Counter({"other text": len(gone) + len(emptied)})


def _says(probe: Probe, eraser: Eraser) -> bool:
    texts = [probe.question, probe.right_answer, *(piece.words for piece in probe.evidence)]
    return any(map(eraser.spans, texts))


def _has_vanished(connection: Connection, owner: str, piece: Expected, lost: set[Node]) -> bool:
    """A turn that lost only other words, or another place that says the same, keeps the probe."""
    if lost.isdisjoint(piece.places):
        return False
    rows = connection.execute(
        """SELECT text FROM turn_versions WHERE owner = %(owner)s
             AND (chat_id, turn_id) IN (SELECT * FROM unnest(%(chats)s::text[], %(ids)s::text[]))
           UNION ALL
           SELECT text FROM memory_versions
           WHERE owner = %(owner)s AND memory_id = ANY (%(ids)s)""",
        {
            "owner": owner,
            "chats": [place.chat_id for place in piece.places],
            "ids": [place.id for place in piece.places],
        },
    )
    return not any(holds(row["text"], piece.words) for row in rows)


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
    """One with a history loses words and stays, so it is not among the lost."""
    rows = connection.execute(
        "SELECT memory_id FROM memory_versions WHERE owner = %s AND strpos(text || reason, %s) > 0",
        [owner, ERASED],
    )
    return {Node("memory", row["memory_id"]) for row in rows}


def _cut_identities(connection: Connection, owner: str) -> set[int]:
    query = "SELECT version FROM identity_versions WHERE owner = %s AND strpos(text, %s) > 0"
    return {row["version"] for row in connection.execute(query, [owner, ERASED])}
