"""The background work that gives passages and reference chunks their vectors, all of one size."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.domain.vectors import Space
from oogway.inference.embedder import Embedder, wrong_size
from oogway.store import hnsw, jobs, vectors
from oogway.store.database import Database
from oogway.store.jobs import JobKind

PATIENCE_SECONDS = 120.0
# Refusals further apart than this are not known to be one fault.
_LONGEST_PAUSE = 30

# Ollama serves one request at a time, so a chat's question may wait for a whole batch.
BATCH = 8


class EmbeddingWork:
    """The worker for the queue of texts that wait for a vector."""

    def __init__(
        self, database: Database, embedder: Embedder, is_busy: Callable[[], bool] = bool
    ) -> None:
        self._is_busy = is_busy
        self._database = database
        self._embedder = embedder
        guard_vector_size(database, embedder)
        self._adopted: tuple[Space, int] | None = None
        # So that a library that does not grow gets no query from here.
        self._library_may_lack_an_index = True

    def step(self, kinds: tuple[JobKind, ...] = jobs.EMBEDDING, size: int = BATCH) -> int:
        """Do one batch, the most urgent first. Returns how many jobs it took up."""
        space, space_id = self._space()
        # An import, a library or a new embedder can take hours, and must not slow a chat's model.
        kinds = kinds[:1] if self._is_busy() else kinds
        with self._database.transaction() as connection:
            batch, is_new = vectors.claim(connection, kinds, space_id, size)
            if not batch:
                return 0
            texts = vectors.texts_of(connection, batch)
            results = self._embedder.passages(space, list(texts.values())) if texts else []
            if not self._embedder.is_still(space):
                return len(batch)
            if is_new:
                vectors.mark_gaps(connection, space_id, batch)
            done, made = set(batch), {}
            for job, result in zip(texts, results, strict=True):
                if isinstance(result, TextRefusedError):
                    jobs.postpone(connection, job, str(result))
                    done.remove(job)
                else:
                    made[job] = result
            undone = vectors.save(connection, space_id, made)
            jobs.finish(connection, *(done - undone))
        if batch[0].is_for_reference:
            self._library_may_lack_an_index = True
        return len(batch) - len(undone)

    def build_indexes(self) -> int:
        """Index the partitions that have outgrown a scan, and clear away what old embedders left.

        It can take minutes, so it has a thread of its own.
        """
        if not self._adopted:
            return 0
        space_id, partitions = self._adopted[1], list[hnsw.Partition]()
        with self._database.transaction() as connection:
            partitions += hnsw.unindexed_passages(connection, space_id)
            if self._library_may_lack_an_index:
                self._library_may_lack_an_index = False
                if chunks := hnsw.unindexed_chunks(connection, space_id):
                    partitions.append(chunks)
                    self._library_may_lack_an_index = True
        for partition in partitions:
            with self._database.apart() as connection:
                hnsw.build(connection, partition)
        return self._clear_away(space_id)

    def _clear_away(self, space_id: int) -> int:
        with self._database.transaction() as connection:
            vectors.set_aside_abandoned(connection, space_id)
            outlived = vectors.outlived_space(connection, space_id)
        if outlived is None or self._is_busy():
            return 0
        with self._database.apart() as connection:
            if not hnsw.drop_of_space(connection, outlived):
                return 0
        with self._database.transaction() as connection:
            return vectors.clear_outlived(connection, outlived)

    def _space(self) -> tuple[Space, int]:
        space = self._embedder.space()
        if self._adopted and self._adopted[0] == space:
            with self._database.transaction() as connection:
                is_replaced = vectors.catch_up(connection, self._adopted[1])
            if is_replaced:
                self._embedder.check_the_store_again()
            return self._adopted
        with self._database.transaction() as connection:
            space_id = vectors.adopt_space(connection, space)
        self._adopted, self._library_may_lack_an_index = (space, space_id), True
        return self._adopted


def guard_vector_size(database: Database, embedder: Embedder) -> None:
    embedder.admit = embedder.admit or _SizeGuard(database).admit


def expected_size(held: Counter[int], given: int, declared: int | None, before: int = 0) -> int:
    """The size of a space whose embedder has just given a vector. `before` is its earlier size."""
    if declared and (declared == given or declared in held):
        return declared
    usual = max(held, key=lambda size: (held[size], size), default=before or declared or given)
    # A fault is likelier to cut a vector short than to add to it.
    is_whole_again = given > usual and (given in held or not (held or declared))
    return given if is_whole_again else usual


@dataclass
class _Refusal:
    """A run of refusals of one size, which was not the expected one."""

    answer: tuple[Space, int]
    expected: int
    since: float
    last: float


class _SizeGuard:
    """The check that an embedder keeps to the size of its space's vectors.

    That size is written nowhere. It shows in the stored vectors, and in what Ollama declares of
    the model. Either may be wrong, so an embedder that keeps to another size is believed in the
    end, and the vectors of the old size are made anew.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._admitted: dict[Space, int] = {}
        self._refusal: _Refusal | None = None

    def admit(self, space: Space, size: int, declared: int | None, is_new: bool) -> None:
        with self._lock:
            if is_new or size != self._admitted.get(space):
                self._examine(space, size, declared)
            self._admitted[space], self._refusal = size, None

    def _examine(self, space: Space, size: int, declared: int | None) -> None:
        now, refusal = time.monotonic(), self._refusal
        if refusal and refusal.answer == (space, size) and now - refusal.last < _LONGEST_PAUSE:
            refusal.last = now
            if now - refusal.since < PATIENCE_SECONDS:
                raise UnavailableError(wrong_size(space.model, size, refusal.expected))
        else:
            refusal = None
        with self._database.transaction() as connection:
            space_id = vectors.space_id_of(connection, space)
            held = vectors.vector_sizes(connection, space_id) if space_id else Counter[int]()
            expected = expected_size(held, size, declared, self._admitted.get(space, 0))
            # Where the store and Ollama agree, no patience makes the embedder right.
            if size != expected and (refusal is None or declared in held):
                self._refusal = _Refusal((space, size), expected, now, now)
                raise UnavailableError(wrong_size(space.model, size, expected))
            if space_id and held.keys() - {size}:
                vectors.keep_only_size(connection, space_id, size)
