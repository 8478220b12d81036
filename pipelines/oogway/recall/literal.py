"""Search by the words themselves, spelt right or nearly so, and by date."""

from dataclasses import dataclass

from oogway.domain.items import Item
from oogway.language import similarity
from oogway.language.phrases import holds, plain
from oogway.language.terms import content_terms, terms
from oogway.store import search, vocabulary
from oogway.store.database import Connection
from oogway.store.search import Spellings, Within

_CANDIDATES = 200
# Each one is compared with every term that the owner has used.
_MOST_MISSPELT = 6


@dataclass(frozen=True)
class Hits:
    items: list[Item]
    by_near_spelling: bool = False


def by_words(connection: Connection, within: Within, words: str) -> Hits:
    """The very phrase first, then all its words in any order. Failing both, near spellings."""

    def holding(spellings: Spellings) -> list[Item]:
        ids = search.holding(connection, within, spellings, _CANDIDATES)
        return search.items(connection, within.owner, ids)

    def exactly(wanted: list[str]) -> list[Item]:
        return holding([{term: 0} for term in dict.fromkeys(wanted)])

    # `plain` parts digits from letters, so that "plot17" finds "Plot-17".
    forms = dict.fromkeys([tuple(terms(words)), tuple(terms(plain(words)))])
    phrase = [item for form in forms for item in exactly(list(form)) if holds(item.text, words)]
    wanted = content_terms(words)
    if found := list(dict.fromkeys([*phrase, *exactly(wanted)])):
        return Hits(found)
    if not 0 < len(wanted) <= _MOST_MISSPELT:
        return Hits([])
    known = vocabulary.terms(connection, within.owner)
    return Hits(
        holding([similarity.near_spellings(term, known) for term in wanted]), by_near_spelling=True
    )


def by_date(connection: Connection, within: Within) -> Hits:
    ids = search.during(connection, within, _CANDIDATES)
    return Hits(search.items(connection, within.owner, ids))
