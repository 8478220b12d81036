"""Archives what the owner said, and runs the command in it."""

from dataclasses import dataclass, replace

from oogway.chat import outcomes
from oogway.chat.commands import catalogue
from oogway.chat.commands.command import Invocation, Outcome, Situation, may_command
from oogway.domain import limits
from oogway.domain.archive import Chat, Owner, Turn
from oogway.language.secrets import Known, is_redaction_of, secrets_in
from oogway.review.chats import restore_memories
from oogway.store import chats, owners, trails
from oogway.store import turns as turn_store
from oogway.store.database import Connection, Database
from oogway.store.index import follow_quotations
from oogway.writeback.archive import Archive, Archived

_NOT_SAVED = {
    True: "Private chat: nothing is saved",
    False: "This chat was erased: nothing is saved from it",
}
_TOO_LONG = (
    f"This message was not saved: it is over the limit of {limits.megabytes(limits.MESSAGE_BYTES)}."
    " Send it in parts, or run oogway reference add PATH"
)


@dataclass(frozen=True)
class Heard:
    command: Invocation | None
    outcome: Outcome | None
    notices: tuple[str, ...] = ()
    # False in a private or an erased chat, and where nothing may be written.
    is_archived: bool = False


def redaction_notices(kinds: tuple[str, ...]) -> list[str]:
    return [f"Redacted before saving: {', '.join(kinds)}"] if kinds else []


def command_in(chat: Chat, text: str) -> Invocation | None:
    """An automation speaks in the owner's place, but not with the owner's authority."""
    return catalogue.parse(text) if may_command(chat) else None


def saving_notices(archived: list[Archived]) -> list[str]:
    kinds = tuple(dict.fromkeys(kind for entry in archived for kind in entry.redacted))
    erased = any(entry.held_erased for entry in archived)
    return redaction_notices(kinds) + (["Saved without words that you erased"] if erased else [])


def is_never_archived(text: str) -> bool:
    """Whether it is a command such as `/erase`, which repeats the very thing that should go."""
    found = catalogue.parse(text)
    return found is not None and not found.command.is_archived


def worth_archiving(turns: list[Turn]) -> list[Turn]:
    """Without those commands, and without the replies that directly follow them."""
    barred = [is_never_archived(turn.text) for turn in turns]
    return [
        turn
        for place, turn in enumerate(turns)
        if not (barred[place] or (place and barred[place - 1] and turn.role == "assistant"))
    ]


def hear(connection: Connection, turn: Turn, situation: Situation, secrets: Known) -> Heard:
    chat, command = situation.chat, command_in(situation.chat, turn.text)
    notices: list[str] = []
    if situation.message_id:
        archive = Archive(connection, chat)
        if limits.is_too_long(turn.text):
            return Heard(None, Outcome("", _TOO_LONG))
        archived = (
            [] if is_never_archived(turn.text) else archive.add([_marked(chat, turn)], secrets)
        )
        notices += saving_notices(archived)
        if not (archive.state.is_archived or command):
            notices.append(_NOT_SAVED[archive.state.private])
        for entry in archived:
            situation = replace(situation, turn=entry.turn)
    if situation.turn and may_command(chat):
        outcomes.hear_objection(connection, situation, situation.turn)
    outcome = catalogue.answer(connection, situation, turn.text, command)
    return Heard(command, outcome, tuple(notices), situation.turn is not None)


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
            remembers = turn.role == "user" and _asks_to_remember(here, turn.text)
            if waiting and (known or remembers):
                archive.add(waiting, secrets)
                waiting = []
            if remembers:
                hear(connection, turn, Situation(here, turn.id, now=turn.at), secrets)
            elif known:
                archive.add(_to_keep(here, turn, said), secrets)
            else:
                waiting += _to_keep(here, turn, said)
        archive.add(waiting, secrets)
        follow_quotations(connection, chat.owner, {turn.ref.chat_id for turn in back})


def _copies(
    connection: Connection, chat: Chat, turns: list[Turn], held: dict[str, turn_store.Stored]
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


def _to_keep(chat: Chat, turn: Turn, said: dict[str, str]) -> list[Turn]:
    if turn.role == "user":
        return [] if is_never_archived(turn.text) else [_marked(chat, turn)]
    return [] if is_command(chat, said.get(turn.parent_id or "", "")) else [turn]


def _is_news(turn: Turn, known: turn_store.Stored | None, missed: set[str]) -> bool:
    """Refusing one that is too long would hold up the rest of its chat for ever."""
    is_changed = known is not None and not is_redaction_of(known.text, turn.text)
    return (turn.id in missed or is_changed) and not limits.is_too_long(turn.text)


def is_command(chat: Chat, text: str) -> bool:
    command = command_in(chat, text)
    return command is not None and command.is_whole_message


def _marked(chat: Chat, turn: Turn) -> Turn:
    found = catalogue.parse(turn.text)
    text = found.text if found else turn.text
    return replace(turn, text=text, is_command=is_command(chat, text))


def _asks_to_remember(chat: Chat, text: str) -> bool:
    command = command_in(chat, text)
    return command is not None and command.command.plugin.runs_late
