"""The search of statements, which finds what bears on a message that does not ask for it.

It runs apart from the search of passages, so that a taste does not compete with all the chatter.
"""

from collections.abc import Callable, Sequence

from oogway.domain.items import Item, Scored
from oogway.language.labels import TELLING, Label, Reading
from oogway.language.similarity import distinctive_terms
from oogway.language.statements import Statement
from oogway.language.usage import rare_terms
from oogway.store import statements
from oogway.store.database import Connection
from oogway.store.search import Within
from oogway.store.statements import StoredStatement

_LOOKED_AT = 60
# Taken off the cosine of a statement that surely does not last.
_FOR_PASSING = 0.12
# For a shared word that is rare in English, and for a shared word of any other weight.
_FOR_A_RARE_WORD, _FOR_A_WORD = 0.1, 0.04
# The score that a statement needs and how many are given: for advice, for a remark of his, and for
# a question about his life, which the search of passages answers first.
_FOR_ADVICE, _FOR_A_REMARK, _FOR_A_QUESTION = (0.1, 7), (0.24, 3), (0.3, 2)
_MOST_BEHIND = 0.25
_IMPERSONAL: tuple[Label, ...] = ("general", "chatter", "unreal", "profile", "resume")


def is_searched_for(reading: Reading) -> bool:
    """Whether a statement of a new message is about his own affairs."""
    return max(_wants(reading).values()) > reading.chance(*_IMPERSONAL)


def bearing_on(
    connection: Connection,
    within: Within,
    said: Statement,
    subjects: Sequence[tuple[str, list[float]]],
    is_shown: Callable[[Item], bool],
) -> list[Scored]:
    """What to supply for one statement of a message. `subjects` each have their reader's id."""
    wants = _wants(said.reading)
    bar, most = max(wants, key=wants.__getitem__)
    near = (s for it in subjects for s in statements.nearest(connection, within, *it, _LOOKED_AT))
    scored = best_of([[_scored(one, said.said.text) for one in near]])
    # If what fits best is in the prompt already, the rest is no better for that.
    bar = max(bar, scored[0].score - _MOST_BEHIND) if scored else bar
    return [s for s in scored if s.score >= bar and not is_shown(s.item)][:most]


def best_of(found: Sequence[Sequence[Scored]]) -> list[Scored]:
    """Each statement once, the best first."""
    rising = sorted((s for one in found for s in one), key=lambda s: s.score)
    return sorted({s.item.key: s for s in rising}.values(), key=lambda s: -s.score)


def _wants(reading: Reading) -> dict[tuple[float, int], float]:
    return {
        _FOR_ADVICE: reading.chance("advice"),
        _FOR_A_REMARK: reading.chance(*TELLING, "private"),
        _FOR_A_QUESTION: reading.chance("recollect"),
    }


def _scored(statement: StoredStatement, message: str) -> Scored:
    keys = " ".join([statement.item.text, *(statement.cues or ())])
    shared = distinctive_terms(keys) & distinctive_terms(message)
    words = _FOR_A_RARE_WORD if shared & rare_terms(message) else _FOR_A_WORD * bool(shared)
    features = {"nearness": round(statement.nearness, 4), "lasting": round(statement.lasting, 4)}
    score = statement.nearness + words - _FOR_PASSING * (1 - statement.lasting)
    return Scored(statement.item, score, features)
