"""The trail of an answer from a temporary chat that was saved, made from the sources under it.

Without one, what the answer quoted could be neither hidden nor erased with its source.
"""

from collections.abc import Iterator
from uuid import uuid4

from oogway.domain import items
from oogway.domain.archive import Chat
from oogway.domain.items import Item, Scored, SourceKey
from oogway.language.text import passages
from oogway.store import memories, owners, trails, turns
from oogway.store.database import Connection
from oogway.store.index import follow_quotations
from oogway.store.turns import Stored


def add(connection: Connection, chat: Chat, answer_id: str, sources: dict[str, bool]) -> None:
    """`sources` has each key, and whether it was cited."""
    answer = turns.find(connection, chat.owner, [chat.id], answer_id)
    if not (answer and answer.role == "assistant" and answer.parent_id):
        return
    owners.lock(connection, chat.owner)
    if trails.of_answer(connection, chat, answer_id):
        return
    given, cited = [], []
    for marker, (name, is_cited) in enumerate(sources.items(), start=1):
        key = items.parse_key(name)
        if key and (item := next(_items(connection, chat.owner, key, answer), None)):
            given.append((marker, Scored(item, 0)))
            cited += [marker] if is_cited else []
    trail = trails.Trail(
        owner=chat.owner,
        id=str(uuid4()),
        chat_id=chat.id,
        user_message_id=answer.parent_id,
        answer_id=answer_id,
        query="",
        model="",
        identity_version=None,
        reference_on=any(scored.item.type == "reference" for _, scored in given),
        by_words_only=False,
        shown=[],
        num_ctx=None,
    )
    # Just before the chat's own trails, so that it is not taken for the latest use of a model.
    trails.add(connection, trail, given, answer.at)
    trails.close(connection, trail, answer_id, True, cited)
    follow_quotations(connection, chat.owner, [chat.id])


def _items(connection: Connection, owner: str, key: SourceKey, answer: Stored) -> Iterator[Item]:
    for chat_id, id in key.places:
        if key.type == "reference":
            yield Item("reference", id, "", answer.at)
        elif key.type == "memory":
            for memory in memories.versions(connection, owner, id)[key.version - 1 : key.version]:
                text = _passage(memory.text, key.start)
                yield Item("memory", id, text, memory.said_at, key.version, key.start)
        elif (turn := turns.find(connection, owner, [chat_id], id)) and not turn.is_deleted:
            yield turn.item(key.start, _passage(turn.text, key.start))


def _passage(text: str, start: int) -> str:
    return "".join(part for _, part in passages(text[start:])[:1])
