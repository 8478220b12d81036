"""The plan that shares a model's context window between chat, identity, recall and reference.

Ollama reports no overflow: it drops old messages and then cuts the start of the system prompt.
So everything is fitted here. Reference gives way first, then recall, then the portrait, and
identity last.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from heapq import heapify, heappop, heappush

from oogway.context.messages import ChatMessage, last_from_user, size_of, text_of, tokens, with_text
from oogway.context.prompt import cost, lines_that_fit, opening
from oogway.domain.limits import WINDOW_TOKENS
from oogway.recall.portrait import Line

# Shares of the window, and the most tokens that each gets in a large one.
ANSWER = (0.15, 2048)
RECALL = (0.25, 1500)
# Identity, portrait and notes together.
MEMORY = (0.3, 2400)
# The portrait's least and greatest share of what the identity leaves. Within them, recall keeps
# room for three passages.
PORTRAIT, _LEAST_FOR_RECALL = (0.35, 0.73), 600
REFERENCE = (0.25, 2000)
# The date, and what Oogway tells the model about this turn.
NOTE_TOKENS = 90
# Old exchanges go several at a time, so that the cached start of the prompt seldom changes.
DROP_STEP = 4
_LEAST_KEPT_TOKENS = 64
_CUT = "\n[… left out: too long for the context window …]\n"


@dataclass(frozen=True)
class WindowPlan:
    """What is kept of the chat, and the room that is left for each path, in tokens."""

    messages: list[ChatMessage]
    identity_fits: bool
    spare: int
    recall: int
    reference: int
    dropped: int
    shortened: bool
    # What Oogway cannot shorten, the system prompt and the tools, is too much already.
    overfull: bool


def plan(
    messages: list[ChatMessage], *, window: int, reserved: int, identity: str, reference_on: bool
) -> WindowPlan:
    last = last_from_user(messages)
    system = [message for message in messages[:last] if message["role"] == "system"]
    history = [message for message in messages[:last] if message["role"] != "system"]
    recall = min(_share(window, RECALL), _room_beside(identity, window))
    reference = _share(window, REFERENCE) if reference_on else 0

    room = window - _share(window, ANSWER) - _size(system)
    # Open WebUI's built-in tools alone can overflow a window. The question must not pay for that.
    overfull = reserved > room
    room -= NOTE_TOKENS + (0 if overfull else reserved)
    identity_size = size_of({"content": identity})
    identity_fits = room - identity_size >= min(_size(messages[last:]), _LEAST_KEPT_TOKENS)
    room -= identity_size if identity_fits else 0
    current = _shorten(messages[last:], room) if room >= _LEAST_KEPT_TOKENS else messages[last:]
    room -= _size(current)
    # The exchange just before is worth more than reference, and less than recall.
    kept = _latest(history, room - recall - reference) or _last_exchange(history, room - recall)
    dropped = len(history) - len(kept)
    return WindowPlan(
        messages=[*(messages[:last] if kept == history else system + kept), *current],
        identity_fits=identity_fits,
        spare=max(room - _size(kept), 0),
        recall=recall,
        reference=reference,
        dropped=dropped,
        shortened=current != messages[last:],
        overfull=overfull,
    )


def portrait_room(window: int, identity: str) -> int:
    room = _room_beside(identity, window)
    return int(max(min(PORTRAIT[1] * room, room - _LEAST_FOR_RECALL), PORTRAIT[0] * room))


def whole_portrait(ranked: Sequence[Line], identity: str, zone: tzinfo) -> list[Line]:
    """The portrait as a model with a large window gets it."""
    return lines_that_fit(ranked, portrait_room(WINDOW_TOKENS, opening(identity)), zone)


def _room_beside(text: str, window: int) -> int:
    return max(_share(window, MEMORY) - cost(text) - NOTE_TOKENS, 0)


def _share(window: int, budget: tuple[float, int]) -> int:
    return min(int(window * budget[0]), budget[1])


def _size(messages: list[ChatMessage]) -> int:
    return sum(map(size_of, messages))


def _exchange_starts(history: list[ChatMessage]) -> list[int]:
    """Where history may be cut without parting a tool's result from its call."""
    return [i for i, message in enumerate(history) if i == 0 or message["role"] == "user"]


def _latest(history: list[ChatMessage], room: int) -> list[ChatMessage]:
    earliest = len(history)
    while earliest and (room := room - size_of(history[earliest - 1])) >= 0:
        earliest -= 1
    starts = _exchange_starts(history)
    fitting = [start for start in starts if start >= earliest]
    # A step is taken only if it costs less than half of what would fit.
    steps = set(starts[::DROP_STEP])
    stepped = [start for start in fitting[: (len(fitting) + 1) // 2] if start in steps]
    return history[(stepped or fitting)[0] :] if fitting else []


def _last_exchange(history: list[ChatMessage], room: int) -> list[ChatMessage]:
    """The last exchange, shortened to fit, since a follow-up refers to it."""
    if not history or room < 4 * _LEAST_KEPT_TOKENS:
        return []
    exchange = _shorten(history[_exchange_starts(history)[-1] :], room)
    return exchange if _size(exchange) <= room else []


def _shorten(messages: list[ChatMessage], room: int) -> list[ChatMessage]:
    """Cut the middle out of the longest texts until all fit, or none is worth cutting."""
    messages = list(messages)
    sizes = [size_of(message) for message in messages]
    excess = sum(sizes) - room
    waiting = [(-len(text_of(message)), place) for place, message in enumerate(messages)]
    heapify(waiting)
    while excess > 0:
        _, longest = heappop(waiting)
        text = text_of(messages[longest])
        size = sizes[longest] - size_of(with_text(messages[longest], ""))
        if size <= _LEAST_KEPT_TOKENS:
            break
        wanted = max(size - excess, _LEAST_KEPT_TOKENS) - tokens(_CUT)
        keep = max(int(len(text) * 0.95 * wanted / size) // 2, 1)
        if 2 * keep + len(_CUT) >= len(text):
            break
        messages[longest] = with_text(messages[longest], text := ends_of(text, keep))
        excess -= sizes[longest]
        sizes[longest] = size_of(messages[longest])
        excess += sizes[longest]
        heappush(waiting, (-len(text), longest))
    return messages


def ends_of(text: str, keep: int) -> str:
    """So many characters of its start and of its end, and a word on what is missing."""
    return text[:keep] + _CUT + text[-keep:] if len(text) > 2 * keep + len(_CUT) else text
