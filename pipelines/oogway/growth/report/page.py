"""The report as one HTML file, which runs nothing and fetches nothing."""

import re
from collections.abc import Iterable
from html import escape
from importlib import resources

from oogway.growth.report import drawing
from oogway.growth.report.parts import Plot, Report, Section, Table

_COMMAND = re.compile("`([^`]+)`")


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
        f'<path class="mark" d="M0 0{drawing.MARKS[number]}"/></svg>{escape(name)}</span>'
        for number, (name, line) in enumerate(plot.series.items())
        if line
    )
    legend = f'<div class="legend">{keys}</div>' if len(plot.series) > 1 else ""
    caption = f"<figcaption>{escape(plot.title)}</figcaption>"
    return f"<figure>{caption}{legend}{drawing.svg(plot)}</figure>"


def _table(table: Table) -> str:
    caption = table.title and f"<caption>{escape(table.title)}</caption>"
    rows = [_row("th", table.headings), *(_row("td", row) for row in table.rows)]
    return f'<div class="table"><table>{caption}{"".join(rows)}</table></div>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _prose(text: str) -> str:
    return _COMMAND.sub(r"<code>\1</code>", escape(text))
