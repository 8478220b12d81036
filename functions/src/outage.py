"""Honours the owner's wish for privacy while the service is down."""

import re

from functions.src.client import Json
from functions.src.saved import words_of

_COMMAND = re.compile(r"\s*/(private|erase)(?:[:\s]|\Z)(.*)", re.IGNORECASE | re.DOTALL)
_CONFIRMS = re.compile(r"\s*/erase[:\s]\s*(?:confirm|yes)[.!]?\s*", re.IGNORECASE)
_AGAIN = "Type it again once memory is back."
LOST_TOUCH = (
    "I lost touch with my memory while it was erasing, so I cannot tell whether it finished. It "
    "erases all or nothing. Send the same `/erase` again: the preview shows what is still there."
)


def is_erase(text: str) -> bool:
    return bool((command := _COMMAND.match(text)) and command[1].lower() == "erase")


def confirms_erasure(text: str) -> bool:
    return _CONFIRMS.fullmatch(text) is not None


def refusal_of(text: str) -> str | None:
    """The reply to `/private` or `/erase`. Left to itself, a model would claim to have obeyed."""
    if not (command := _COMMAND.match(text)):
        return None
    name = command[1].lower()
    not_run = f"`/{name}` was not run, because my memory is unavailable."
    if name == "erase":
        return f"{not_run} Nothing was erased. {_AGAIN}"
    if not _wants_privacy(text):
        return f"{not_run} {_AGAIN}"
    return (
        f"{not_run} What you say here while it is down will not be saved, but the chat is "
        f"**not private yet**. {_AGAIN}"
    )


def follows_private(messages: dict[str, Json], message_id: str) -> bool:
    """Whether the last `/private` before this message, on any branch, asked for privacy."""
    line: list[str] = []
    id: str | None = message_id
    while id and id in messages and id not in line:
        line.insert(0, id)
        id = messages[id].get("parentId")
    if not line:
        return False
    # Times are whole seconds, so along its own branch the order counts instead.
    sent = _time_of(messages[message_id])
    before = [m for other, m in messages.items() if other not in line and _time_of(m) < sent]
    before = sorted([*before, *(messages[id] for id in line)], key=_time_of)
    wishes = [_wants_privacy(words_of(m)) for m in before if m.get("role") == "user"]
    return next((wish for wish in reversed(wishes) if wish is not None), False)


def _wants_privacy(text: str) -> bool | None:
    command = _COMMAND.match(text)
    if not command or command[1].lower() != "private":
        return None
    return command[2].strip().lower().rstrip(".!") != "off"


def _time_of(message: Json) -> float:
    return message.get("timestamp") or 0
