"""A chat's transcript as the archive gets it: each message, and later what was missed.

Replies to commands are left out, and so are commands such as `/erase`, which repeat the very thing
that should go.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from uuid import uuid4

from oogway.chat.commands import catalogue
from oogway.chat.commands.command import Invocation, Situation, may_command
from oogway.domain import items, limits
from oogway.domain.archive import Chat, Owner, Turn
from oogway.domain.items import Item, Scored, SourceKey
from oogway.language.secrets import Known, Redacted, is_redaction_of, secrets_in
from oogway.language.text import passages
from oogway.review.chats import restore_memories
from oogway.store import chats, memories, owners, trails
from oogway.store import turns as turn_store
from oogway.store.database import Connection, Database
from oogway.store.index import follow_quotations
from oogway.store.turns import Stored
from oogway.writeback.archive import Archive, Archived

_NOT_SAVED = {
    True: "Private chat: nothing is saved",
    False: "This chat was erased: nothing is saved from it",
}


@dataclass(frozen=True)
class Saved:
    """What the archive made of the owner's message."""

    # None in a private or an erased chat, and where nothing may be written.
    turn: Stored | None = None
    notices: tuple[str, ...] = ()
    # The message is a command and nothing else, so no model answers it.
    is_command: bool = False


def save(
    connection: Connection,
    chat: Chat,
    turn: Turn,
    invocation: Invocation | None,
    secrets: Known,
    redacted: Redacted | None = None,
) -> Saved:
    """Archive one message of the owner's. `redacted` spares redacting its text again."""
    archive = Archive(connection, chat)
    ready = {turn.text: redacted} if redacted else {}
    archived = archive.add(_as_archived(chat, turn, invocation), secrets, ready)
    notices = saving_notices(archived)
    if not (archive.state.is_archived or (invocation and may_command(chat))):
        notices.append(_NOT_SAVED[archive.state.private])
    stored = archived[0].turn if archived else None
    return Saved(stored, tuple(notices), is_command(chat, invocation))


def is_command(chat: Chat, invocation: Invocation | None) -> bool:
    """Whether a message is nothing but a command that counts in this chat."""
    return invocation is not None and invocation.is_whole_message and may_command(chat)


def worth_archiving(turns: list[Turn]) -> list[Turn]:
    """The turns without the commands that are never archived, and the replies to those."""
    barred = [_is_barred(catalogue.parse(turn.text)) for turn in turns]
    return [
        turn
        for place, turn in enumerate(turns)
        if not (barred[place] or (place and barred[place - 1] and turn.role == "assistant"))
    ]


def catch_up(
    database: Database, owner: Owner, chat: Chat, turns: list[Turn], missed: set[str]
) -> None:
    """Take the turns that were missed, and the new wording of any that are known.

    Of the commands among them, only remembering is still wanted this late.
    """
    with database.transaction() as connection:
        related = (chats.exists(connection, chat.owner, id) for id in (chat.id, chat.forked_from))
        if not missed and not any(related):
            return
        owners.register(connection, owner)
        archive = Archive(connection, chat)
        said = {turn.id: turn.text for turn in turns if turn.role == "user"}
        held = {
            stored.ref.turn_id: stored
            for chat_id in reversed(chats.lineage(connection, chat))
            for stored in turn_store.of_chat(connection, chat.owner, chat_id)
        }
        missed = missed | _copies(connection, chat, turns, held)
        # A fork's copy of a message does not bring it back into the chat where it was deleted.
        gone = {id for id, t in held.items() if t.is_deleted and t.ref.chat_id != chat.id}
        news = [t for t in turns if t.id not in gone and _is_news(t, held.get(t.id), missed)]
        back = [held[t.id] for t in news if t.id in held and held[t.id].is_deleted and t.text]
        if archive.state.is_archived:
            restore_memories(connection, chat.owner, back)
        secrets = secrets_in(said.values()) if news else {}
        # New turns go in together, since each adding goes over the chat's branches.
        waiting: list[Turn] = []
        for turn in news:
            known = held.get(turn.id)
            # An edit does not turn an automation's words into the owner's.
            here = replace(chat, origin=known.origin) if known else chat
            if turn.role == "user":
                invocation = catalogue.parse(turn.text)
                kept = _as_archived(here, turn, invocation)
            else:
                invocation, asked = None, catalogue.parse(said.get(turn.parent_id or "", ""))
                kept = [] if is_command(here, asked) else [turn]
            runs = invocation and invocation.command.plugin.runs_late and may_command(here)
            if waiting and (known or runs):
                archive.add(waiting, secrets)
                waiting = []
            if runs:
                stored = save(connection, here, turn, invocation, secrets).turn
                situation = Situation(here, turn.id, stored, now=turn.at)
                catalogue.answer(connection, situation, turn.text, invocation)
            elif known:
                archive.add(kept, secrets)
            else:
                waiting += kept
        archive.add(waiting, secrets)
        follow_quotations(connection, chat.owner, {turn.ref.chat_id for turn in back})


def add_late_trail(
    connection: Connection, chat: Chat, answer_id: str, sources: dict[str, bool]
) -> None:
    """Make the trail of an answer from a temporary chat that was saved afterwards.

    Without one, what the answer quoted could be neither hidden nor erased with its source.
    `sources` has the key of each source under the answer, and whether it was cited.
    """
    answer = turn_store.find(connection, chat.owner, [chat.id], answer_id)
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


def saving_notices(archived: list[Archived]) -> list[str]:
    kinds = tuple(dict.fromkeys(kind for entry in archived for kind in entry.redacted))
    erased = any(entry.held_erased for entry in archived)
    return redaction_notices(kinds) + (["Saved without words that you erased"] if erased else [])


def redaction_notices(kinds: tuple[str, ...]) -> list[str]:
    return [f"Redacted before saving: {', '.join(kinds)}"] if kinds else []


def _is_barred(invocation: Invocation | None) -> bool:
    return invocation is not None and not invocation.command.is_archived


def _as_archived(chat: Chat, turn: Turn, invocation: Invocation | None) -> list[Turn]:
    """The owner's message without a clicked offer's label, or nothing if it is barred."""
    if _is_barred(invocation):
        return []
    text = invocation.text if invocation else turn.text
    return [replace(turn, text=text, is_command=is_command(chat, invocation))]


def _copies(
    connection: Connection, chat: Chat, turns: list[Turn], held: dict[str, Stored]
) -> set[str]:
    """The answers made with "Save As Copy": each stands beside a known one of the same model.

    One that has a trail was written by the model, and left out because the chat was private.
    """
    answers = [turn for turn in turns if turn.role == "assistant" and turn.parent_id in held]
    known = {(turn.parent_id, turn.model) for turn in answers if turn.id in held}
    return {
        turn.id
        for turn in answers
        if turn.id not in held
        and (turn.parent_id, turn.model) in known
        and not any(
            trails.of_answer(connection, Chat(chat.owner, id), turn.id)
            for id in chats.lineage(connection, chat)
        )
    }


def _is_news(turn: Turn, known: Stored | None, missed: set[str]) -> bool:
    """Whether a turn is missing or edited. One that is too long would block its chat for ever."""
    is_changed = known is not None and not is_redaction_of(known.text, turn.text)
    return (turn.id in missed or is_changed) and not limits.is_too_long(turn.text)


def _items(connection: Connection, owner: str, key: SourceKey, answer: Stored) -> Iterator[Item]:
    for chat_id, id in key.places:
        if key.type == "reference":
            yield Item("reference", id, "", answer.at)
        elif key.type == "memory":
            for memory in memories.versions(connection, owner, id)[key.version - 1 : key.version]:
                text = _passage(memory.text, key.start)
                yield Item("memory", id, text, memory.said_at, key.version, key.start)
        elif (turn := turn_store.find(connection, owner, [chat_id], id)) and not turn.is_deleted:
            yield turn.item(key.start, _passage(turn.text, key.start))


def _passage(text: str, start: int) -> str:
    return "".join(part for _, part in passages(text[start:])[:1])
