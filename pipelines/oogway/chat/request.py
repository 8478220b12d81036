"""What a caller sends before a turn, and what it gets back."""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from oogway.context.messages import ChatMessage, text_of
from oogway.domain.archive import Chat, Owner, Turn
from oogway.domain.items import Routing, Source
from oogway.language.secrets import Known, secrets_in


@dataclass(frozen=True)
class Request:
    owner: Owner
    chat: Chat
    messages: list[ChatMessage]
    # The owner's own words. Their id is empty where nothing may be written.
    turn: Turn
    model: str
    zone: tzinfo
    now: datetime
    answer_id: str | None = None
    # Commands are answered although nothing is written.
    temporary: bool = False
    shared: bool = False
    reference: bool = False
    # For the rest of the chat. None leaves it as it stands.
    hold_reference: bool | None = None
    model_is_local: bool | None = None
    allow_cloud: bool = False
    models: list[str] | None = None
    num_ctx: int | None = None
    reserved_tokens: int = 0
    # What else goes to Ollama with the messages.
    options: dict[str, Any] = field(default_factory=dict)
    tools: list[dict[str, Any]] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    # Whether the message's words may be kept, as they may not in a private chat.
    keeps: bool = False
    # A probe is also asked without memory, and with memory as it once stood.
    recalls: bool = True
    as_of: datetime | None = None
    # To the owner's observatory, for a caller that may be given one.
    sky_link: str | None = None

    @cached_property
    def secrets(self) -> Known:
        typed = [text_of(message) for message in self.messages if message["role"] == "user"]
        return secrets_in(dict.fromkeys([*typed, self.turn.text]))


@dataclass
class Context:
    messages: list[ChatMessage]
    window: int
    notices: list[str] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    # What opens the system message and the last user message, for a caller that takes them out.
    opening: str | None = None
    notes: str = ""
    reply: str | None = None
    offers: list[str] = field(default_factory=list)
    chosen_model: str | None = None
    trail_id: str | None = None
    embed_ms: float = 0.0
    routing: Routing | None = None
