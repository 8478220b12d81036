"""Finding the passages of the library that bear on a question."""

from oogway.domain.items import Scored
from oogway.domain.question import Question, fit
from oogway.store import library, scoring
from oogway.store.database import Database

CANDIDATES = 30
MOST_PASSAGES = 4
# Lower than memory's bar, because the owner asked for reference in this chat.
LEAST_FIT = 0.4
WORDS_WEIGHT = 0.3


def search(database: Database, question: Question) -> list[Scored]:
    vector = question.vector()
    with database.transaction() as connection:
        weights = library.term_weights(connection, question.terms)
        matches = library.matches(connection, weights, vector, CANDIDATES)
    fitting = [
        Scored(match.item, fit(signals) + WORDS_WEIGHT * signals["words"], signals)
        for match, signals in zip(matches, scoring.signals(matches, weights, vector), strict=True)
        if fit(signals) >= LEAST_FIT
    ]
    distinct: dict[str, Scored] = {}
    for scored in sorted(fitting, key=lambda s: (-s.score, s.item.key)):
        distinct.setdefault(scored.item.text, scored)
    return list(distinct.values())[:MOST_PASSAGES]
