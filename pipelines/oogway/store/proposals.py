"""Proposals: their text, their evidence, the grounds of an idea, and their current state."""

from collections import defaultdict
from collections.abc import Iterable

from psycopg.types.json import Jsonb

from oogway.domain.memory import Evidence
from oogway.domain.proposals import Grounds, Proposal
from oogway.store import evidence
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection
from oogway.store.evidence import ITS_TURN, SPAN
from oogway.store.records import TURN_IS_HERE, Erase, Export, LedgerKey, RecordKind, Spans, Table

KIND = RecordKind(
    "proposals",
    (
        # Its evidence and its grounds go with it, by their foreign keys.
        Table(
            "proposal_texts",
            scrubbed=("text", "note", "topics", "things"),
            erase=(Erase("proposal", "id"),),
            export=Export(),
            entry=LedgerKey("proposal", "id"),
        ),
        Table(
            "proposal_evidence",
            labels=("role",),
            erase=(Erase("chat", "chat_id"),),
            export=Export("proposal_id, chat_id, turn_id, span_start", needs=TURN_IS_HERE),
            entry=LedgerKey("proposal", "proposal_id"),
            spans=Spans(),
        ),
        # An idea whose grounds hold an erased phrase goes whole.
        Table(
            "proposal_grounds",
            texts=("support", "doubt", "falsifier", "cues"),
            labels=("route", "memories", "reopens"),
            export=Export(
                needs="EXISTS (SELECT FROM proposal_texts WHERE (owner, id) = (%(owner)s, r.id))"
            ),
        ),
        Table(
            "proposals",
            labels=(
                *("type", "state", "kind", "status", "suggested_by"),
                *("verdict", "process", "model", "digest"),
            ),
            export=None,
            state_of="proposal",
        ),
    ),
)
# One of its quotes, if it has any, still stands in a chat that is in recall.
_STANDS = f"""(
    SELECT bool_or(e.chat_id NOT IN {HIDDEN} AND t.on_branch AND t.version = said.version)
    FROM proposal_evidence e {ITS_TURN}
    WHERE (e.owner, e.proposal_id, e.role) = (p.owner, p.id, 'supports')) IS NOT FALSE"""
_IS_IDEA = "p.type IN ('connection', 'merge', 'state')"


def add_text(connection: Connection, owner: str, proposal: Proposal) -> None:
    connection.execute(
        """INSERT INTO proposal_texts (owner, id, text, note, topics, things)
           VALUES (%(owner)s, %(id)s, %(text)s, %(note)s, %(topics)s, %(things)s)""",
        vars(proposal)
        | {"owner": owner, "topics": list(proposal.topics), "things": list(proposal.things)},
    )
    if proposal.grounds:
        _add_grounds(connection, owner, proposal.id, proposal.grounds)


def attach(connection: Connection, owner: str, id: str, spans: Iterable[Evidence]) -> None:
    connection.cursor().executemany(
        """INSERT INTO proposal_evidence (owner, proposal_id, role, chat_id, turn_id, turn_version,
                                          span_start, span_end)
           VALUES (%(owner)s, %(id)s, %(role)s, %(chat_id)s, %(turn_id)s, %(version)s, %(start)s,
                   %(end)s)""",
        [evidence.columns(owner, span) | {"id": id} for span in spans],
    )


def get(connection: Connection, owner: str, id: str) -> Proposal | None:
    return next(iter(_select(connection, owner, "p.id = %(id)s", id=id)), None)


def every(connection: Connection, owner: str) -> list[Proposal]:
    return _select(connection, owner, "true")


def ideas(connection: Connection, owner: str) -> list[Proposal]:
    """What curiosity and consolidation have proposed, in whatever state."""
    return _select(connection, owner, _IS_IDEA)


def revisions(connection: Connection, owner: str) -> list[Proposal]:
    return _select(connection, owner, "p.type = 'revision'")


def waiting(connection: Connection, owner: str) -> list[Proposal]:
    return _select(connection, owner, f"p.state = 'pending' AND p.expires > now() AND {_STANDS}")


def rejected(connection: Connection, owner: str) -> list[Proposal]:
    return _select(connection, owner, "p.state = 'rejected'")


def in_conflict(connection: Connection, owner: str) -> list[Proposal]:
    """Lapsed ones too: a conflict that nobody reviewed is still one."""
    condition = f"p.state = 'pending' AND p.verdict IN ('contradicts', 'replaces') AND {_STANDS}"
    return _select(connection, owner, condition)


def revising(connection: Connection, owner: str, memory_id: str) -> list[Proposal]:
    return _select(connection, owner, "%(id)s IN (p.memory_id, p.successor_id)", id=memory_id)


def on_turn(connection: Connection, owner: str, chat_id: str, turn_id: str) -> list[Proposal]:
    """The readings of a turn. An idea that only cites it is none."""
    condition = f"""NOT {_IS_IDEA} AND p.id IN (
        SELECT proposal_id FROM proposal_evidence
        WHERE (owner, chat_id, turn_id) = (%(owner)s, %(chat)s, %(turn)s))"""
    return _select(connection, owner, condition, chat=chat_id, turn=turn_id)


def recent_topics(connection: Connection, owner: str) -> list[str]:
    rows = connection.execute(
        """SELECT topic
           FROM proposals p JOIN proposal_texts x USING (owner, id), unnest(topics) topic
           WHERE owner = %s AND state = 'pending' AND expires > now()
           GROUP BY topic ORDER BY count(*) DESC, topic""",
        [owner],
    )
    return [row["topic"] for row in rows]


def erase_part(connection: Connection, owner: str, id: str, text: str) -> None:
    """What a model noted about it may say the erased part again."""
    connection.execute(
        """UPDATE proposal_texts SET text = %s, note = '', topics = '{}', things = '{}'
           WHERE owner = %s AND id = %s""",
        [text, owner, id],
    )


def _add_grounds(connection: Connection, owner: str, proposal_id: str, grounds: Grounds) -> None:
    connection.execute(
        """INSERT INTO proposal_grounds (owner, id, route, support, doubt, falsifier, novelty, cues,
                                         memories, reopens)
           VALUES (%(owner)s, %(id)s, %(route)s, %(support)s, %(doubt)s, %(falsifier)s,
                   %(novelty)s, %(cues)s, %(memories)s, %(reopens)s)""",
        vars(grounds)
        | {"owner": owner, "id": proposal_id}
        | {"cues": " ".join(grounds.cues), "memories": Jsonb(grounds.memories)},
    )


def _grounds_of(connection: Connection, owner: str, proposal_ids: list[str]) -> dict[str, Grounds]:
    if not proposal_ids:
        return {}
    rows = connection.execute(
        """SELECT id, route, support, doubt, falsifier, novelty, cues, memories, reopens
           FROM proposal_grounds WHERE owner = %s AND id = ANY (%s)""",
        [owner, proposal_ids],
    ).fetchall()
    for row in rows:
        row.update(cues=tuple(row["cues"].split()), memories=tuple(map(tuple, row["memories"])))
    return {row.pop("id"): Grounds(**row) for row in rows}


def _select(connection: Connection, owner: str, condition: str, **values: str) -> list[Proposal]:
    rows = connection.execute(
        f"""SELECT p.*, x.text, x.note, x.topics, x.things, l.seq AS number
            FROM proposals p JOIN proposal_texts x USING (owner, id)
            JOIN ledger l ON (l.owner, l.subject_type, l.subject_id, l.version)
                             = (p.owner, 'proposal', p.id, 1)
            WHERE p.owner = %(owner)s AND {condition} ORDER BY l.seq""",
        values | {"owner": owner},
    ).fetchall()
    if not rows:
        return []
    spans = defaultdict(list)
    for span in connection.execute(
        f"""SELECT e.proposal_id, {SPAN} FROM proposal_evidence e {ITS_TURN}
            WHERE e.owner = %s AND e.proposal_id = ANY (%s) ORDER BY t.at, t.seq, e.span_start""",
        [owner, [row["id"] for row in rows]],
    ):
        spans[span["proposal_id"]].append(evidence.span_of(span))
    reasoned = [row["id"] for row in rows if row["process"] in ("curiosity", "consolidation")]
    grounds = _grounds_of(connection, owner, reasoned)
    for row in rows:
        del row["owner"], row["version"]
        row["grounds"] = grounds.get(row["id"])
        row.update(topics=tuple(row["topics"]), things=tuple(row["things"]))
    return [Proposal(**row, evidence=tuple(spans[row["id"]])) for row in rows]
