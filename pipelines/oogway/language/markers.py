"""Citation markers: the [n] in an answer, told apart from code, mathematics and lists of data."""

import re
from collections.abc import Mapping

_NUMBERS = r"\d{1,9}(?:,[ ]?\d{1,9})*"
_MARKER = re.compile(rf"(?P<space>[ ]?)(?P<marker>\[(?P<numbers>{_NUMBERS})\])(?!\()")
_MARKER_OR_VERBATIM = re.compile(
    r"""(?s:```.*?(?:```|\Z) | ~~~.*?(?:~~~|\Z) | \A\s*<think>.*?(?:</think>|\Z))
    | `[^`\n]*` | (?<=\n)(?P<indented>(?:[ ]{4}|\t).*)
    | \$\$[^$]*\$\$ | \$[^\s$][^$\n]*(?<!\s)\$(?!\d) | \\[(\[](?s:(?!\\[(\[]).)*?\\[)\]]"""
    # Markers with brackets of their own: ([1], [2]) and [[1]].
    rf"""| [ ]?(?P<aside>\((?:\[{_NUMBERS}\](?:[,;]?[ ]?|[ ]and[ ])){{1,20}}\) | \[\[\d{{1,2}}\]\])
    | {_MARKER.pattern}""",
    re.VERBOSE,
)
# What is indented under one of these belongs to a list, and is no code.
_LIST_ITEM = re.compile(r"[ \t]*(?:[-*+]|\d+[.)])[ ]")
_LOOSE_ENDS = re.compile(r"\A[^\[`]+|[^\]`]+\Z")
_FOOTNOTE = re.compile(r"^[ \t]*\[(\d{1,2})\]:? \S", re.MULTILINE)
_HIGHEST_MARKER = 99
# What stands before a value and not before a citation: `x = [5]`, `a[1]`, "the roots are [2, 3]".
_BEFORE_CODE = re.compile(
    r"""(?:=[ ]?\(? | \[[ ]? | [\w)\]]\( | (?<!['’])\b[A-Za-z] | [^\W_]_[^\W_]\w*)
    (?:\[[\d, ]+\](?:,[ ])?)*\Z""",
    re.VERBOSE,
)
_BEFORE_A_CITATION = re.compile(r"\b(?:sources?|notes?|references?|see)\W{1,4}\Z", re.IGNORECASE)
_CHARACTERS_BEFORE, _CHARACTERS_OF_AN_ITEM = 40, 500
_BEFORE_VALUE = re.compile(
    r"(?:\w|[:,] |\b(?:is|are|be|was|returns?|gives?|list|array|vector|interval|range) )\Z"
)


def renumber(text: str, moves: Mapping[int, int], *, protects_data: bool) -> tuple[str, set[int]]:
    """Give each marker its new number, or drop it if it has none. Also gives the numbers in use.

    With `protects_data`, brackets that hold data are made code. No line break is added or removed.
    """
    footnotes = {int(n) for n in _FOOTNOTE.findall(text)}
    used: set[int] = set()

    def rewrite(match: re.Match[str]) -> str:
        if match["indented"] and _is_in_a_list(match):
            return _MARKER_OR_VERBATIM.sub(rewrite, match[0])
        if match["aside"]:
            return rewrite_aside(match)
        return rewrite_marker(match, _before(match, "marker")) if match["numbers"] else match[0]

    def rewrite_aside(match: re.Match[str]) -> str:
        """Rewrite markers in brackets of their own. The brackets go if no marker is left."""
        before, aside = _before(match, "aside"), match["aside"]
        # `f([1])` is a call, and `x = [[1]]` a matrix.
        is_code = _BEFORE_CODE.search(before) or (aside[0] == "(" and before[-1:].isalnum())
        inside = _MARKER.sub(lambda one: rewrite_marker(one, "=" if is_code else ""), aside[1:-1])
        if "[" not in inside:
            return ""
        return match[0].replace(aside, aside[0] + _LOOSE_ENDS.sub("", inside) + aside[-1])

    def rewrite_marker(match: re.Match[str], before: str) -> str:
        numbers = [int(n) for n in match["numbers"].split(",")]
        real = [moves[n] for n in numbers if n in moves]
        if _is_data(before, numbers, len(real), footnotes):
            return f"{match['space']}`{match['marker']}`" if protects_data else match[0]
        if not real:
            return ""
        used.update(real)
        return f"{match['space']}[{', '.join(map(str, dict.fromkeys(real)))}]"

    return _MARKER_OR_VERBATIM.sub(rewrite, text), used


def without_markers(answer: str) -> str:
    return renumber(answer, {}, protects_data=False)[0]


def _before(match: re.Match[str], group: str) -> str:
    return match.string[max(match.start(group) - _CHARACTERS_BEFORE, 0) : match.start(group)]


def _is_in_a_list(line: re.Match[str]) -> bool:
    """Whether an indented line is a list item, or continues one within a few lines."""
    earlier = line.string[max(line.start() - _CHARACTERS_OF_AN_ITEM, 0) : line.end()].splitlines()
    for text in reversed(earlier):
        if _LIST_ITEM.match(text):
            return True
        if text[:1].strip():
            break
    return False


def _is_data(before: str, numbers: list[int], real: int, footnotes: set[int]) -> bool:
    """Whether brackets hold data. To lose a number is worse than to keep a stray marker."""
    if _BEFORE_CODE.search(before) or not all(1 <= n <= _HIGHEST_MARKER for n in numbers):
        return True
    is_a_value = bool(_BEFORE_VALUE.search(before)) and not _BEFORE_A_CITATION.search(before)
    if real == len(numbers):
        return real > 1 and before.endswith(" ") and is_a_value
    is_list = len(numbers) > (2 if real else 1)
    opens_a_cell = before.rstrip(" ").endswith(("|", "("))
    return is_list or opens_a_cell or numbers[0] in footnotes or is_a_value
