"""The declaration of a chat command, and the types that its handler takes and returns."""

import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from typing import Literal

from oogway.domain.archive import Chat, TurnVersion
from oogway.language.memory_requests import Statement
from oogway.review.decisions import Decision, id_for
from oogway.store.database import Connection
from oogway.store.ledger import Process
from oogway.store.turns import Stored

# In a command that is offered for a click, what follows this only says what it is about.
LABEL = " · "

ImportSkips = Literal["reply", "exchange", "chat"]

SLASH = re.compile(r"\s*/([A-Za-z]{3,12})(?:[:\s]\s*|\Z)")
_NUMBERED = re.compile(r"\s*/[a-z]+ (?:memory )?#?\d+\b")


@dataclass(frozen=True)
class Outcome:
    """What came of a command: its reply, and what to show with it."""

    # Markdown.
    reply: str
    notice: str | None = None
    # Commands that the owner may want next, to be offered for one click.
    offers: tuple[str, ...] = ()
    chosen_model: str | None = None
    remembered: bool = False
    # The reply is a question or a refusal, and nothing was changed.
    declined: bool = False


def declined(reply: str, *offers: str) -> Outcome:
    return Outcome(reply, offers=offers, declined=True)


@dataclass(frozen=True)
class Situation:
    """Where a command is given: a chat, or the terminal, for which the chat has no id."""

    chat: Chat
    # Empty where nothing may be written.
    message_id: str = ""
    # The archived message. A private chat has none.
    turn: Stored | None = None
    # Where the command's argument starts in it.
    argument_start: int = 0
    process: Process = "chat"
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    zone: tzinfo = UTC
    # Why no memory may be shown here, if so.
    withheld: str | None = None
    previous_message: str = ""
    previous_answer: str = ""
    model: str = ""
    # The models that the caller can switch to; None if it cannot switch.
    models: list[str] | None = None
    # Whether the Reference switch is on.
    switch_on: bool = False
    # The link to the owner's observatory.
    sky_link: str | None = None
    # What is wrong with the service's parts.
    problems: Callable[[], list[str]] = list

    @property
    def owner(self) -> str:
        return self.chat.owner

    @property
    def decision_id(self) -> str:
        """The same for every run of one message, so that a regenerated answer decides once."""
        if not self.message_id:
            return str(uuid.uuid4())
        return id_for(self.turn.ref if self.turn else TurnVersion(self.chat.id, self.message_id, 0))

    def decide(self, connection: Connection) -> Decision:
        return Decision(connection, self.owner, self.process, id=self.decision_id, at=self.now)

    def typed(self, command: str) -> str:
        """A command as it is written here."""
        return f"`/{command}`" if self.process == "chat" else f"`oogway {command.replace('#', '')}`"


def always(_: str) -> bool:
    return True


def never(_: str) -> bool:
    return False


@dataclass(frozen=True)
class PluginPolicy:
    """What the plugin must know of a command, also while the service is down.

    functions/build.py copies this class, and every policy but the default, into the plugin.
    """

    # Its reply may quote memory, and so is kept from cloud models.
    shows_memory: bool = True
    # If the service missed it, it is run when the service is back.
    runs_late: bool = False
    # It may take minutes.
    is_slow: bool = False
    # What the plugin replies while the service is down. A model would claim to have obeyed.
    when_down: str | None = None
    # It makes the chat private, unless its argument matches this pattern.
    private_unless: str | None = None
    # It erases if its argument matches this pattern, and the plugin then erases Open WebUI's copy.
    erases_if: str | None = None


@dataclass(frozen=True)
class Command:
    """A chat command: its name, handler, help and policy. The defaults suit one that only reads."""

    name: str
    # Called with the argument: what follows the name.
    handler: Callable[[Connection, Situation, str], Outcome]
    # What `/help` says that it does, and how it shows the argument.
    help: str
    usage: str = ""
    section: Literal["everyday", "more", "review"] = "more"
    aliases: tuple[str, ...] = ()

    # Finds the argument in a message that asks for the command without a slash.
    in_plain_words: Callable[[str], Statement | None] | None = None
    # Given a message and the end of the name in it, skips words that only lead up to the argument.
    argument_after: Callable[[str, int], int] | None = None
    # Its argument is the owner's own text, of which no part is taken for a label.
    takes_free_text: bool = False

    # These three are asked with the argument.
    # It makes a decision: only once for a message, and never from a temporary chat.
    decides: Callable[[str], bool] = never
    # The decision stores what was typed, which it must not in a private chat.
    saves_words: Callable[[str], bool] = never
    # It only shows what it would do, and runs on a snapshot without the owner's lock.
    is_preview: Callable[[str], bool] = never

    # It is refused in a shared chat, and before a cloud model.
    needs_memory: bool = True
    # False if the message may hold the very words that are to be kept out.
    is_archived: bool = True
    # What an import of Open WebUI's chats leaves out where it finds the command.
    import_skips: ImportSkips = "exchange"
    # The owner waits for proposals, so distilling goes first.
    hurries_distilling: bool = False
    # It may erase, so the observatory's charts are checked afterwards.
    purges_charts: bool = False
    plugin: PluginPolicy = PluginPolicy()

    def without_label(self, message: str) -> str:
        """The message without the label of a clicked offer, which is Oogway's own text."""
        has_label = not self.takes_free_text and _NUMBERED.match(message)
        return message.partition(LABEL)[0] if has_label else message

    def argument_in(self, message: str) -> str | None:
        """The argument, if the message is this command with its slash."""
        slash = SLASH.match(message)
        if not slash or slash[1].lower() not in (self.name, *self.aliases):
            return None
        return self.without_label(message)[slash.end() :].rstrip()


@dataclass(frozen=True)
class Invocation:
    """A command as it was found in one message."""

    command: Command
    # As it was typed, which may be an alias.
    name: str
    # The message without its label. This is what is archived.
    text: str
    argument: str
    # Where the argument starts in the message.
    start: int
    # False when the message goes on to ask for something else, which the model must answer.
    is_whole_message: bool = True

    @property
    def is_preview(self) -> bool:
        return self.command.is_preview(self.argument)


def may_command(chat: Chat) -> bool:
    """Whether commands count here. An automation has the owner's place but not their authority."""
    return chat.origin in ("browser", "api")
