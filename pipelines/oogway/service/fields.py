"""The kinds of value that requests carry, each checked and made safe on the way in."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from fastapi import Path, Query
from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints
from pydantic_core import PydanticCustomError

from oogway.context.messages import text_of, with_text
from oogway.context.window import ends_of
from oogway.domain import limits
from oogway.domain.archive import if_dated
from oogway.language.text import storable

_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
# The type of a fault that is a limit's.
TOO_LARGE = "too_large"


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


def few_enough(turns: Any) -> Any:
    if isinstance(turns, list) and len(turns) > limits.TURNS_A_REQUEST:
        raise PydanticCustomError(
            TOO_LARGE,
            "are over the limit of {limit} for a request, so nothing was saved. Send them in parts",
            {"limit": f"{limits.TURNS_A_REQUEST:,}"},
        )
    return turns


def _clipped(text: str) -> str:
    """What is past the limit stays past it, but costs no more than what is just within."""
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
