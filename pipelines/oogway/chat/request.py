"""What goes into each half of a turn, and what comes out of it."""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from oogway.context.messages import ChatMessage, text_of
from oogway.domain.archive import Chat, Owner, Turn
from oogway.domain.items import Item, Routing, Scored, Source
from oogway.language.secrets import Known, Redacted, redact, secrets_in


@dataclass(frozen=True)
class Request:
    """A caller's request for a prompt: the chat so far, its new message, and its settings."""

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
    # A probe is also asked without memory, and with memory as it once stood.
    recalls: bool = True
    as_of: datetime | None = None
    # To the owner's observatory, for a caller that may be given one.
    sky_link: str | None = None

    @property
    def is_in_a_chat(self) -> bool:
        """False for a script's look-up, which is not archived and runs no command."""
        return bool(self.turn.id or self.temporary)

    @cached_property
    def redacted(self) -> Redacted:
        """The new message without its secrets."""
        return redact(self.turn.text, self.secrets)

    @cached_property
    def secrets(self) -> Known:
        """Those that the owner has typed anywhere in the chat."""
        typed = [text_of(message) for message in self.messages if message["role"] == "user"]
        return secrets_in(dict.fromkeys([*typed, self.turn.text]))


@dataclass(frozen=True)
class Context:
    """The prompt for the model, with what the owner is shown and what its trail records."""

    messages: list[ChatMessage]
    window: int
    notices: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)
    # A command's reply, which needs no model.
    reply: str | None = None
    chosen_model: str | None = None
    # What opens the system message and the last user message, for a caller that takes them out.
    opening: str | None = None
    notes: str = ""
    portrait: list[Item] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    # How each source ranked, in the same order.
    scores: list[Scored] = field(default_factory=list)
    identity_version: int | None = None
    reference_on: bool = False
    by_words_only: bool = False
    routing: Routing | None = None
    embed_ms: float = 0.0
    trail_id: str | None = None


@dataclass(frozen=True)
class Exchange:
    """A model's answer to one message, as the caller reports it."""

    chat: Chat
    user_message_id: str
    answer: Turn
    trail_id: str | None
    # The question as it was typed, for its secrets, should another service have made the prompt.
    user_text: str
    # None means: as when the prompt was made.
    shown: list[str] | None


@dataclass(frozen=True)
class Settled:
    """An answer with its final citation markers, and the sources that they point at."""

    text: str
    sources: list[Source]
    notices: list[str]
