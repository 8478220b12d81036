"""Whether one statement says, or repeats, what another does. By words alone, so never a guess."""

import re
from functools import lru_cache

from oogway.domain.terms import content_terms, terms

_CONTRACTIONS = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will"}
_CONTRACTION = re.compile("|".join(_CONTRACTIONS))
_PADDING = frozenset(terms("a an the really also just still actually well so do does"))
# Parts "12V" into "12 V".
_UNIT = re.compile(r"(?<=\d)(?=[^\W\d])")
_NEGATION = re.compile(r"\b(?:not|no|never|cannot)\b|n['’]t\b", re.IGNORECASE)
_CITATION = re.compile(r"\[[\d, ]{1,20}\]")


def alike(one: str, other: str) -> bool:
    """The same words in the same order, but for case, punctuation and padding."""
    return _essence(one) == _essence(other)


@lru_cache(maxsize=8192)
def subject(text: str) -> frozenset[str]:
    """The terms that say what a sentence is about."""
    return frozenset(content_terms(_UNIT.sub(" ", _CITATION.sub("", text))))


def restates(sentence: str, statement: str) -> bool:
    wanted = subject(statement)
    if bool(_NEGATION.search(sentence)) != bool(_NEGATION.search(statement)):
        return False
    # One word is too little to go by.
    return wanted <= subject(sentence) if len(wanted) > 1 else alike(sentence, statement)


def draws_on(sentence: str, statement: str) -> bool:
    """For an answer that is known to have had the statement before it."""
    shared = subject(statement) & subject(sentence)
    return bool(shared) and 2 * len(shared) >= min(len(subject(statement)), len(subject(sentence)))


def has_old_value(sentence: str, old: str, new: str) -> bool:
    """Errs towards yes, which costs only that the correction comes along."""
    shared, dropped = subject(old) & subject(sentence), subject(old) - subject(new)
    if dropped:
        return bool(shared & dropped) and len(shared) >= min(2, len(subject(old)))
    # The correction only adds words, such as "not".
    return bool(shared) and 3 * len(shared) >= 2 * len(subject(old))


@lru_cache(maxsize=8192)
def _essence(text: str) -> tuple[str, ...]:
    spelt_out = _CONTRACTION.sub(lambda m: _CONTRACTIONS[m[0]], text.lower().replace("’", "'"))
    # A sign changes a number, and a text without words is still itself.
    found = terms(re.sub(r"(?<!\w)[-−](?=\d)", "minus ", spelt_out))
    return tuple(term for term in found if term not in _PADDING) or (text,)
