"""Works off the queue of passages and reference chunks that wait for a vector."""

from collections.abc import Callable

from oogway.domain.errors import TextRefusedError
from oogway.domain.vectors import Space
from oogway.inference.embedder import Embedder
from oogway.store import hnsw, jobs, spaces, vectors
from oogway.store.database import Database
from oogway.store.jobs import JobKind
from oogway.writeback import sizes

# Ollama serves one request at a time, so a chat's question may wait for a whole batch.
BATCH = 8


class EmbeddingWork:
    def __init__(
        self, database: Database, embedder: Embedder, is_busy: Callable[[], bool] = bool
    ) -> None:
        self._is_busy = is_busy
        self._database = database
        self._embedder = embedder
        sizes.guard(database, embedder)
        self._adopted: tuple[Space, int] | None = None
        # So that a library that does not grow gets no query from here.
        self._library_may_lack_a_graph = True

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
                spaces.mark_gaps(connection, space_id, batch)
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
            self._library_may_lack_a_graph = True
        return len(batch) - len(undone)

    def build_graphs(self) -> int:
        """Index the shelves that have outgrown a scan, and clear away what old embedders left.

        It can take minutes, so it runs apart.
        """
        if not self._adopted:
            return 0
        space_id, shelves = self._adopted[1], list[hnsw.PassageVectors | hnsw.ChunkVectors]()
        with self._database.transaction() as connection:
            shelves += hnsw.unindexed_passages(connection, space_id)
            if self._library_may_lack_a_graph:
                self._library_may_lack_a_graph = False
                if shelf := hnsw.unindexed_chunks(connection, space_id):
                    shelves.append(shelf)
                    self._library_may_lack_a_graph = True
        for lacking in shelves:
            with self._database.apart() as connection:
                hnsw.build(connection, lacking)
        return self._clear_away(space_id)

    def _clear_away(self, space_id: int) -> int:
        with self._database.transaction() as connection:
            spaces.set_aside_abandoned(connection, space_id)
            outlived = spaces.outlived(connection, space_id)
        if outlived is None or self._is_busy():
            return 0
        with self._database.apart() as connection:
            if not hnsw.drop_of_space(connection, outlived):
                return 0
        with self._database.transaction() as connection:
            return spaces.clear_some(connection, outlived)

    def _space(self) -> tuple[Space, int]:
        space = self._embedder.space()
        if self._adopted and self._adopted[0] == space:
            with self._database.transaction() as connection:
                is_replaced = spaces.catch_up(connection, self._adopted[1])
            if is_replaced:
                self._embedder.meet_the_store_again()
            return self._adopted
        with self._database.transaction() as connection:
            space_id = spaces.adopt(connection, space)
        self._adopted, self._library_may_lack_a_graph = (space, space_id), True
        return self._adopted
