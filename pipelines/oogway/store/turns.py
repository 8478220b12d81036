"""Turns and their versions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from oogway.domain.archive import Chat, Origin, Role, Turn, TurnVersion
from oogway.domain.edges import Node
from oogway.domain.items import Item
from oogway.domain.memory import Evidence, EvidenceRole
from oogway.domain.proposals import Mode
from oogway.language.phrases import ERASED
from oogway.store.database import Connection, one
from oogway.store.records import CHAT_IS_NOT_ERASED, Erase, Export, RecordKind, Table

# Another wording of a turn that lost words here could bring them back.
_IS_UNCUT = f"""NOT EXISTS (SELECT FROM turn_versions WHERE strpos(text, '{ERASED}') > 0
    AND (owner, chat_id, turn_id) = (%(owner)s, r.chat_id, r.turn_id)
    AND import_id IS DISTINCT FROM r.import_id)"""
# An erasure's plan says which spans are cut from each turn, and which speakers are renamed.
KIND = RecordKind(
    "turns",
    (
        Table(
            "turns",
            texts=("speaker",),
            labels=("role", "model", "origin", "mode"),
            erase=(Erase("chat", "chat_id"),),
            export=Export("seq", needs=CHAT_IS_NOT_ERASED, local=("seq",)),
        ),
        Table(
            "turn_versions",
            texts=("text",),
            erase=(Erase("chat", "chat_id"),),
            export=Export(
                "chat_id, turn_id, version",
                needs=f"{CHAT_IS_NOT_ERASED} AND {_IS_UNCUT}",
                local=("import_id",),
                adapt=lambda row, merge: row | {"import_id": merge.import_id},
            ),
        ),
    ),
)
_BATCH = 500


@dataclass(frozen=True)
class Stored:
    """A turn as the archive holds it, in its current wording."""

    ref: TurnVersion
    role: Role
    speaker: str | None
    origin: Origin
    text: str
    at: datetime
    is_command: bool
    seq: int
    parent_id: str | None
    on_branch: bool
    # Its number within its chat, in order of arrival.
    place: int

    @property
    def is_deleted(self) -> bool:
        """Deleting a message gives it a version without words, as nothing else can."""
        return not self.text

    @property
    def node(self) -> Node:
        return Node("turn", self.ref.turn_id, self.ref.chat_id)

    def span(self, start: int, text: str, role: EvidenceRole = "supports") -> Evidence:
        return Evidence(self.ref, self.at, start, start + len(text), text, role)

    def item(self, start: int, text: str) -> Item:
        ref, who = self.ref, (self.origin, self.role, self.speaker)
        item = Item("turn", ref.turn_id, text, self.at, ref.version, start, ref.chat_id, *who)
        return replace(item, arrival=self.seq)


def find(connection: Connection, owner: str, lineage: list[str], turn_id: str) -> Stored | None:
    """The current version of a turn, from the first of these chats that has it."""
    found = _select(connection, owner, "t.chat_id = ANY (%s) AND t.id = %s", lineage, turn_id)
    return min(found, key=lambda turn: lineage.index(turn.ref.chat_id), default=None)


def held(connection: Connection, owner: str, lineage: list[str], ids: list[str]) -> set[str]:
    """Those of the ids that one of these chats has."""
    rows = connection.execute(
        "SELECT id FROM turns WHERE owner = %s AND chat_id = ANY (%s) AND id = ANY (%s)",
        [owner, lineage, ids],
    )
    return {row["id"] for row in rows}


def get(connection: Connection, owner: str, turn: TurnVersion) -> Stored:
    """The current version of a turn that is known to exist."""
    (found,) = _select(
        connection, owner, "t.chat_id = %s AND t.id = %s", turn.chat_id, turn.turn_id
    )
    return found


def wordings(connection: Connection, owner: str, chat_id: str, turn_id: str) -> list[str]:
    """The text of every version of a turn but a deletion, oldest first."""
    rows = connection.execute(
        """SELECT text FROM turn_versions
           WHERE (owner, chat_id, turn_id) = (%s, %s, %s) AND text <> '' ORDER BY version""",
        [owner, chat_id, turn_id],
    )
    return [row["text"] for row in rows]


def sent_from_webui(connection: Connection, owner: str, chat_id: str) -> list[str]:
    """The ids of a chat's turns that Open WebUI should have."""
    condition = "t.chat_id = %s AND t.origin IN ('browser', 'automation') AND v.text <> ''"
    return [turn.ref.turn_id for turn in _select(connection, owner, condition, chat_id)]


def by_seq(connection: Connection, owner: str, seq: int) -> Stored | None:
    return next(iter(_select(connection, owner, "t.seq = %s", seq)), None)


def of_chat(connection: Connection, owner: str, chat_id: str) -> list[Stored]:
    return _select(connection, owner, "t.chat_id = %s ORDER BY t.seq", chat_id)


def commands(connection: Connection, owner: str) -> list[Stored]:
    return _select(connection, owner, "t.is_command")


def every(connection: Connection, owner: str) -> Iterator[Stored]:
    last = 0
    while batch := _select(connection, owner, "t.seq > %s ORDER BY t.seq LIMIT %s", last, _BATCH):
        yield from batch
        last = batch[-1].seq


def of_import(connection: Connection, owner: str, import_id: int) -> Iterator[list[Stored]]:
    """In batches, the turns whose current wording it brought."""
    last, condition = 0, "v.import_id = %s AND t.seq > %s ORDER BY t.seq LIMIT %s"
    while batch := _select(connection, owner, condition, import_id, last, 4 * _BATCH):
        yield batch
        last = batch[-1].seq


def imported_and_unread(connection: Connection, owner: str, since: datetime) -> list[Stored]:
    """What the owner said, oldest first. Distilling gives each turn that it has read a mode."""
    return _select(
        connection,
        owner,
        """t.origin = 'import' AND t.role = 'user' AND t.mode IS NULL AND t.on_branch
           AND t.at >= %s ORDER BY t.at, t.seq""",
        since,
    )


def following(connection: Connection, owner: str, chat_id: str, turn_id: str) -> list[Stored]:
    return _select(connection, owner, "t.chat_id = %s AND t.parent_id = %s", chat_id, turn_id)


def with_terms(connection: Connection, owner: str, terms: Iterable[str]) -> list[Stored]:
    """The turns in which one passage has all these terms."""
    wanted = list(terms)
    return _select(
        connection,
        owner,
        """(t.chat_id, t.id) IN (
               SELECT p.chat_id, p.turn_id FROM postings w
               JOIN passages p ON (p.owner, p.id) = (w.owner, w.passage_id)
               WHERE w.owner = %s AND w.term = ANY (%s)
               GROUP BY p.owner, p.id HAVING count(*) = %s) ORDER BY t.seq""",
        owner,
        wanted,
        len(wanted),
    )


def answers_given(connection: Connection, owner: str, nodes: Iterable[Node]) -> list[Stored]:
    """The answers that had one of these turns or memories before them as a note."""
    listed = list(nodes)
    return _select(
        connection,
        owner,
        """(t.chat_id, t.id) IN (
               SELECT r.chat_id, r.answer_id FROM unnest(%s::text[], %s::text[]) AS n (id, chat_id)
               JOIN trail_items i ON (i.owner, i.item_id) = (%s, n.id)
                AND (i.type = 'memory' OR (i.type, i.chat_id) = ('turn', n.chat_id))
               JOIN trails r ON (r.owner, r.id) = (i.owner, i.trail_id)) ORDER BY t.seq""",
        [node.id for node in listed],
        [node.chat_id for node in listed],
        owner,
    )


def save(connection: Connection, chat: Chat, turn: Turn) -> Stored:
    """Add the turn, or a new version of it. Its place, time and speaker stay as first given."""
    (row,) = connection.execute(
        """WITH turn AS (
               INSERT INTO turns (owner, chat_id, id, parent_id, role, speaker, model, origin, at,
                                  version, is_command, place)
               VALUES (%(owner)s, %(chat_id)s, %(id)s, %(parent_id)s, %(role)s, %(speaker)s,
                       %(model)s, %(origin)s, %(at)s, 1, %(is_command)s,
                       coalesce((SELECT place FROM turns
                                 WHERE owner = %(owner)s AND chat_id = %(chat_id)s
                                 ORDER BY seq DESC LIMIT 1), 0) + 1)
               ON CONFLICT (owner, chat_id, id) DO UPDATE
               SET version = turns.version + 1, is_command = excluded.is_command
               RETURNING version, role, speaker, origin, at, seq, parent_id, on_branch, place
           ), wording AS (
               INSERT INTO turn_versions (owner, chat_id, turn_id, version, text, finished)
               SELECT %(owner)s, %(chat_id)s, %(id)s, version, %(text)s, %(finished)s FROM turn)
           SELECT * FROM turn""",
        vars(turn) | {"owner": chat.owner, "chat_id": chat.id, "origin": chat.origin},
    ).fetchall()
    ref = TurnVersion(chat.id, turn.id, row.pop("version"))
    return Stored(ref, text=turn.text, is_command=turn.is_command, **row)


def expect_long_chat(connection: Connection) -> None:
    """Where most chats are short, checking a key to a turn is planned to read its whole chat.

    For the rest of the transaction, each check is planned by the length of its own chat.
    """
    connection.execute("ANALYZE (SKIP_LOCKED) turns (owner, chat_id, id)")
    connection.execute("SET LOCAL plan_cache_mode = force_custom_plan")


def set_mode(connection: Connection, owner: str, turn: Stored, mode: Mode) -> None:
    connection.execute(
        "UPDATE turns SET mode = %s WHERE owner = %s AND seq = %s", [mode, owner, turn.seq]
    )


def last_saved(connection: Connection, owner: str | None) -> datetime | None:
    """When a turn of this owner, or of any, was last saved. Slash commands do not count."""
    at: datetime | None = one(
        connection,
        r"""SELECT max(recorded_at) AS at FROM owners o, LATERAL (
                SELECT recorded_at FROM turns t, LATERAL (
                    SELECT recorded_at, text FROM turn_versions
                    WHERE (owner, chat_id, turn_id, version) = (t.owner, t.chat_id, t.id, t.version)
                    OFFSET 0) v
                WHERE owner = o.id AND NOT (is_command AND text ~* '^\s*/(?!remember)')
                ORDER BY seq DESC LIMIT 1) last
            WHERE o.id = coalesce(%s, o.id)""",
        [owner],
    )["at"]
    return at


def rename_speaker(connection: Connection, owner: str, old: str, new: str) -> None:
    query = "UPDATE turns SET speaker = %s WHERE owner = %s AND speaker = %s"
    connection.execute(query, [new, owner, old])


def _select(connection: Connection, owner: str, condition: str, *values: object) -> list[Stored]:
    rows = connection.execute(
        f"""SELECT t.chat_id, t.id, t.version, t.role, t.speaker, t.origin, v.text, t.at,
                   t.is_command, t.seq, t.parent_id, t.on_branch, t.place
            FROM turns t JOIN turn_versions v
              ON (v.owner, v.chat_id, v.turn_id, v.version) = (t.owner, t.chat_id, t.id, t.version)
            WHERE t.owner = %s AND {condition}""",
        [owner, *values],
    )
    return [
        Stored(TurnVersion(row.pop("chat_id"), row.pop("id"), row.pop("version")), **row)
        for row in rows
    ]
