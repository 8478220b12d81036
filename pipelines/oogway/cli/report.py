"""`oogway report`."""

from pathlib import Path
from typing import Annotated

import typer

from oogway.cli.common import OwnerOption, print_table, transaction
from oogway.cli.probe_stores import StarterOption, opened
from oogway.domain.errors import InvalidInputError
from oogway.growth.report import gathering, page
from oogway.growth.report.parts import Report
from oogway.launch import terminal
from oogway.store import snapshots


def report(
    out: Annotated[
        Path | None, typer.Option(help="Also write it, with plots, to this .html file.")
    ] = None,
    starter: StarterOption = False,
    owner: OwnerOption = None,
) -> None:
    """Show whether Oogway develops: continuity, revision, connections, junk and calibration."""
    # The file is replaced, so a slip must not hit another kind.
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise InvalidInputError("Give --out a file name that ends in .html, such as report.html.")
    with transaction() as connection:
        integrity = snapshots.every(connection, "integrity")
        with opened(owner, starter) as (_, database, chosen), database.snapshot() as reading:
            made = gathering.gather(reading, chosen, integrity, starter=starter)
    if out:
        out.write_text(page.html(made), encoding="utf-8")
    _print(made)
    terminal.out.print(
        f"\nThe report with plots is in {out.absolute()}. Open it in a browser."
        if out
        else "\nFor plots, add --out report.html."
    )


def _print(made: Report) -> None:
    def say(text: str, style: str | None = None) -> None:
        terminal.out.print(text, style=style, soft_wrap=not terminal.out.is_terminal)

    say(made.title, "bold")
    say(made.subtitle)
    for section in made.sections:
        say(
            f"\n{section.title}: {' '.join(filter(None, [section.figure, section.finding]))}",
            "bold",
        )
        say(section.meaning, "dim")
        for table in section.tables:
            say(f"\n{table.title}" if table.title else "")
            headings, *rows = _fitted([table.headings, *table.rows])
            print_table(headings, rows)
        if section.notes:
            say("\n" + "\n".join(section.notes))


def _fitted(rows: list[list[str]]) -> list[list[str]]:
    """In a narrow terminal, an interval goes under its figure rather than breaking in two."""
    width = sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True))
    if not terminal.out.is_terminal or width <= terminal.out.width:
        return rows
    return [[cell.replace(" (", "\n(") for cell in row] for row in rows]
