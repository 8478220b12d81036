"""The report as one HTML file with inline SVG plots. It runs nothing and fetches nothing."""

import math
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from html import escape
from importlib import resources
from itertools import pairwise

from oogway.growth.report.parts import Plot, Point, Report, ReportTable, Section, points

_COMMAND = re.compile("`([^`]+)`")

_WIDTH, _HEIGHT = 480, 270
_TOP, _RIGHT, _BOTTOM = 10, 18, 28
_LEFT, _LEFT_OF_ROWS = 56, 170
_ROW_LABEL_CHARACTERS = 24
# In pixels: between the series at one place, and the least between two labels.
_APART, _LABELS_APART = 9, 78
# Beyond this many points, a line is clearer without its dots.
_MOST_DOTS = 30
# One for each series, so that colour is not all that tells them apart.
_MARKS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l5 5-5 5-5-5z",
    "m0-4.5l4.5 8h-9z",
)

Scale = Callable[[float], float]


def html(report: Report) -> str:
    style = (resources.files(__package__) / "page.css").read_text(encoding="utf-8")
    numbered = list(enumerate(report.sections))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(report.title)}</title>
<style>{style}</style>
</head>
<body>
<h1>{escape(report.title)}</h1>
<p class="soft">{escape(report.subtitle)}</p>
<nav>{"".join(_card(*one) for one in numbered)}</nav>
{"".join(_section(*one) for one in numbered)}
</body>
</html>
"""


def _card(number: int, section: Section) -> str:
    figure = f"<strong>{escape(section.figure)}</strong>" if section.figure else ""
    return (
        f'<a href="#part{number}"><b>{escape(section.title)}</b>{figure}'
        f"<span>{_prose(section.finding)}</span></a>"
    )


def _section(number: int, section: Section) -> str:
    plots = "".join(_figure(plot) for plot in section.plots if any(plot.series.values()))
    notes = "".join(f"<li>{_prose(note)}</li>" for note in section.notes)
    pieces = [
        f'<section id="part{number}"><h2>{escape(section.title)}</h2>',
        f'<p class="soft">{_prose(section.meaning)}</p>',
        "" if section.figure else f"<p>{_prose(section.finding)}</p>",
        plots and f'<div class="plots">{plots}</div>',
        *map(_table, section.tables),
        notes and f"<ul>{notes}</ul>",
        "</section>\n",
    ]
    return "\n".join(filter(None, pieces))


def _figure(plot: Plot) -> str:
    keys = "".join(
        f'<span><svg viewBox="-6 -6 12 12" class="s{number}" aria-hidden="true">'
        f'<path class="mark" d="M0 0{_MARKS[number]}"/></svg>{escape(name)}</span>'
        for number, (name, line) in enumerate(plot.series.items())
        if line
    )
    legend = f'<div class="legend">{keys}</div>' if len(plot.series) > 1 else ""
    caption = f"<figcaption>{escape(plot.title)}</figcaption>"
    return f"<figure>{caption}{legend}{_svg(plot)}</figure>"


def _table(table: ReportTable) -> str:
    caption = table.title and f"<caption>{escape(table.title)}</caption>"
    rows = [_row("th", table.headings), *(_row("td", row) for row in table.rows)]
    return f'<div class="table"><table>{caption}{"".join(rows)}</table></div>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _prose(text: str) -> str:
    return _COMMAND.sub(r"<code>\1</code>", escape(text))


def _svg(plot: Plot) -> str:
    """A plot as inline SVG. Its colours come from the page's style."""
    levels = _levels(plot)
    if plot.shape == "rows":
        row = max(32, _APART * len(plot.series) + 12)
        height = _TOP + row * len(plot.ticks) + _BOTTOM
        along = _scale(-0.5, len(plot.ticks) - 0.5, _TOP, height - _BOTTOM)
        value = _scale(min(levels), max(levels), _LEFT_OF_ROWS, _WIDTH - _RIGHT)
        frame = _frame_of_rows(plot, levels, along, value, height)
    else:
        height, first, last = _HEIGHT, min(plot.ticks), max(plot.ticks)
        inset = 0 if plot.shape == "diagonal" else 30
        along = _scale(first, last, _LEFT + inset, _WIDTH - _RIGHT - inset)
        value = _scale(min(levels), max(levels), height - _BOTTOM, _TOP)
        frame = _frame(plot, levels, along, value)
    return (
        f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{escape(plot.title)}">'
        f"{''.join([*frame, *_data(plot, along, value)])}</svg>"
    )


def _levels(plot: Plot) -> dict[float, str]:
    if plot.scale == "gain":
        return {n / 2: points(n / 2) for n in range(-2, 3)}
    if plot.scale == "share":
        return {n / 4: f"{n / 4:.0%}" for n in range(5)}
    highest = max(point.y for line in plot.series.values() for point in line)
    wanted = max(highest / 4, 1 if plot.scale == "count" else 0.05)
    power = 10.0 ** math.floor(math.log10(wanted))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= wanted)
    steps = [n * step for n in range(max(math.ceil(highest / step), 1) + 1)]
    return {level: f"{level:,.0f}" if plot.scale == "count" else f"{level:.2f}" for level in steps}


def _scale(first: float, last: float, start: float, end: float) -> Scale:
    return lambda x: start + (end - start) * ((x - first) / (last - first) if last > first else 0.5)


def _frame(plot: Plot, levels: dict[float, str], along: Scale, value: Scale) -> Iterator[str]:
    for level, label in levels.items():
        y = value(level)
        yield _line("grid" if level else "zero", (_LEFT, y), (_WIDTH - _RIGHT, y))
        yield _text(label, _LEFT - 7, y + 4, "end")
    if plot.shape == "diagonal":
        yield _line("ideal", (along(0), value(0)), (along(1), value(1)))
    # From the right, so that the latest is always labelled.
    free = math.inf
    for x, label in sorted(plot.ticks.items(), reverse=True):
        if along(x) <= free:
            yield _text(label, along(x), _HEIGHT - 8, "middle")
            free = along(x) - _LABELS_APART


def _frame_of_rows(
    plot: Plot, levels: dict[float, str], along: Scale, value: Scale, height: int
) -> Iterator[str]:
    for level, label in levels.items():
        x = value(level)
        yield _line("grid" if level else "zero", (x, _TOP), (x, height - _BOTTOM))
        yield _text(label, x, height - 8, "middle")
    for row, label in plot.ticks.items():
        lines = textwrap.wrap(label, _ROW_LABEL_CHARACTERS, max_lines=2, placeholder=" …")
        for place, line in enumerate(lines):
            y = along(row) + 4 + 13 * (place - (len(lines) - 1) / 2)
            yield _text(line, _LEFT_OF_ROWS - 10, y, "end")
    for above, below in pairwise(plot.ticks):
        y = along((above + below) / 2)
        yield _line("grid", (0, y), (_WIDTH - _RIGHT, y))


def _data(plot: Plot, along: Scale, value: Scale) -> Iterator[str]:
    drawn = [(number, line) for number, line in enumerate(plot.series.values()) if line]
    for place, (number, line) in enumerate(drawn):
        # Side by side, or their intervals would hide each other.
        shift = _APART * (place - (len(drawn) - 1) / 2) if line[0].interval else 0

        def at(point: Point, y: float, shift: float = shift) -> tuple[float, float]:
            spot = along(point.x) + shift, value(y)
            return (spot[1], spot[0]) if plot.shape == "rows" else spot

        yield f'<g class="s{number}">'
        if plot.shape != "rows" and len(line) > 1:
            yield _line("trend", *(at(point, point.y) for point in line))
        for point in line:
            if point.interval:
                yield _line("interval", *(at(point, end) for end in point.interval))
            if len(line) <= _MOST_DOTS:
                x, y = at(point, point.y)
                yield f'<path class="mark" d="M{x:.1f} {y:.1f}{_MARKS[number]}"/>'
        yield "</g>"


def _line(kind: str, *corners: tuple[float, float]) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
    return f'<polyline class="{kind}" points="{path}"/>'


def _text(words: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'
