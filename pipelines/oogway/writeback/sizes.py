"""Holds an embedder to the size of its space's vectors, and mends a space that has two sizes.

A space's size is written nowhere. It shows in the stored vectors, and in what Ollama declares of
the model. Either may be wrong, so an embedder that keeps to another size is believed in the end.
"""

import threading
import time
from collections import Counter
from dataclasses import dataclass

from oogway.domain.errors import UnavailableError
from oogway.domain.vectors import Space
from oogway.inference.embedder import Embedder, wrong_size
from oogway.store import sizes
from oogway.store.database import Database

PATIENCE_SECONDS = 120.0
# Refusals further apart than this are not known to be one fault.
_LONGEST_PAUSE = 30


@dataclass
class _Doubt:
    answer: tuple[Space, int]
    expected: int
    since: float
    last: float


def guard(database: Database, embedder: Embedder) -> None:
    embedder.admit = embedder.admit or _Guard(database).admit


def expected_size(held: Counter[int], given: int, declared: int | None, before: int = 0) -> int:
    """The size of a space whose embedder has just given a vector. `before` is its earlier size."""
    if declared and (declared == given or declared in held):
        return declared
    usual = max(held, key=lambda size: (held[size], size), default=before or declared or given)
    # A fault is likelier to cut a vector short than to add to it.
    is_whole_again = given > usual and (given in held or not (held or declared))
    return given if is_whole_again else usual


class _Guard:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._admitted: dict[Space, int] = {}
        self._doubt: _Doubt | None = None

    def admit(self, space: Space, size: int, declared: int | None, is_new: bool) -> None:
        with self._lock:
            if is_new or size != self._admitted.get(space):
                self._examine(space, size, declared)
            self._admitted[space], self._doubt = size, None

    def _examine(self, space: Space, size: int, declared: int | None) -> None:
        now, doubt = time.monotonic(), self._doubt
        if doubt and doubt.answer == (space, size) and now - doubt.last < _LONGEST_PAUSE:
            doubt.last = now
            if now - doubt.since < PATIENCE_SECONDS:
                raise UnavailableError(wrong_size(space.model, size, doubt.expected))
        else:
            doubt = None
        with self._database.transaction() as connection:
            space_id = sizes.id_of(connection, space)
            held = sizes.held(connection, space_id) if space_id else Counter[int]()
            expected = expected_size(held, size, declared, self._admitted.get(space, 0))
            # Where the store and Ollama agree, no patience makes the embedder right.
            if size != expected and (doubt is None or declared in held):
                self._doubt = _Doubt((space, size), expected, now, now)
                raise UnavailableError(wrong_size(space.model, size, expected))
            if space_id and held.keys() - {size}:
                sizes.keep_only(connection, space_id, size)
