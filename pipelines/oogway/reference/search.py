"""Finding the passages that bear on a question, in the owner's documents and attached libraries."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from oogway.domain.errors import UnavailableError
from oogway.domain.items import Scored
from oogway.domain.reference import Library
from oogway.domain.vectors import QueryVector
from oogway.inference.ollama import Ollama
from oogway.language.retrieval import Question
from oogway.reference import gate
from oogway.reference.gate import Calibrations, ScaledQuery
from oogway.reference.library_query import LibraryPool, LibraryQuery
from oogway.store import library
from oogway.store.database import Database
from oogway.store.library import LibraryStatistics, Match

CANDIDATES = 8
MOST_PASSAGES = 4
_THREADS = 8


@dataclass
class Consulted:
    passages: list[Scored] = field(default_factory=list)
    # Each completes "Reference on, but …".
    problems: list[str] = field(default_factory=list)
    is_empty: bool = False
    # Some of the owner's documents can be found only by their words so far.
    is_filling: bool = False


class Reference:
    """It has threads and connections of its own, so that a slow library holds up no recall."""

    def __init__(self, database: Database, ollama: Ollama) -> None:
        self._database, self._ollama = database, ollama
        self._threads = ThreadPoolExecutor(_THREADS, "library")
        self._helpers = ThreadPoolExecutor(_THREADS, "words")
        self._calibrations = Calibrations(ollama, self._helpers)
        self._lock = threading.Lock()
        self._pools: dict[Library, LibraryPool] = {}

    def search(self, question: Question, *other_wordings: Question) -> Consulted:
        result = self._search(question)
        for wording in other_wordings:
            # A library that has failed is not waited for twice.
            if not (result.problems or result.is_empty):
                more = self._search(wording)
                result = replace(more, passages=result.passages + more.passages)
        result.passages = _best(result.passages)
        return result

    def _search(self, question: Question) -> Consulted:
        vector = question.vector()
        result, calls = Consulted(), list[LibraryQuery]()
        try:
            with self._database.consulting() as connection:
                pools = self._pools_for(library.attached_libraries(connection))
                calls = [LibraryQuery(self._threads, pool, question, vector) for pool in pools]
                held = library.statistics(connection, question.terms, vector)
            result.is_empty = not (held.passages or calls)
            if held.passages:
                scaled = self._scaled(vector, result.problems) if vector and held.space_id else None
                result.passages += self._in_documents(held, scaled)
                result.is_filling = held.is_filling
        except UnavailableError:
            result.problems.append("your documents could not be searched in time")
        for call in calls:
            try:
                result.passages += call.result()
            except UnavailableError as error:
                result.problems.append(f"the library “{call.library.name}” {error}")
        return result

    def close(self) -> None:
        for threads in (self._threads, self._helpers):
            threads.shutdown(wait=False, cancel_futures=True)
        self._pools_for([])

    def _scaled(self, vector: QueryVector, problems: list[str]) -> ScaledQuery | None:
        try:
            return self._calibrations.scaled(vector)
        except UnavailableError:
            problems.append("your documents were searched by words only")
            return None

    def _in_documents(self, held: LibraryStatistics, scaled: ScaledQuery | None) -> list[Scored]:
        vector = scaled.vector if scaled else None

        def by_words() -> list[Match]:
            with self._database.consulting() as connection:
                return library.by_words(connection, held, vector, CANDIDATES)

        def by_meaning(*, further: bool) -> list[Match]:
            if vector is None:
                return []
            with self._database.consulting() as connection:
                return library.by_meaning(connection, held, vector, CANDIDATES, further=further)

        def fitting(near: list[Match]) -> list[Scored]:
            matches = {match.item.id: match for match in [*near, *worded.result()]}
            return gate.select(list(matches.values()), held.weights, scaled, held.passages)

        worded = self._helpers.submit(by_words)
        found = fitting(by_meaning(further=False))
        # The usual search of an index can miss a few passages that lie apart from all the others.
        return fitting(by_meaning(further=True)) if held.is_indexed and not found else found

    def _pools_for(self, libraries: list[Library]) -> list[LibraryPool]:
        with self._lock:
            for gone in self._pools.keys() - set(libraries):
                self._pools.pop(gone).close()
            for new in (one for one in libraries if one not in self._pools):
                self._pools[new] = LibraryPool(self._ollama, self._calibrations, new)
            return list(self._pools.values())


def _best(fitting: list[Scored]) -> list[Scored]:
    distinct: dict[str, Scored] = {}
    for scored in sorted(fitting, key=lambda s: (-s.score, s.item.key)):
        distinct.setdefault(scored.item.text, scored)
    return list(distinct.values())[:MOST_PASSAGES]
