"""Works off the queue of passages and reference chunks that wait for a vector."""

from collections.abc import Callable

from oogway.domain.errors import TextRefusedError
from oogway.domain.vectors import Space
from oogway.inference.embedder import Embedder
from oogway.store import graphs, jobs, vectors
from oogway.store.database import Database

# Ollama serves one request at a time, so a chat's question may wait for a whole batch.
BATCH = 8


class EmbeddingWork:
    def __init__(
        self, database: Database, embedder: Embedder, is_busy: Callable[[], bool] = bool
    ) -> None:
        self._is_busy = is_busy
        self._database = database
        self._embedder = embedder
        self._adopted: tuple[Space, int] | None = None

    def step(self) -> int:
        """Do one batch, the most urgent first. Returns how many jobs it took up."""
        space, space_id = self._space()
        # An import or a library can take hours, and must not slow a chat's model meanwhile.
        kinds = jobs.EMBEDDING[:1] if self._is_busy() else jobs.EMBEDDING
        with self._database.transaction() as connection:
            batch = next(filter(None, (jobs.claim(connection, k, BATCH) for k in kinds)), None)
            if not batch:
                return 0
            texts = vectors.texts_of(connection, batch)
            made = self._embedder.passages(space, list(texts.values())) if texts else []
            done = set(batch)
            for job, result in zip(texts, made, strict=True):
                if isinstance(result, TextRefusedError):
                    jobs.postpone(connection, job, str(result))
                    done.remove(job)
                else:
                    vectors.save(connection, job, space_id, result)
            jobs.finish(connection, *done)
        return len(batch)

    def build_graphs(self) -> int:
        """Index the shelves that have outgrown a scan. It can take minutes, so it runs apart."""
        if self._adopted:
            with self._database.transaction() as connection:
                shelves = graphs.lacking(connection, self._adopted[1])
            for shelf in shelves:
                with self._database.apart() as connection:
                    graphs.build(connection, shelf)
        return 0

    def _space(self) -> tuple[Space, int]:
        space = self._embedder.space()
        if self._adopted is None or self._adopted[0] != space:
            with self._database.transaction() as connection:
                space_id = vectors.register(connection, space)
                vectors.queue_missing(connection, space_id)
            self._adopted = (space, space_id)
        return self._adopted
