"""Searching by words, and the opening words of stars. Unlike recall, it leaves no trail."""

from collections.abc import Iterable
from typing import Any

from oogway.language.terms import content_terms, terms
from oogway.language.text import one_line
from oogway.store import star_lookup
from oogway.store.database import Connection

MOST_FOUND = 2000
_LENGTH = 200


def search(connection: Connection, owner: str, query: str) -> dict[str, Any]:
    wanted = content_terms(query) or list(dict.fromkeys(terms(query)))
    found = star_lookup.with_terms(connection, owner, wanted, MOST_FOUND)
    return {"stars": found, "most": MOST_FOUND}


def openings(connection: Connection, owner: str, stars: Iterable[int]) -> dict[int, str]:
    found = star_lookup.openings(connection, owner, stars, 2 * _LENGTH)
    return {number: one_line(text, _LENGTH) for number, text in found.items()}
