"""Citation markers.

Open WebUI opens the nth source of an answer for the marker [n], and attached files and tools add
sources of their own. `shown` lists the ids of the sources that an answer already has, in order.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from oogway.domain.items import Item, Source

_MARKER_OR_VERBATIM = re.compile(
    r"""(?s:```.*?(?:```|\Z) | \A\s*<think>.*?(?:</think>|\Z)) | `[^`\n]*`
    | \$\$[^$]*\$\$ | \$[^\s$][^$\n]*(?<!\s)\$ | \\[(\[](?s:.{0,2000}?)\\[)\]]
    | (?P<space>[ ]?)(?P<marker>\[(?P<numbers>\d{1,9}(?:,[ ]?\d{1,9})*)\])(?!\()""",
    re.VERBOSE,
)
_FOOTNOTE = re.compile(r"^[ \t]*\[(\d{1,2})\]:? \S", re.MULTILINE)
_HIGHEST_MARKER = 99
_BEFORE_DATA = re.compile(r"(?:\w|[=(\[] ?)\Z")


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
    moves |= {old.marker: new.marker for old, new in zip(given, final, strict=True)}
    footnotes = {int(n) for n in _FOOTNOTE.findall(text)}
    used: set[int] = set()

    def rewrite(match: re.Match[str]) -> str:
        if match["numbers"] is None:
            return match[0]
        numbers = [int(n) for n in match["numbers"].split(",")]
        real = [moves[n] for n in numbers if n in moves]
        if len(real) * 2 < len(numbers):
            if not _is_data(match, numbers, footnotes):
                return ""
            # Once an answer has sources, the browser shows any other [n] as "undefined".
            hidden = in_browser and (given or shown_now)
            return f"{match['space']}`{match['marker']}`" if hidden else match[0]
        used.update(real)
        return f"{match['space']}[{', '.join(map(str, dict.fromkeys(real)))}]"

    rewritten = _MARKER_OR_VERBATIM.sub(rewrite, text)
    return rewritten, [replace(source, cited=source.marker in used) for source in final]


def _is_data(match: re.Match[str], numbers: list[int], footnotes: set[int]) -> bool:
    """A list of numbers, a year, an index as in `row[7]`, or the answer's own footnote."""
    bracket = match.start("marker")
    return (
        len(numbers) > 2
        or not 1 <= numbers[0] <= _HIGHEST_MARKER
        or numbers[0] in footnotes
        or _BEFORE_DATA.search(match.string[max(bracket - 2, 0) : bracket]) is not None
    )
