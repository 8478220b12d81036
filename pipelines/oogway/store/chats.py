"""Chats: where each came from, its reference pin and the tree of its turns."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from oogway.domain.archive import Chat, ChatState, Origin
from oogway.store.database import Connection, one
from oogway.store.records import Erase, Export, RecordKind, Table

KIND = RecordKind(
    "chats",
    (
        # An erased chat keeps its row, by which it is known if it comes again.
        Table(
            "chats",
            scrubbed=("title",),
            labels=("origin", "forked_from", "imported_from"),
            erase=(Erase("chat", "id", blank="title = NULL"),),
            export=Export(
                "created_at, id", local=("carried",), adapt=lambda row, _: row | {"carried": True}
            ),
        ),
        Table("chat_states", labels=("presence",), export=None, state_of="chat"),
    ),
)


# The chats of %(owner)s that recall leaves out.
HIDDEN = """(SELECT id FROM chat_states
             WHERE owner = %(owner)s AND (private OR presence IN ('deleted', 'erased')))"""
# Where the turn `t` was imported from. Other turns are spared the look-up.
PROVENANCE = """LEFT JOIN LATERAL (
    SELECT imported_from, title AS chat_title FROM chats
    WHERE t.origin = 'import' AND (owner, id) = (t.owner, t.chat_id) OFFSET 0) provenance ON true"""


@dataclass(frozen=True)
class TreeNode:
    """A turn's place in the tree of its chat."""

    id: str
    parent_id: str | None
    on_branch: bool
    text_md5: str


@dataclass(frozen=True)
class ListedChat:
    """A chat as a list shows it."""

    id: str
    origin: Origin
    created_at: datetime
    turns: int
    opening: str
    carried: bool
    state: ChatState


def ensure(connection: Connection, chat: Chat) -> None:
    """A fork starts with reference as it stood in the chat that it came from."""
    connection.execute(
        """INSERT INTO chats (owner, id, origin, forked_from, reference_pinned)
           VALUES (%(owner)s, %(id)s, %(origin)s, %(forked_from)s, EXISTS (
               SELECT FROM chats
               WHERE owner = %(owner)s AND id = %(forked_from)s AND reference_pinned))
           ON CONFLICT (owner, id) DO UPDATE SET forked_from = excluded.forked_from
           WHERE chats.forked_from IS NULL AND excluded.forked_from IS NOT NULL""",
        vars(chat),
    )


def exists(connection: Connection, owner: str, chat_id: str | None) -> bool:
    found = connection.execute("SELECT FROM chats WHERE owner = %s AND id = %s", [owner, chat_id])
    return found.rowcount > 0


def lineage(connection: Connection, chat: Chat) -> list[str]:
    """The chat's id, then that of the chat it was forked from, and so on."""
    rows = connection.execute(
        """WITH RECURSIVE line (ids, forked_from) AS (
               SELECT ARRAY[id], forked_from FROM chats WHERE owner = %(owner)s AND id = %(id)s
               UNION ALL
               SELECT ids || c.id, c.forked_from FROM line
               JOIN chats c ON c.owner = %(owner)s AND c.id = line.forked_from
               WHERE c.id <> ALL (ids))
           SELECT ids FROM line""",
        vars(chat),
    )
    return max((row["ids"] for row in rows), key=len, default=[chat.id])


def state(connection: Connection, owner: str, lineage: list[str]) -> ChatState:
    """A fork of a private or erased chat holds the same words, so it starts out private."""
    rows = connection.execute(
        "SELECT id, private, presence FROM chat_states WHERE owner = %s AND id = ANY (%s)",
        [owner, lineage],
    )
    states = {row.pop("id"): ChatState(**row) for row in rows}
    nearest = next((states[id] for id in lineage if id in states), ChatState())
    return states.get(lineage[0]) or ChatState(private=not nearest.is_archived)


def hidden(connection: Connection, owner: str) -> set[str]:
    return {row["id"] for row in connection.execute(HIDDEN, {"owner": owner})}


def listed(connection: Connection, owner: str) -> list[ListedChat]:
    rows = connection.execute(
        """SELECT c.id, c.origin, c.created_at, c.carried, coalesce(s.private, false) AS private,
                  coalesce(s.presence, 'present') AS presence,
                  (SELECT count(*) FROM turns WHERE (owner, chat_id) = (c.owner, c.id)) AS turns,
                  coalesce(c.title,
                           (SELECT left(text, 200) FROM passages
                            WHERE (owner, chat_id) = (c.owner, c.id) ORDER BY at, id LIMIT 1),
                           '') AS opening
           FROM chats c LEFT JOIN chat_states s USING (owner, id)
           WHERE c.owner = %s ORDER BY c.created_at, c.id""",
        [owner],
    )
    return [
        ListedChat(state=ChatState(row.pop("private"), row.pop("presence")), **row) for row in rows
    ]


def reference_pinned(connection: Connection, chat: Chat) -> bool:
    found = connection.execute(
        "SELECT FROM chats WHERE owner = %s AND id = %s AND reference_pinned", [chat.owner, chat.id]
    )
    return found.rowcount > 0


def pin_reference(connection: Connection, chat: Chat, pinned: bool) -> None:
    connection.execute(
        "UPDATE chats SET reference_pinned = %s WHERE owner = %s AND id = %s",
        [pinned, chat.owner, chat.id],
    )


def tree(connection: Connection, chat: Chat) -> list[TreeNode]:
    rows = connection.execute(
        """SELECT t.id, t.parent_id, t.on_branch, md5(v.text) AS text_md5
           FROM turns t JOIN turn_versions v
             ON (v.owner, v.chat_id, v.turn_id, v.version) = (t.owner, t.chat_id, t.id, t.version)
           WHERE t.owner = %s AND t.chat_id = %s""",
        [chat.owner, chat.id],
    )
    return [TreeNode(**row) for row in rows]


def last_turn_id(connection: Connection, chat: Chat) -> str | None:
    last: str | None = one(
        connection,
        """SELECT (SELECT id FROM turns WHERE owner = %s AND chat_id = %s
                   ORDER BY seq DESC LIMIT 1) AS id""",
        [chat.owner, chat.id],
    )["id"]
    return last


def mark_current_branch(connection: Connection, chat: Chat) -> None:
    """The latest leaf and its ancestors are current; whatever branches off them is not.

    Turns that a gap in the archive separates from both keep the mark they have.
    """
    # A recursive query may be planned to go over the whole chat again for each of its turns.
    rows = connection.execute(
        """SELECT id, parent_id, on_branch FROM turns WHERE owner = %(owner)s AND chat_id = %(id)s
           ORDER BY at DESC, seq DESC""",
        vars(chat),
    ).fetchall()
    parents = {row["id"]: row["parent_id"] for row in rows}
    children = defaultdict(list)
    for row in rows:
        children[row["parent_id"]].append(row)
    path, id = set(), next((id for id in parents if id not in children), None)
    while id in parents and id not in path:
        path.add(id)
        id = parents[id]
    waiting, wrong = [parents[id] for id in path], []
    while waiting:
        for row in children.pop(waiting.pop(), []):
            waiting.append(row["id"])
            if row["on_branch"] != (row["id"] in path):
                wrong.append(row["id"])
    if wrong:
        connection.execute(
            """UPDATE turns SET on_branch = (id = ANY (%s))
               WHERE owner = %s AND chat_id = %s AND id = ANY (%s)""",
            [list(path.intersection(wrong)), chat.owner, chat.id, wrong],
        )


def begun_after(connection: Connection, owner: str, then: datetime) -> list[str]:
    """The chats that were first archived after this time, whatever times their turns bear."""
    rows = connection.execute(
        """SELECT chat_id FROM turn_versions WHERE owner = %s GROUP BY chat_id
           HAVING min(recorded_at) > %s""",
        [owner, then],
    )
    return [row["chat_id"] for row in rows]
