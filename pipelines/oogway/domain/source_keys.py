"""Reads the key that names an item among the sources of an answer, as `Item.key` writes it."""

import re
from dataclasses import dataclass

_KEY = re.compile(r"oogway:(turn|memory|reference):(.*):(\d{1,9}):(\d{1,9})")


@dataclass(frozen=True)
class SourceKey:
    type: str
    # Each (chat, id) that it can stand for, since either may hold a colon.
    places: list[tuple[str, str]]
    version: int
    start: int


def read(key: str | None) -> SourceKey | None:
    if not (found := _KEY.fullmatch(key or "")):
        return None
    both = found[2]
    places = [(both[: colon.start()], both[colon.end() :]) for colon in re.finditer(":", both)]
    return SourceKey(found[1], places, int(found[3]), int(found[4]))
