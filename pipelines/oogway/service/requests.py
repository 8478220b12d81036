"""The bodies of requests. Their names are a contract: add freely, rename nothing."""

from datetime import UTC, datetime, tzinfo
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, Field

from oogway.domain import limits
from oogway.domain.archive import Chat, Origin, Owner, Role, Turn
from oogway.domain.memory import Kind, StartingStatus
from oogway.service.fields import ChatText, Id, Messages, Name, Text, Time, Zone, few_enough
from oogway.service.responses import SourceOut


class Zoned(BaseModel):
    timezone: Zone | None = Field(None, description="For dates shown to the owner. Default: UTC.")

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.timezone) if self.timezone else UTC


class Shown(Zoned):
    signs_in: bool = Field(
        False, description="Links lead through Open WebUI, which signs a browser in."
    )


class InChat(BaseModel):
    owner: Id
    chat_id: Id
    owner_email: Name | None = None
    owner_name: Name | None = None
    origin: Origin | None = Field(None, description="Default: api. An automation runs no command.")
    forked_from: Id | None = Field(None, description="The chat that this one was copied from.")

    @property
    def account(self) -> Owner:
        return Owner(self.owner, self.owner_email, self.owner_name)

    @property
    def chat(self) -> Chat:
        return Chat(self.owner, self.chat_id, self.origin or "api", self.forked_from)


class TurnIn(BaseModel):
    id: Id
    role: Role
    text: Text
    at: Time | None = None
    speaker: Name | None = None
    parent_id: Id | None = Field(None, description="Left out: the turn before. Null: none.")
    model: Name | None = None
    finished: bool = True

    def turn(self, now: datetime) -> Turn:
        return Turn(
            **self.model_dump(exclude={"at"}),
            at=self.at or now,
            follows_previous="parent_id" not in self.model_fields_set,
        )


class TurnsIn(InChat):
    turns: Annotated[list[TurnIn], BeforeValidator(few_enough)]


class LateTurnIn(TurnIn):
    text: ChatText = Field(description="If it is too long, the turn is passed over.")


class CatchUpIn(InChat):
    turns: Annotated[list[LateTurnIn], BeforeValidator(few_enough)]
    missed: list[Id] = Field([], description="The turns to add. Others are only updated, if known.")


class SearchIn(BaseModel):
    owner: Id
    query: Text
    limit: int | None = Field(None, ge=1, le=1000, description="Default: 10.")
    as_of: Time | None = Field(None, description="As it was believed then.")
    now: Time | None = Field(None, description="What “yesterday” is read against.")
    timezone: Zone | None = Field(None, description="Default: where the owner last chatted from.")


class ContextIn(InChat, Shown):
    messages: Messages
    user_message_id: Id | None = Field(None, description="Without it, nothing is written.")
    parent_id: Id | None = Field(None, description="Left out: the chat's last turn. Null: none.")
    answer_id: Id | None = None
    user_text: ChatText | None = Field(
        None, description="The owner's own words, if the last user message wraps or replaces them."
    )
    reference: bool | None = None
    hold_reference: bool | None = Field(
        None, description="As `/reference on` or `off`: for the rest of the chat, and its forks."
    )
    temporary: bool = Field(False, description="Write nothing, but answer commands.")
    shared: bool = Field(False, description="Others can read this chat, so supply nothing.")
    model: Name | None = None
    model_is_local: bool | None = Field(None, description="Default: ask Ollama.")
    allow_cloud: bool = False
    models: list[Name] | None = Field(None, description="What /model may choose from.")
    num_ctx: int | None = Field(None, ge=64, le=limits.WINDOW_TOKENS)
    reserved_tokens: int = Field(0, ge=0, description="For what is added later, such as tools.")
    options: dict[str, Any] | None = Field(None, description="Ollama's, as the chat sends them.")
    tools: list[dict[str, Any]] | None = Field(None, description="As the chat sends them.")
    shown: list[Text] = Field([], description="Ids of the sources that already have a marker.")
    now: Time | None = None


class ExchangeIn(InChat, Shown):
    user_message_id: Id
    answer_id: Id
    text: Text
    trail_id: Id | None = None
    model: Name | None = None
    finished: bool | None = None
    user_text: ChatText = Field("", description="The question, so that its secrets are found too.")
    shown: list[Text] | None = Field(None, description="Default: as given to /v1/context.")


class CitationsIn(Shown):
    owner: Id | None = Field(None, description="With it, each source links to the observatory.")
    chat_id: Id | None = Field(None, description="With `owner`: this chat's answer has ended.")
    text: Text
    sources: list[SourceOut] = Field(description="As /v1/context gave them.")
    shown: list[Text] = []


class MemoryIn(BaseModel):
    owner: Id
    text: Text
    kind: Kind | None = None
    status: StartingStatus | None = None


class OwnerIn(BaseModel):
    owner: Id


class ReasonIn(OwnerIn):
    reason: Text = Field("", description="Kept in the history.")


class RevisionIn(ReasonIn):
    text: Text
    was_true: bool = Field(False, description="The old words were true until now, not mistaken.")
    valid_from: Time | None = Field(None, description="Since when the new words are true.")
    valid_to: Time | None = None
