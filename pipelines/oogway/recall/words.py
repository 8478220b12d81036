"""Search by words: a query's terms as an owner's index holds them, and literal look-ups."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from oogway.domain.items import Item
from oogway.language import similarity
from oogway.language.phrases import holds, plain
from oogway.language.retrieval import TermWeights, rarity_of
from oogway.language.terms import UNSPACED, content_terms, forms_of, terms
from oogway.store import candidates, search, vocabulary
from oogway.store.database import Connection
from oogway.store.search import Spellings, Within
from oogway.store.vocabulary import TermCounts

_ONE_CHARACTER = re.compile(f"[{UNSPACED}]")
_SPELLABLE = re.compile(rf"[^\W\d_{UNSPACED}]{{4,}}")
_LETTERS_OR_DIGITS = re.compile(r"\d+|[^\W\d]+")

# How much a word counts if it is a guess at a spelling, or if it is not the question's own.
_GUESSED = 0.7
_LESSER = 0.5
# In an unspaced script, a pair of characters that nobody used mostly lies across two words.
_UNKNOWN_PAIR = 0.25
_MOST_GUESSES = 6
# The rarest words are kept. Of those, the search reads as many postings as this allows.
_MOST_WORDS = 16
_MOST_POSTINGS = 8000
# The bounds of a literal look-up.
_CANDIDATES = 200
# Each one is compared with every term that the owner has used.
_MOST_MISSPELT = 6


@dataclass(frozen=True)
class QueryWord:
    """One word of a query, and how rare it is in the index."""

    # The terms that stand for it in the index. It is empty for a word that was never used.
    forms: tuple[str, ...]
    holders: int
    rarity: float
    # The share of its rarity that a match earns.
    trust: float = 1.0
    is_lesser: bool = False

    @property
    def weight(self) -> float:
        return self.rarity * self.trust


@dataclass(frozen=True)
class Words:
    """The words of a query that the index knows."""

    # The rarest first.
    known: list[QueryWord]
    # The rarity of all the question's own words, known or not.
    total: float
    counts: TermCounts

    @property
    def shares(self) -> list[float]:
        """Each known word's share of the whole query."""
        return [0 if word.is_lesser else word.weight / (self.total or 1) for word in self.known]

    @property
    def forms(self) -> list[str]:
        return list(dict.fromkeys(form for word in self.known for form in word.forms))

    @property
    def to_search(self) -> TermWeights:
        """The rarer words. Common ones are slow to read, so they only rank what others find."""
        read, chosen = 0, list[QueryWord]()
        for word in self.known:
            read += word.holders
            if read <= _MOST_POSTINGS or not chosen:
                chosen.append(word)
        weights = {form: word.weight for word in chosen for form in word.forms}
        return TermWeights(weights, self.counts.mean_length)


@dataclass(frozen=True)
class LiteralMatches:
    """What a literal look-up found."""

    items: list[Item]
    by_near_spelling: bool = False


def look_up(
    connection: Connection,
    owner: str,
    wanted: Sequence[str],
    lesser: Sequence[str] = (),
    without: Sequence[int] = (),
    passages: int | None = None,
) -> Words:
    """Count the terms in the index, as if it had so many `passages` and none of `without`."""
    forms = {term: forms_of(term) for term in [*wanted, *lesser]}
    rejoined = _rejoined(wanted)
    counts = vocabulary.term_counts(connection, owner, {*rejoined}.union(*forms.values()))
    holders = _less(connection, owner, counts.holders, without)
    counts = replace(counts, holders=holders, passages=passages or counts.passages)
    held = {t: {f: counts.holders[f] for f in forms[t] if f in counts.holders} for t in forms}
    for term in filter(_ONE_CHARACTER.fullmatch, wanted):
        held[term] = vocabulary.compounds(connection, owner, term)
    guessed = _guesses(connection, owner, [term for term in wanted if not held[term]], without)

    def word(found: dict[str, int], trust: float, *, is_lesser: bool = False) -> QueryWord:
        holders = sum(found.values())
        return QueryWord(
            tuple(found), holders, rarity_of(holders, counts.passages), trust, is_lesser
        )

    own = [word(held[t] or guessed.get(t, {}), 1 if held[t] else _GUESSED) for t in wanted]
    others = [word(held[term], _LESSER, is_lesser=True) for term in lesser]
    others += [word({t: counts.holders[t]}, _GUESSED) for t in rejoined if t in counts.holders]
    known = sorted((w for w in [*own, *others] if w.forms), key=lambda w: (w.holders, w.forms))
    total = math.fsum(
        w.rarity * (_UNKNOWN_PAIR if not w.forms and _ONE_CHARACTER.match(term) else 1)
        for term, w in zip(wanted, own, strict=True)
    )
    return Words(known[:_MOST_WORDS], total, counts)


def by_words(connection: Connection, within: Within, words: str) -> LiteralMatches:
    """Look up the very phrase, then all its words in any order. Failing both, near spellings."""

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
        return LiteralMatches(found)
    if not 0 < len(wanted) <= _MOST_MISSPELT:
        return LiteralMatches([])
    known = vocabulary.terms(connection, within.owner)
    return LiteralMatches(
        holding([similarity.near_spellings(term, known) for term in wanted]), by_near_spelling=True
    )


def by_date(connection: Connection, within: Within) -> LiteralMatches:
    """Look up the opening of each turn and memory in the scope's period."""
    ids = search.during(connection, within, _CANDIDATES)
    return LiteralMatches(search.items(connection, within.owner, ids))


def _guesses(
    connection: Connection, owner: str, unknown: Iterable[str], without: Sequence[int]
) -> dict[str, dict[str, int]]:
    typed = [term for term in unknown if _SPELLABLE.fullmatch(term)]
    # With many unknown words, the subject is new and nothing is misspelt.
    if not 0 < len(typed) <= _MOST_GUESSES:
        return {}
    like = vocabulary.spelt_like(connection, owner, typed)
    meant = {t: [k for k in like if similarity.is_surely_meant(t, k)] for t in typed}
    held = _less(connection, owner, {k: like[k] for ks in meant.values() for k in ks}, without)
    return {t: {k: held[k] for k in meant[t] if k in held} for t in typed}


def _less(
    connection: Connection, owner: str, holders: dict[str, int], without: Sequence[int]
) -> dict[str, int]:
    if not (holders and without):
        return holders
    found = candidates.occurrences(connection, owner, list(without), list(holders))
    return dict(Counter(holders) - Counter(term for term, *_ in found))


def _rejoined(wanted: Sequence[str]) -> list[str]:
    """Terms joined or split, so that "XK-4471" finds "XK4471" and the reverse."""
    joined = [a + b for a, b in pairwise(wanted) if not (a[-1].isdigit() and b[0].isdigit())]
    parts = [part for term in wanted for part in _LETTERS_OR_DIGITS.findall(term)]
    parted = [part for part in parts if len(part) > 1]
    return [term for term in dict.fromkeys([*joined, *parted]) if term not in wanted]
