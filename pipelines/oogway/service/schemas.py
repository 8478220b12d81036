"""What the service takes and gives: the protocol's number, checked values, and shared bodies.

The names of fields are a contract: add freely, rename nothing.
"""

import re
from datetime import UTC, datetime, tzinfo
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from fastapi import Header, Path, Query
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StringConstraints
from pydantic_core import PydanticCustomError

from oogway.context import provenance
from oogway.context.messages import text_of, with_text
from oogway.context.window import ends_of
from oogway.domain import limits
from oogway.domain.archive import UNDATED, Chat, ImportedFrom, Origin, Owner, Role, Turn, if_dated
from oogway.domain.items import Flag, Item, ItemType, Source, Stage
from oogway.domain.memory import Evidence, Kind, StartingStatus, Status
from oogway.language.text import storable

_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
# The type of a fault that is a limit's.
TOO_LARGE = "too_large"
# Plugin and service each send their number, and the newer one tells the owner. Raise it, here and
# in functions/src/client.py, when one side needs a change in the other.
PROTOCOL = 3
HEADER = ("Oogway-Protocol", str(PROTOCOL))
OLD_PLUGIN = (
    "The plugin is older than Oogway's service. Run `oogway install` again, or restart `oogway up`."
)
CallersProtocol = Annotated[int | None, Header(alias=HEADER[0], include_in_schema=False)]


def misfit(protocol: int | None) -> list[str]:
    """The notice for a plugin that is too old. A script sends no number, and gets none."""
    return [OLD_PLUGIN] if protocol is not None and protocol < PROTOCOL else []


def _clean(value: Any) -> Any:
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, list):
        return [_clean(entry) for entry in value]
    if isinstance(value, dict):
        return {storable(key): _clean(entry) for key, entry in value.items()}
    return value


def _not_too_long(text: str) -> str:
    if limits.is_too_long(text):
        raise PydanticCustomError(
            TOO_LARGE,
            "is over the limit of {limit} for a message, so nothing was saved. Send it in parts, "
            "or add it as a document with `oogway reference add`",
            {"limit": limits.megabytes(limits.MESSAGE_BYTES)},
        )
    return text


def _few_enough(turns: Any) -> Any:
    if isinstance(turns, list) and len(turns) > limits.TURNS_A_REQUEST:
        raise PydanticCustomError(
            TOO_LARGE,
            "are over the limit of {limit} for a request, so nothing was saved. Send them in parts",
            {"limit": f"{limits.TURNS_A_REQUEST:,}"},
        )
    return turns


def _clipped(text: str) -> str:
    """Shortens a text past the limit so that it stays past it, but costs no more to handle."""
    return ends_of(text, limits.MESSAGE_BYTES // 2)


def _with_clipped_text(message: dict[str, Any]) -> dict[str, Any]:
    text = text_of(message)
    return with_text(message, _clipped(text)) if len(text) > limits.MESSAGE_BYTES else message


def _printable(value: Any) -> Any:
    # Cleaning an id could make two different ones equal.
    if isinstance(value, str) and (value.isspace() or re.search("[\0-\x1f\ud800-\udfff]", value)):
        raise ValueError("must not be blank or hold control characters")
    return value


def _aware(at: datetime) -> datetime:
    if not 1000 <= at.year <= 9000:
        raise ValueError("must lie between the years 1000 and 9000")
    return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("must be a time zone such as Europe/Berlin") from None
    return name


def _message(message: dict[str, Any]) -> dict[str, Any]:
    if message.get("role") not in _ROLES:
        raise ValueError(f"role must be one of {', '.join(_ROLES)}")
    content = message.get("content")
    has_parts = isinstance(content, list) and all(isinstance(part, dict) for part in content)
    if not (has_parts or isinstance(content, str | None)):
        raise ValueError("content must be text or a list of parts")
    if not isinstance(message.get("images") or [], list):
        raise ValueError("images must be a list")
    return _with_clipped_text(message)


def _has_a_question(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if not any(message["role"] == "user" for message in messages):
        raise ValueError("must hold a message with the role user")
    return messages


Id = Annotated[str, StringConstraints(min_length=1, max_length=200), BeforeValidator(_printable)]
InPath = Annotated[Id, Path()]
OwnerInQuery = Annotated[Id, Query()]
Text = Annotated[str, BeforeValidator(_clean), AfterValidator(_not_too_long)]
# For a chat, which must go on although one of its messages is too long to be saved.
ChatText = Annotated[str, BeforeValidator(_clean), AfterValidator(_clipped)]
Name = Annotated[str, StringConstraints(max_length=300), BeforeValidator(_clean)]
Time = Annotated[datetime, AfterValidator(_aware), Field(description="Without an offset, UTC.")]
SaidAt = Annotated[Time | None, BeforeValidator(if_dated), Field(description="Null if unknown.")]
Zone = Annotated[str, AfterValidator(_known_zone)]
Message = Annotated[dict[str, Any], BeforeValidator(_clean), AfterValidator(_message)]
Messages = Annotated[list[Message], AfterValidator(_has_a_question)]


class HealthOut(BaseModel):
    service: str = "oogway"
    version: str


class Pending(BaseModel):
    embed: int
    read: int
    distil: int
    cue: int


class StatusOut(BaseModel):
    pending: Pending
    problems: list[str]
    failed: int = Field(description="Jobs that failed, and wait to be tried again.")
    last_saved: datetime | None = Field(description="When the latest turn was stored.")


class TurnsOut(BaseModel):
    changed: int = Field(description="Turns that were new, or got a new version.")
    notices: list[str]


class ItemOut(BaseModel):
    type: ItemType
    # Not an Id: an attached library's key may be any text.
    id: Text
    chat_id: Id | None = None
    text: Text
    at: SaidAt
    status: Status | None = None
    role: Role | None = None
    speaker: Text | None = None
    origin: Origin | None = None
    on_branch: bool = True
    version: int = 1
    start: int = Field(0, description="Where the passage starts in the whole text.")
    path: Text | None = None
    heading: Text | None = None
    page: int | None = None
    line: int | None = None
    collection: Text | None = None
    library: Text | None = None
    chunk: Text | None = None
    imported_from: ImportedFrom | None = None
    chat_title: Text | None = None
    flag: Flag | None = None
    confirmed: bool = False
    suggested_by: Literal["assistant"] | None = None

    def item(self) -> Item:
        fields = self.model_dump(include=set(ItemOut.model_fields) - {"at"})
        return Item(at=self.at or UNDATED, **fields)


class PortraitOut(BaseModel):
    items: list[ItemOut] = Field(description="The most important first.")


class SearchOut(BaseModel):
    items: list[ItemOut]
    notices: list[str]


class SourceOut(ItemOut):
    marker: int = Field(description="The n of the source's [n].")
    cited: bool = Field(False, description="The answer has its marker, or draws on its words.")
    key: Text = Field("", description="Its id among the sources of the answer.")
    title: Text = ""
    markdown: Text = ""

    @classmethod
    def of(cls, source: Source, zone: tzinfo, sky_link: str | None = None) -> Self:
        shown = vars(provenance.card(source, zone, sky_link)) | {"key": source.item.key}
        return cls(**vars(source.item), marker=source.marker, cited=source.cited, **shown)


class Timings(BaseModel):
    embed_ms: float
    total_ms: float


class ContextOut(BaseModel):
    messages: list[dict[str, Any]]
    sources: list[SourceOut]
    notices: list[str]
    trail_id: str | None
    timings: Timings
    num_ctx: int = Field(description="The window that the messages were fitted to.")
    injected: list[str] = Field(description="The texts that were put into the messages.")
    portrait: list[ItemOut] = Field(description="The lines of the portrait in the messages.")
    notes: str = Field(description="What was put before the last user message.")
    holds_memory: bool = Field(description="Whether anything of the owner's was put in.")
    reply: str | None = Field(description="The answer to a command. No model is needed.")
    offers: list[str] = Field(description="Messages to offer the owner for one click.")
    chosen_model: str | None = Field(description="What /model chose; the caller keeps it.")


class AnswerOut(BaseModel):
    text: str
    sources: list[SourceOut]
    notices: list[str] = []


class MemoryOut(BaseModel):
    id: str
    text: str
    kind: Kind
    status: Status
    at: datetime = Field(description="Since when this version is believed.")
    number: int = Field(description="What the owner calls it, as in /forget #12.")
    confidence: float
    importance: float
    topics: list[str]
    valid_from: datetime | None
    valid_to: datetime | None
    suggested_by: str | None
    superseded_by: str | None
    stage: Stage = Field(description="Hidden until an answer is first given it.")


class CreatedOut(MemoryOut):
    decision_id: str
    notices: list[str]


class MemoriesOut(BaseModel):
    items: list[MemoryOut]


class VersionOut(BaseModel):
    number: int
    text: str
    at: datetime
    reason: str
    action: str
    status: Status
    said_at: SaidAt
    valid_from: datetime | None
    valid_to: datetime | None


class EvidenceOut(BaseModel):
    chat_id: str
    turn_id: str
    version: int
    start: int
    end: int
    text: str
    said_at: SaidAt

    @classmethod
    def of(cls, span: Evidence) -> Self:
        return cls(
            **vars(span.turn), start=span.start, end=span.end, text=span.text, said_at=span.said_at
        )


class MemoryHistoryOut(MemoryOut):
    versions: list[VersionOut]
    evidence: list[EvidenceOut]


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
    turns: Annotated[list[TurnIn], BeforeValidator(_few_enough)]


class LateTurnIn(TurnIn):
    text: ChatText = Field(description="If it is too long, the turn is passed over.")


class CatchUpIn(InChat):
    turns: Annotated[list[LateTurnIn], BeforeValidator(_few_enough)]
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
    portrait: list[ItemOut] = Field([], description="Likewise. Those that were used are listed.")
    user_text: ChatText = Field(
        "", description="The question, whose words show no use of a source."
    )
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
