"""Who calls a verb, and the form of what they pass to it."""

from dataclasses import dataclass
from datetime import tzinfo
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, model_validator

from oogway.chat.runtime import Runtime
from oogway.domain.access import Grant
from oogway.domain.archive import Chat
from oogway.domain.errors import ForbiddenError
from oogway.language.text import storable
from oogway.review.decisions import Decision
from oogway.store import chats, owners
from oogway.store.database import Connection
from oogway.store.search import Within

_LONGEST = 1000


@dataclass(frozen=True)
class Caller:
    """None of this comes from the model."""

    runtime: Runtime
    owner: str
    grant: Grant
    process: Literal["tool", "mcp"]
    model: str | None = None
    chat_id: str | None = None
    # The message that is being answered, which a search would otherwise find first.
    message_id: str | None = None
    temporary: bool = False
    known_zone: tzinfo | None = None

    @property
    def within(self) -> Within:
        asked = [self.message_id] if self.message_id else []
        return Within(self.owner, chat_id=self.chat_id, except_turns=asked)

    def zone(self, connection: Connection) -> tzinfo:
        return self.known_zone or owners.zone(connection, self.owner)

    def decision(self, connection: Connection) -> Decision:
        """Every write starts here, so that none comes from a chat that keeps nothing."""
        decision = Decision(connection, self.owner, self.process, "model")
        if self.temporary or self._is_private(connection):
            raise ForbiddenError(
                f"Nothing was written, because this chat is "
                f"{'temporary' if self.temporary else 'private'}. Go on without saving."
            )
        return decision

    def _is_private(self, connection: Connection) -> bool:
        if self.chat_id is None:
            return False
        lineage = chats.lineage(connection, Chat(self.owner, self.chat_id))
        return not chats.state(connection, self.owner, lineage).is_archived


class Arguments(BaseModel):
    """A subclass's docstring and field descriptions are what the model reads of its verb."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        # Small models fill in every argument, and leave empty those that they do not need.
        return {k: v for k, v in given.items() if v is not None and str(v).strip()}


def _as_text(value: Any) -> Any:
    return storable(str(value)).strip() if isinstance(value, str | int | float) else value


Words = Annotated[str, StringConstraints(max_length=_LONGEST), BeforeValidator(_as_text)]
