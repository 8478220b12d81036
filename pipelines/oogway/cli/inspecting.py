"""`oogway inspect`."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from oogway.domain.errors import InvalidInputError
from oogway.launch import terminal
from oogway.reference.inspection import report, statements, survey


def inspect(
    url: Annotated[
        str | None, typer.Argument(help="As postgresql://user:password@host/database.")
    ] = None,
    sql: Annotated[
        bool, typer.Option("--sql", help="Print the statements, without connecting.")
    ] = False,
) -> None:
    """Describe a PostgreSQL database without changing it. The report is safe to paste anywhere."""
    if sql:
        terminal.out.print(statements.script())
        return
    if not url:
        raise InvalidInputError("Name the database, as postgresql://user:password@host/database.")
    with terminal.progress("Reading, in one read-only transaction") as progress:
        found = survey.take(url, progress)
    terminal.out.print(report.write(found, datetime.now(UTC)))
