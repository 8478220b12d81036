"""One linear ranking for turns and memories. To tune it, change a weight or add a feature."""

import re

from oogway.domain.items import Scored
from oogway.domain.question import Question
from oogway.store import scoring, search
from oogway.store.database import Database
from oogway.store.scoring import Match
from oogway.store.search import Within

# For each of words and meaning, and for each of the owner and the assistant.
CANDIDATES = 40

WEIGHTS = {
    "words": 0.6,
    "meaning": 1.0,
    # The owner reviewed it.
    "memory": 0.3,
    # An assistant restates what it was given, often in the question's own words.
    "assistant": -0.5,
    # On top of that, for an answer known to draw on memory or reference.
    "secondhand": -0.2,
    # An earlier asking of a question resembles it more than its answer does.
    "only_asks": -0.6,
    # What was edited away must not outrank its replacement.
    "off_branch": -1.0,
}

# Closeness above an answer's mostly shows the same wording, and would drown the other features.
BEYOND_AN_ANSWER = 0.3

_SENTENCE_END = re.compile(r"[.!。\n]\s")


def rank(
    database: Database, question: Question, within: Within, candidates: int = CANDIDATES
) -> list[Scored]:
    """Every candidate passage, best first."""
    with database.transaction() as connection:
        weights = search.term_weights(connection, within.owner, question.terms)
        ids = search.by_words(connection, within, weights, candidates)
    vector = question.vector()
    with database.transaction() as connection:
        if vector:
            ids += search.by_meaning(connection, within, vector, candidates)
        matches = search.matches(connection, within.owner, ids, weights, vector)
    scored = [
        _score(match, signals)
        for match, signals in zip(matches, scoring.signals(matches, weights, vector), strict=True)
    ]
    return sorted(scored, key=lambda s: (s.score, s.item.at, s.item.key), reverse=True)


def best_of_each(ranked: list[Scored]) -> list[Scored]:
    """Keep each turn's or memory's best passage."""
    best: dict[tuple[str, str | None, str], Scored] = {}
    for scored in ranked:
        best.setdefault((scored.item.type, scored.item.chat_id, scored.item.id), scored)
    return list(best.values())


def _score(match: Match, signals: dict[str, float]) -> Scored:
    item = match.item
    features = signals | {
        "memory": float(item.type == "memory"),
        "assistant": float(item.role == "assistant"),
        "secondhand": float(match.secondhand),
        "only_asks": float(item.type == "turn" and _only_asks(item.text)),
        "off_branch": float(not item.on_branch),
    }
    # Until a passage has its vector, its words stand in, so that the newest are not buried.
    meaning = features.get("meaning", features["coverage"])
    values = features | {"meaning": min(meaning, 1 + BEYOND_AN_ANSWER * (meaning - 1))}
    return Scored(item, sum(WEIGHTS[name] * values[name] for name in WEIGHTS), features)


def _only_asks(text: str) -> bool:
    return text.rstrip().endswith(("?", "？")) and not _SENTENCE_END.search(text)
