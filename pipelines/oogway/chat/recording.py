"""Archives what the owner said, and runs the command in it."""

from dataclasses import dataclass, replace

from oogway.chat import actions, commands, remembering
from oogway.chat.actions import Outcome, Situation
from oogway.chat.commands import Command
from oogway.domain.archive import Chat, Owner, Turn
from oogway.domain.redaction import Known, is_redaction_of, secrets_in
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


def hear(
    connection: Connection, turn: Turn, situation: Situation, secrets: Known, *, writes: bool
) -> Heard:
    chat, command = situation.chat, command_in(situation.chat, turn.text)
    redacted: tuple[str, ...] = ()
    if writes and not is_never_archived(turn.text):
        for entry in Archive(connection, chat).add([_marked(chat, turn)], secrets):
            situation, redacted = replace(situation, turn=entry.turn), entry.redacted
            # Read again, so that the evidence's span points into the text as it is stored.
            command = command and command_in(chat, entry.turn.text)
    if command:
        return Heard(command, actions.run(connection, command, situation), redacted)
    return Heard(None, actions.UNCLEAR if remembering.seems_to_ask(turn.text) else None, redacted)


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
        secrets = secrets_in(said.values())
        for turn in turns:
            known = archive.find(turn.id)
            if turn.id not in missed and (not known or is_redaction_of(known.text, turn.text)):
                continue
            # An edit does not turn an automation's words into the owner's.
            here = replace(chat, origin=known.origin) if known else chat
            if turn.role != "user":
                if not is_command(chat, said.get(turn.parent_id or "", "")):
                    archive.add([turn], secrets)
            elif _asks_to_remember(here, turn.text):
                hear(connection, turn, Situation(here, None), secrets, writes=True)
            elif not is_never_archived(turn.text):
                archive.add([_marked(here, turn)], secrets)


def is_command(chat: Chat, text: str) -> bool:
    command = command_in(chat, text)
    return command is not None and command.is_whole_message


def _marked(chat: Chat, turn: Turn) -> Turn:
    return replace(turn, is_command=is_command(chat, turn.text))


def _asks_to_remember(chat: Chat, text: str) -> bool:
    command = command_in(chat, text)
    return command is not None and command.name == "remember"
