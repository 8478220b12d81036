"""Citations: the numbers by which an answer points at its sources.

Open WebUI opens the nth source of an answer for the marker [n], and attached files and tools add
sources of their own. `shown` lists the ids of the sources that an answer already has, in order.
"""

from collections.abc import Sequence
from dataclasses import replace

from oogway.context.messages import ChatMessage, last_from_user, text_of, with_text
from oogway.domain.items import Item, Source
from oogway.language.markers import renumber, without_markers


def number(items: Sequence[Item], shown: Sequence[str]) -> list[Source]:
    """Number the items. One that is already shown keeps its number, and the others follow."""
    order = list(dict.fromkeys([*shown, *(item.key for item in items)]))
    return [Source(item, order.index(item.key) + 1) for item in items]


def resolve(
    text: str,
    given: Sequence[Source],
    shown_then: Sequence[str],
    shown_now: Sequence[str],
    *,
    in_browser: bool,
) -> tuple[str, list[Source]]:
    """Point each marker at its source's final place, and drop those that stand for nothing.

    No line break is added or removed, so a caller can map the result back onto parts of the text.
    """
    final = number([source.item for source in given], shown_now)
    place = {key: n for n, key in enumerate(dict.fromkeys(shown_now), start=1)}
    moves = {n: place[key] for n, key in enumerate(dict.fromkeys(shown_then), 1) if key in place}
    # The model never saw the number of a source that was left out of its prompt.
    moves |= {o.marker: new.marker for o, new in zip(given, final, strict=True) if o.is_in_prompt}
    # Once an answer has sources, the browser takes every [n] for a marker.
    protects_data = in_browser and bool(given or shown_now)
    rewritten, used = renumber(text, moves, protects_data=protects_data)
    return rewritten, [replace(source, cited=source.marker in used) for source in final]


def without_old_markers(messages: list[ChatMessage]) -> list[ChatMessage]:
    """Strip earlier answers of their markers, since each answer numbers its sources anew."""
    last = last_from_user(messages)
    return [
        with_text(message, without_markers(text_of(message)))
        if position < last and message["role"] == "assistant" and "[" in text_of(message)
        else message
        for position, message in enumerate(messages)
    ]
