"""The bodies of responses. Their names are a contract: add freely, rename nothing."""

from datetime import datetime, tzinfo
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from oogway.context import provenance
from oogway.domain.archive import UNDATED, ImportedFrom, Origin, Role
from oogway.domain.items import Flag, Item, ItemType, Source, Stage
from oogway.domain.memory import Evidence, Kind, Status
from oogway.service.fields import Id, SaidAt, Text


class HealthOut(BaseModel):
    service: str = "oogway"
    version: str


class Pending(BaseModel):
    embed: int
    distil: int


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


class SearchOut(BaseModel):
    items: list[ItemOut]
    notices: list[str]


class SourceOut(ItemOut):
    marker: int = Field(description="The n of the source's [n].")
    cited: bool = False
    key: Text = Field("", description="Its id among the sources of the answer.")
    title: Text = ""
    markdown: Text = ""

    @classmethod
    def of(cls, source: Source, zone: tzinfo, sky_link: str | None = None) -> Self:
        shown = vars(provenance.card(source, zone, sky_link)) | {"key": source.item.key}
        return cls(**vars(source.item), marker=source.marker, cited=source.cited, **shown)

    def source(self) -> Source:
        fields = self.model_dump(include=set(ItemOut.model_fields) - {"at"})
        return Source(Item(at=self.at or UNDATED, **fields), self.marker)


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
