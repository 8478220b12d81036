"""Figures, names and definitions as the report shows them."""

import re
from collections.abc import Iterable

from oogway.language.text import one_line
from oogway.reference.inspection.survey import Figure

# A name in double quotes, a sequence, a text, or a number that is long enough to tell something.
_CONSTANT = re.compile(
    r"""("(?:[^"]|"")*"|nextval\('(?:[^']|'')*'::regclass)|('(?:[^']|'')*')|\b\d{5,}\b"""
)
_UNITS = ("bytes", "kB", "MB", "GB", "TB")


def size(count: float) -> str:
    """In steps of 1,024, as PostgreSQL has it."""
    power = min(max(int(count).bit_length() - 1, 0) // 10, len(_UNITS) - 1)
    value = count / 1024**power
    return f"{value:,.{1 if power and value < 10 else 0}f} {_UNITS[power]}"


def amount(figure: Figure) -> str:
    return "unknown" if figure.value is None else _labelled(f"{figure.value:,.0f}", figure.is_exact)


def weight(figure: Figure) -> str:
    return "unknown" if figure.value is None else _labelled(size(figure.value), figure.is_exact)


def share(part: Figure, whole: Figure) -> str:
    if whole.value == 0:
        return _labelled("no rows", whole.is_exact)
    if part.value is None or whole.value is None:
        return "unknown"
    return _labelled(f"{part.value / whole.value:.1%}", part.is_exact)


def masked(definition: str) -> str:
    """A constant in a default, a check or an index can be a password, or a row's content."""
    return _CONSTANT.sub(lambda found: found[1] or ("'…'" if found[2] else "…"), definition)


def code(text: str) -> str:
    """Shown as it is, and fetching nothing, wherever the report is pasted."""
    line = one_line(text, 2000)
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"`{line}`" if len(fence) == 1 else f"{fence} {line} {fence}"


def table(headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [[str(cell).replace("|", r"\|") for cell in row] for row in rows]
    if not lines:
        return "None."
    ruled = [headings, ["---"] * len(headings), *lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in ruled)


def listed(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines) or "None."


def _labelled(text: str, is_exact: bool) -> str:
    return text if is_exact else f"{text} (estimate)"
