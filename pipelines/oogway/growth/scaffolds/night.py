"""The nightly pass, for an owner who has asked for it."""

from collections.abc import Callable

from oogway.growth.scaffolds import tables, testing
from oogway.inference.ollama import Ollama
from oogway.store.database import Database


def run(database: Database, ollama: Ollama, owner: str, cancelled: Callable[[], bool]) -> None:
    with database.transaction() as connection:
        if not tables.has_opted_in(connection, owner):
            return
    if model := testing.model_of(database, ollama, owner):
        due = testing.due(database, owner, model)
        list(testing.run(database, ollama, owner, model, due, cancelled))
