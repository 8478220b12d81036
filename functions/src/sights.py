"""What the writer of each recent answer could read, by a hash of its question.

A temporary chat or an API call comes back as bare text, with nothing saved that would tell.
"""

from enum import IntEnum
from typing import Any

_MOST_SIGHTS = 10_000


class Sight(IntEnum):
    # The chat, less the answers that may quote memory.
    SCREENED_CHAT = 0
    WHOLE_CHAT = 1
    MEMORY = 2


def note_sight(request: Any, user_id: str, question: str, sight: Sight) -> None:
    """If a question is asked again, the widest sight counts."""
    sights, key = _sights(request), hash((user_id, question.strip()))
    sights[key] = max(sight, sights.pop(key, sight))
    if len(sights) > _MOST_SIGHTS:
        del sights[next(iter(sights))]


def noted_sight(request: Any, user_id: str, question: str) -> Sight:
    return Sight(_sights(request).get(hash((user_id, question.strip())), Sight.WHOLE_CHAT))


def _sights(request: Any) -> dict[int, int]:
    """On the application, since each function has its own copy of this module."""
    if not hasattr(request.app.state, "oogway_sights"):
        request.app.state.oogway_sights = {}
    sights: dict[int, int] = request.app.state.oogway_sights
    return sights
