"""The texts in Open WebUI's records of a chat, as opposed to the ids and types that hold them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from functions.src.client import Json

ERASED = "[erased]"
# By field: what a message says, a name or an offer, and all else.
_KINDS = {
    **dict.fromkeys(("content", "text"), "said"),
    **dict.fromkeys(("title", "description", "followUps", "tags"), "label"),
    **dict.fromkeys(("originalContent", "reasoning", "thinking", "summary", "comment"), "aside"),
    **dict.fromkeys(("contextSummary", "context_summary", "output", "arguments"), "aside"),
    **dict.fromkeys(("document", "query", "queries", "code", "result", "embeds"), "aside"),
}
# Attached files and the chat's settings are not what was said.
_PASSED_OVER = ("files", "params", "user", "usage", "info")
# Half an offer or half a tag is of no use.
_WHOLE_OR_NOT_AT_ALL = ("followUps", "tags")
_STATUSES = ("statusHistory", "status_history")
_SPOKEN_TYPES = (None, "message", "text", "output_text")


class Piece(NamedTuple):
    message_id: str | None
    kind: str
    source: str | None
    text: str


class _Place(NamedTuple):
    message_id: str | None
    field: str = ""
    source: str | None = None
    is_aside: bool = False


def reworded(record: Json, reword: Callable[[Piece], str], message_id: str | None = None) -> Json:
    """The record with each of its texts passed through `reword`."""
    changed: Json = _reworded_value(record, reword, _Place(message_id))
    return changed


def pieces_in(record: Json, message_id: str | None = None) -> list[Piece]:
    found: list[Piece] = []

    def note(piece: Piece) -> str:
        found.append(piece)
        return piece.text

    reworded(record, note, message_id)
    return found


def messages_in(value: Any) -> Iterator[Json]:
    """Of the history, the flat list and any snapshot."""
    if isinstance(value, dict) and _is_a_message(value):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from messages_in(inner)


def _is_a_message(value: Json) -> bool:
    return "role" in value and isinstance(value.get("id"), str)


def _reworded_value(value: Any, reword: Callable[[Piece], str], place: _Place) -> Any:
    if isinstance(value, str):
        return _reworded_text(value, reword, place)
    if isinstance(value, list):
        pairs = [(old, _reworded_value(old, reword, place)) for old in value]
        is_brittle = place.field in _WHOLE_OR_NOT_AT_ALL or place.field in _STATUSES
        return [new for old, new in pairs if new == old or not is_brittle]
    if not isinstance(value, dict):
        return value
    if place.message_id is None and _is_a_message(value):
        place = _Place(value["id"])
    elif place.field == "sources":
        about = value.get("source")
        place = place._replace(source=str(about.get("id")) if isinstance(about, dict) else "")
    elif value.get("type") not in _SPOKEN_TYPES:
        place = place._replace(is_aside=True)
    return {
        field: inner
        if field in _PASSED_OVER
        else _reworded_value(inner, reword, place._replace(field=field))
        for field, inner in value.items()
    }


def _reworded_text(text: str, reword: Callable[[Piece], str], place: _Place) -> str:
    is_a_name = place.source is not None and place.field == "name"
    kind = "label" if is_a_name else _KINDS.get(place.field)
    if not (kind and text.strip()):
        return text
    kind = "aside" if kind == "said" and (place.is_aside or place.source is not None) else kind
    new = reword(Piece(place.message_id, kind, place.source, text))
    # A tool call is replayed to the model, and must stay JSON.
    return "{}" if place.field == "arguments" and new != text else new
