"""Archives what the owner said, and runs the command in it."""

from dataclasses import dataclass, replace

from oogway.chat import actions, commands
from oogway.chat.actions import Outcome, Situation
from oogway.chat.commands import Command
from oogway.domain.archive import Chat, Owner, Turn
from oogway.store import chats, owners
from oogway.store.database import Connection, Database
from oogway.writeback.archive import Archive


@dataclass(frozen=True)
class Heard:
    command: Command | None
    outcome: Outcome | None
    redacted: tuple[str, ...] = ()


def redaction_notices(kinds: tuple[str, ...]) -> list[str]:
    return [f"Redacted before saving: {', '.join(kinds)}"] if kinds else []


def command_in(chat: Chat, text: str) -> Command | None:
    """An automation speaks in the owner's place, but not with the owner's authority."""
    return commands.parse(text) if chat.origin in ("browser", "api") else None


def is_never_archived(text: str) -> bool:
    """An `/erase` message repeats the very thing that should go."""
    command = commands.parse(text)
    return command is not None and command.name == "erase"


def hear(connection: Connection, turn: Turn, situation: Situation, *, writes: bool) -> Heard:
    chat, command = situation.chat, command_in(situation.chat, turn.text)
    redacted: tuple[str, ...] = ()
    if writes:
        archive = Archive(connection, chat)
        for entry in [] if is_never_archived(turn.text) else archive.add([_marked(chat, turn)]):
            situation, redacted = replace(situation, turn=entry.turn), entry.redacted
            # Read again, so that the evidence's span points into the text as it is stored.
            command = command and command_in(chat, entry.turn.text)
    outcome = actions.run(connection, command, situation) if command else None
    return Heard(command, outcome, redacted)


def catch_up(
    database: Database, owner: Owner, chat: Chat, turns: list[Turn], missed: set[str]
) -> None:
    """Take the turns that were missed, and the new wording of any that are known.

    Of the commands among the missed, only remembering is still wanted this late.
    """
    with database.transaction() as connection:
        related = (chats.exists(connection, chat.owner, id) for id in (chat.id, chat.forked_from))
        if not missed and not any(related):
            return
        owners.register(connection, owner)
        archive = Archive(connection, chat)
        said = {turn.id: turn.text for turn in turns if turn.role == "user"}
        for turn in turns:
            question = said.get(turn.parent_id or "", "")
            if turn.id not in missed:
                known = archive.find(turn.id)
                if not known or known.text == turn.text:
                    continue
            if turn.role != "user":
                if not is_command(chat, question):
                    archive.add([turn], answering=question)
            elif turn.id in missed and _asks_to_remember(chat, turn.text):
                hear(connection, turn, Situation(chat, None), writes=True)
            elif not is_never_archived(turn.text):
                archive.add([_marked(chat, turn)])


def is_command(chat: Chat, text: str) -> bool:
    command = command_in(chat, text)
    return command is not None and command.is_whole_message


def _marked(chat: Chat, turn: Turn) -> Turn:
    return replace(turn, is_command=is_command(chat, turn.text))


def _asks_to_remember(chat: Chat, text: str) -> bool:
    command = command_in(chat, text)
    return command is not None and command.name == "remember"
