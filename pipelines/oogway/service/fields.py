"""The kinds of value that requests carry, each checked and made safe on the way in."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from oogway.domain.archive import if_dated
from oogway.domain.text import storable

_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
_DEEPEST = 32


def _clean(value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise ValueError(f"must not be nested more than {_DEEPEST} deep")
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, list):
        return [_clean(entry, depth + 1) for entry in value]
    if isinstance(value, dict):
        return {storable(key): _clean(entry, depth + 1) for key, entry in value.items()}
    return value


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
    return message


def _has_a_question(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if not any(message["role"] == "user" for message in messages):
        raise ValueError("must hold a message with the role user")
    return messages


Id = Annotated[str, StringConstraints(min_length=1, max_length=200), BeforeValidator(_printable)]
Text = Annotated[str, BeforeValidator(_clean)]
Name = Annotated[str, StringConstraints(max_length=300), BeforeValidator(_clean)]
Time = Annotated[datetime, AfterValidator(_aware), Field(description="Without an offset, UTC.")]
SaidAt = Annotated[Time | None, BeforeValidator(if_dated), Field(description="Null if unknown.")]
Zone = Annotated[str, AfterValidator(_known_zone)]
Message = Annotated[dict[str, Any], BeforeValidator(_clean), AfterValidator(_message)]
Messages = Annotated[list[Message], AfterValidator(_has_a_question)]
