"""Whether an answer draws on a text, by the distinctive words, numbers and names they share."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from spellchecker import SpellChecker

from oogway.language.sentences import sentences
from oogway.language.similarity import subject
from oogway.language.terms import terms
from oogway.language.wording import numbers

# The commonest words of English show nothing alone. Those after the second bound are rare.
_COMMON, _FAMILIAR = 1200, 6000
# What a shared word counts for, and what one sentence must gather.
_WEIGHTS = {"common": 0.3, "familiar": 0.6, "rare": 1.0}
_FOR_A_DIGIT = 0.5
_ENOUGH = 1.0
# Where the text was not chosen for the question, or the answer is long, chance brings more matches.
_MORE_IF_UNASKED, _LONG_ANSWER = 0.2, 60
_LIST_NUMBER = re.compile(r"^\s*\d+[.)]", re.MULTILINE)


def weight_of(shared: Iterable[str]) -> float:
    """How much it shows that two texts share these terms. One rare word counts for 1."""
    return sum(map(_weight, shared))


def is_used(text: str, answer: str, asked: str, *, was_sought: bool) -> bool:
    """Whether a sentence of the answer has words of the text that `asked` did not give it."""
    told = subject(text) - subject(asked)
    said = _sentences(answer)
    enough = _ENOUGH + _MORE_IF_UNASKED * (not was_sought and sum(map(len, said)) > _LONG_ANSWER)
    for sentence in said:
        new = weight_of(told & sentence)
        # "Your pump runs on 12 volts" adds little to the question, but it is all that was told.
        is_all = was_sought and told and 2 * len(told & sentence) >= len(told)
        if new >= enough or is_all:
            return True
    return was_sought and any(_is_mostly_from(text, s.text, asked) for s in sentences(answer)[:2])


def _is_mostly_from(text: str, sentence: str, asked: str) -> bool:
    """A plain answer may take only a common word or a number from the text, and add little else."""
    told, said, given = ({*subject(one), *numbers(one)} for one in (text, sentence, asked))
    return bool(told & said & given) and 2 * len(told & said - given) >= len(said - given) > 0


@lru_cache(maxsize=8)
def _sentences(answer: str) -> list[frozenset[str]]:
    return [subject(sentence.text) for sentence in sentences(_LIST_NUMBER.sub("", answer))]


def _weight(term: str) -> float:
    if term.isdigit():
        return min(_FOR_A_DIGIT * len(term), _WEIGHTS["familiar"] + 0.1 * len(term))
    rank = _ranks().get(term, _FAMILIAR)
    return _WEIGHTS["common" if rank < _COMMON else "familiar" if rank < _FAMILIAR else "rare"]


@cache
def _ranks() -> dict[str, int]:
    commonest = Counter(SpellChecker().word_frequency.dictionary).most_common(_FAMILIAR)
    return {t: rank for rank, (word, _) in reversed([*enumerate(commonest)]) for t in terms(word)}
