"""Where probes are kept: in the owner's store or, for the starter set, in one apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from oogway.cli.common import load_settings, resolve_owner
from oogway.domain.errors import InvalidInputError
from oogway.growth.probes import starter as starter_set
from oogway.launch import stack
from oogway.launch.settings import Settings
from oogway.store.database import Database

StarterOption = Annotated[
    bool, typer.Option("--starter", help="The starter set, on its invented history.")
]


@contextmanager
def opened(owner: str | None, starter: bool) -> Iterator[tuple[Settings, Database, str]]:
    settings = load_settings()
    if starter:
        if owner:
            raise InvalidInputError("The starter set is nobody's. Leave out --owner or --starter.")
        settings = stack.apart(settings, settings.home / "starter")
    with stack.database(settings) as database:
        if starter:
            starter_set.install(database, settings.home / "documents")
        with database.transaction() as connection:
            chosen = starter_set.OWNER if starter else resolve_owner(connection, owner)
        yield settings, database, chosen
