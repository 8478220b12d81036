"""Chats and their turns."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

# Words of an unknown speaker are recalled, but are never evidence of what the owner believes.
Role = Literal["user", "assistant", "system", "tool", "unknown"]
Origin = Literal["browser", "api", "automation", "import"]
ImportedFrom = Literal["chatgpt", "claude", "webui", "webui-memory", "transcript", "note"]

# Stands for a time that is not known. It sorts before every real one, and is never shown.
UNDATED = datetime(900, 1, 1, tzinfo=UTC)


def if_dated(at: datetime) -> datetime | None:
    return None if at == UNDATED else at


@dataclass(frozen=True)
class Owner:
    """A person whose memory is kept, with the names that Open WebUI knows them by."""

    id: str
    email: str | None = None
    name: str | None = None


@dataclass(frozen=True)
class Chat:
    """A conversation of one owner."""

    owner: str
    id: str
    origin: Origin = "api"
    forked_from: str | None = None


@dataclass(frozen=True)
class ChatState:
    """What decides whether a chat is saved and recalled."""

    private: bool = False
    # `deleted` in Open WebUI; `kept` in recall by the owner although it was; `erased` for good.
    presence: Literal["present", "deleted", "kept", "erased"] = "present"

    @property
    def is_archived(self) -> bool:
        return not self.private and self.presence != "erased"


@dataclass(frozen=True)
class Turn:
    """One message of a chat, as it is handed in to be saved."""

    id: str
    role: Role
    text: str
    at: datetime
    parent_id: str | None = None
    # Set when the caller named no parent, as opposed to naming none.
    follows_previous: bool = False
    speaker: str | None = None
    model: str | None = None
    finished: bool = True
    # A command is kept as evidence of what the owner asked for, but is never recalled.
    is_command: bool = False


@dataclass(frozen=True)
class TurnVersion:
    """The name of one wording of one turn."""

    chat_id: str
    turn_id: str
    version: int
