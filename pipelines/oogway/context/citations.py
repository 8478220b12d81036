"""Citations: the numbers by which an answer points at its sources.

Open WebUI opens the nth source of an answer for the marker [n], and attached files and tools add
sources of their own. `shown` lists the ids of the sources that an answer already has, in order.
"""

from collections.abc import Sequence
from dataclasses import replace

from oogway.context.messages import ChatMessage, last_from_user, text_of, with_text
from oogway.domain.items import Item, Source
from oogway.language import usage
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
    drawn_on: Sequence[Item] = (),
    keeps_markers: bool = False,
) -> tuple[str, list[Source]]:
    """Put the used sources first, point each marker at its source, and drop markers for nothing.

    `drawn_on` are the items that the answer used, with or without a marker. With `keeps_markers`,
    an answer that has some keeps its numbering, since they may be on the screen for good.
    No line break is added or removed, so a caller can map the result back onto parts of the text.
    """
    place = {key: n for n, key in enumerate(dict.fromkeys(shown_now), start=1)}
    others = {n: place[key] for n, key in enumerate(dict.fromkeys(shown_then), 1) if key in place}
    # The model never saw the number of a source that was left out of its prompt.
    seen = {source.marker: source.item for source in given if source.is_in_prompt}
    markers = renumber(text, {n: n for n in [*others, *seen]}, protects_data=False)[1] & seen.keys()
    marked = {seen[n].key for n in markers}
    used = marked | {item.key for item in drawn_on}
    items = list({item.key: item for item in [*(s.item for s in given), *drawn_on]}.values())
    if not (keeps_markers and markers):
        items.sort(key=lambda item: item.key not in used)
    final = {source.item.key: source for source in number(items, shown_now)}
    moves = others | {n: final[item.key].marker for n, item in seen.items()}
    # Once an answer has sources, the browser takes every [n] for a marker.
    rewritten, _ = renumber(text, moves, protects_data=in_browser and bool(items or shown_now))
    sources = (replace(s, cited=key in used, has_marker=key in marked) for key, s in final.items())
    return rewritten, sorted(sources, key=lambda source: not source.cited)


def drawn_on(
    answer: str, asked: str, given: Sequence[Source], portrait: Sequence[Item]
) -> list[Item]:
    """The notes, and the lines of the portrait, whose distinctive words the answer has."""
    notes = [source.item for source in given if source.is_in_prompt]
    answer = without_markers(answer)
    return [
        *(item for item in notes if usage.is_used(item.text, answer, asked, was_sought=True)),
        *(
            item
            for item in portrait
            if not any(map(item.overlaps, notes))
            and usage.is_used(item.text, answer, asked, was_sought=False)
        ),
    ]


def without_old_markers(messages: list[ChatMessage]) -> list[ChatMessage]:
    """Strip earlier answers of their markers, since each answer numbers its sources anew."""
    last = last_from_user(messages)
    return [
        with_text(message, without_markers(text_of(message)))
        if position < last and message["role"] == "assistant" and "[" in text_of(message)
        else message
        for position, message in enumerate(messages)
    ]
