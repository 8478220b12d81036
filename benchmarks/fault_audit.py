"""Compares the database with what the chats were told, after the faults."""

from collections import Counter

from fault_chats import Chats
from oogway.store.database import Connection, one

# It commits with the transaction that queues or finishes a job, so it counts what took effect.
WITNESS = """
    CREATE TABLE witness (operation text, kind text, owner text, subject bigint);
    CREATE FUNCTION note_job() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE job jobs := coalesce(NEW, OLD);
    BEGIN
        INSERT INTO witness VALUES (TG_OP, job.kind, job.owner, job.subject);
        RETURN NULL;
    END $$;
    CREATE TRIGGER witness AFTER INSERT OR DELETE ON jobs
    FOR EACH ROW EXECUTE FUNCTION note_job()"""

_COUNTS = {
    "jobs": "SELECT count(*) FROM witness WHERE operation = 'INSERT'",
    "proposals": "SELECT count(*) FROM proposals",
}
_FAULTS = {
    "jobs not finished exactly once": """
        SELECT count(*) FROM (
            SELECT FROM witness WHERE kind NOT IN ('read_past', 'cue') GROUP BY kind, owner, subject
            HAVING count(*) FILTER (WHERE operation = 'DELETE') <> 1) wrong""",
    "passages without exactly one vector": """
        SELECT count(*) FROM passages p
        WHERE (SELECT count(*) FROM vectors WHERE (owner, passage_id) = (p.owner, p.id)) <> 1""",
    # A turn that was read by its words during an outage is rightly read again.
    "messages not read, or read twice over": """
        SELECT count(*) FROM turns t WHERE role = 'user' AND NOT is_command AND (
            SELECT count(*) = 0 OR count(*) > count(DISTINCT start) OR bool_or(reader_id = '')
            FROM statements WHERE (owner, chat_id, turn_id) = (t.owner, t.chat_id, t.id))""",
    "turns without exactly one passage": """
        SELECT count(*) FROM turns t WHERE NOT is_command AND 1 <> (
            SELECT count(*) FROM passages
            WHERE (owner, chat_id, turn_id) = (t.owner, t.chat_id, t.id))""",
}


def counts(connection: Connection) -> dict[str, int]:
    return {name: one(connection, query)["count"] for name, query in _COUNTS.items()}


def faults(connection: Connection, chats: Chats, *, proposes: bool) -> dict[str, int]:
    """Each must be 0. With `proposes`, the model proposes each of the owners' statements."""
    rows = connection.execute("SELECT owner, chat_id, turn_id, text FROM turn_versions")
    stored = Counter(tuple(row.values()) for row in rows)
    told = Counter((*key, text) for key, text in chats.turns.items())
    rows = connection.execute("SELECT owner, text FROM memory_versions")
    kept = Counter((row["owner"], row["text"].lower()) for row in rows)
    found = {
        "acknowledged turns lost": (told - stored).total(),
        "turns doubled": (stored - told).total(),
        "memories lost": (Counter(chats.memories) - kept).total(),
        "memories doubled": (kept - Counter(chats.memories)).total(),
        "unforeseen answers": sum(n for how, n in chats.endings.items() if "unforeseen" in how),
    }
    if proposes:
        statements = Counter(text for text in chats.turns.values() if text.startswith("My "))
        quoted = Counter(
            row["text"]
            for row in connection.execute(
                """SELECT v.text FROM proposal_evidence e
                   JOIN turn_versions v USING (owner, chat_id, turn_id)"""
            )
        )
        wrong = (statements - quoted) + (quoted - statements)
        found["statements not proposed exactly once"] = len(wrong)
    return found | {name: one(connection, query)["count"] for name, query in _FAULTS.items()}
