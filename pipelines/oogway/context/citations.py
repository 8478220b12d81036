"""Citation markers.

Open WebUI opens the nth source of an answer for the marker [n], and attached files and tools add
sources of their own. `shown` lists the ids of the sources that an answer already has, in order.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from oogway.context.messages import Message, last_from_user, text_of, with_text
from oogway.domain.items import Item, Source

_MARKER_OR_VERBATIM = re.compile(
    r"""(?s:```.*?(?:```|\Z) | ~~~.*?(?:~~~|\Z) | \A\s*<think>.*?(?:</think>|\Z))
    | `[^`\n]*` | (?<=\n)(?:[ ]{4}|\t)(?![ \t]*(?:[-*+]|\d+\.)[ ]).*
    | \$\$[^$]*\$\$ | \$[^\s$][^$\n]*(?<!\s)\$ | \\[(\[](?s:(?!\\[(\[]).)*?\\[)\]]
    | (?P<space>[ ]?)(?P<marker>\[(?P<numbers>\d{1,9}(?:,[ ]?\d{1,9})*)\])(?!\()""",
    re.VERBOSE,
)
_FOOTNOTE = re.compile(r"^[ \t]*\[(\d{1,2})\]:? \S", re.MULTILINE)
_HIGHEST_MARKER = 99
# What stands before a value and not before a citation: `x = [5]`, `a[1]`, "the roots are [2, 3]".
_BEFORE_CODE = re.compile(r"(?:[=(\[|] ?|\b[A-Za-z]|_\w+)\Z")
_BEFORE_VALUE = re.compile(
    r"(?:\w|[:,] |\b(?:is|are|be|was|returns?|gives?|list|array|vector|interval|range) )\Z"
)


def number(items: Sequence[Item], shown: Sequence[str]) -> list[Source]:
    """An item that is already shown keeps its number. The others follow."""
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
    footnotes = {int(n) for n in _FOOTNOTE.findall(text)}
    used: set[int] = set()

    def rewrite(match: re.Match[str]) -> str:
        if match["numbers"] is None:
            return match[0]
        numbers = [int(n) for n in match["numbers"].split(",")]
        real = [moves[n] for n in numbers if n in moves]
        if _is_data(match, numbers, len(real), footnotes):
            # Once an answer has sources, the browser takes every [n] for a marker.
            hidden = in_browser and (given or shown_now)
            return f"{match['space']}`{match['marker']}`" if hidden else match[0]
        if not real:
            return ""
        used.update(real)
        return f"{match['space']}[{', '.join(map(str, dict.fromkeys(real)))}]"

    rewritten = _MARKER_OR_VERBATIM.sub(rewrite, text)
    return rewritten, [replace(source, cited=source.marker in used) for source in final]


def without_markers(answer: str) -> str:
    return resolve(answer, [], [], [], in_browser=False)[0]


def without_old_markers(messages: list[Message]) -> list[Message]:
    """Each answer numbers its sources anew, so an old [1] that a model copies would mislead."""
    last = last_from_user(messages)
    return [
        with_text(message, without_markers(text_of(message)))
        if position < last and message["role"] == "assistant" and "[" in text_of(message)
        else message
        for position, message in enumerate(messages)
    ]


def _is_data(match: re.Match[str], numbers: list[int], real: int, footnotes: set[int]) -> bool:
    """Losing a number from an answer is worse than keeping a stray marker."""
    bracket = match.start("marker")
    before = match.string[max(bracket - 12, 0) : bracket]
    if _BEFORE_CODE.search(before) or not all(1 <= n <= _HIGHEST_MARKER for n in numbers):
        return True
    if real == len(numbers):
        return real > 1 and before.endswith(" ") and bool(_BEFORE_VALUE.search(before))
    is_list = len(numbers) > (2 if real else 1)
    return is_list or numbers[0] in footnotes or bool(_BEFORE_VALUE.search(before))
