"""Finding the passages that bear on a question, in the owner's documents and attached libraries."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from oogway.domain.errors import UnavailableError
from oogway.domain.items import Scored
from oogway.domain.question import Question, TermWeights, fit
from oogway.domain.reference import Library
from oogway.domain.vectors import QueryVector
from oogway.inference.ollama import Ollama
from oogway.reference.outside.searching import Call, Line
from oogway.store import attached, library_search
from oogway.store.database import Database
from oogway.store.library_search import Match, Survey

CANDIDATES = 8
MOST_PASSAGES = 4
# Lower than memory's bar, because the owner asked for reference in this chat.
LEAST_FIT = 0.4
WORDS_WEIGHT = 0.3
_THREADS = 8


@dataclass
class Consulted:
    passages: list[Scored] = field(default_factory=list)
    # Each completes "Reference on, but …".
    problems: list[str] = field(default_factory=list)
    is_empty: bool = False


class Reference:
    """It has threads and connections of its own, so that a slow library holds up no recall."""

    def __init__(self, database: Database, ollama: Ollama) -> None:
        self._database, self._ollama = database, ollama
        self._threads = ThreadPoolExecutor(_THREADS, "library")
        self._helpers = ThreadPoolExecutor(_THREADS, "words")
        self._lock = threading.Lock()
        self._lines: dict[Library, Line] = {}

    def search(self, question: Question) -> Consulted:
        vector = question.vector()
        result, calls = Consulted(), list[Call]()
        try:
            with self._database.consulting() as connection:
                lines = self._lines_to(attached.libraries(connection))
                calls = [Call(self._threads, line, question, vector) for line in lines]
                held = library_search.survey(connection, question.terms, vector)
            result.is_empty = not (held.passages or calls)
            if held.passages:
                result.passages += self._in_documents(held, vector if held.space_id else None)
        except UnavailableError:
            result.problems.append("your documents could not be searched in time")
        # Nothing says which words are rare there.
        alike = TermWeights(dict.fromkeys(question.terms, 1.0), 1.0)
        for call in calls:
            try:
                matches, own_vector = call.result()
                result.passages += _fitting(matches, alike, own_vector)
            except UnavailableError as error:
                result.problems.append(f"the library “{call.library.name}” {error}")
        result.passages = _best(result.passages)
        return result

    def close(self) -> None:
        for threads in (self._threads, self._helpers):
            threads.shutdown(wait=False, cancel_futures=True)
        self._lines_to([])

    def _in_documents(self, held: Survey, vector: QueryVector | None) -> list[Scored]:
        def by_words() -> list[Match]:
            with self._database.consulting() as connection:
                return library_search.by_words(connection, held, vector, CANDIDATES)

        worded, near = self._helpers.submit(by_words), []
        if vector:
            with self._database.consulting() as connection:
                near = library_search.by_meaning(connection, held, vector, CANDIDATES)
        matches = {match.item.id: match for match in [*near, *worded.result()]}
        return _fitting(list(matches.values()), held.weights, vector)

    def _lines_to(self, libraries: list[Library]) -> list[Line]:
        with self._lock:
            for gone in self._lines.keys() - set(libraries):
                self._lines.pop(gone).close()
            for new in (one for one in libraries if one not in self._lines):
                self._lines[new] = Line(self._ollama, new)
            return list(self._lines.values())


def _fitting(
    matches: list[Match], weights: TermWeights, vector: QueryVector | None
) -> list[Scored]:
    best = max((match.bm25 for match in matches), default=0) or 1
    fitting = []
    for match in matches:
        signals = {"words": match.bm25 / best, "coverage": weights.coverage(match.terms)}
        if vector and match.cosine is not None:
            signals["meaning"] = vector.scale.closeness(match.cosine)
        if (score := fit(signals)) >= LEAST_FIT:
            fitting.append(Scored(match.item, score + WORDS_WEIGHT * signals["words"], signals))
    return fitting


def _best(fitting: list[Scored]) -> list[Scored]:
    distinct: dict[str, Scored] = {}
    for scored in sorted(fitting, key=lambda s: (-s.score, s.item.key)):
        distinct.setdefault(scored.item.text, scored)
    return list(distinct.values())[:MOST_PASSAGES]
