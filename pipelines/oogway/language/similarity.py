"""Similarity by words alone: of two statements, and of a misspelt term to the known ones."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from oogway.language.negation import is_negated
from oogway.language.phrases import ERASED
from oogway.language.terms import content_terms, terms
from oogway.language.wording import names_in, with_apostrophes, without_lead_in

_CONTRACTIONS = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will"}
_CONTRACTION = re.compile("|".join(_CONTRACTIONS))
_PADDING = frozenset(terms("a an the really also just still actually well so do does"))
# Too common to show by themselves that an answer is about a statement.
_PLAIN = frozenset(
    terms(
        """call come day find give go keep last like live long look love make name need new next
        old one own run see start take thing think time try use want way work year"""
    )
)
# Parts "12V" into "12 V".
_UNIT = re.compile(r"(?<=\d)(?=[^\W\d])")
_NO_WORDS = re.compile(rf"\[[\d, ]{{1,20}}\]|{re.escape(ERASED)}")
_SOMEONE = re.compile(r"\b(?:he|she|they)\b|\b(?:my|your|our|his|her|their) (\w+)", re.IGNORECASE)

# Letters whose stroke Unicode does not count as an accent, and what people type for them.
STROKED, UNSTROKED = "łøđħı", "lodhi"
# In a shorter term, one slip already gives another word.
_LENGTH_FOR_ONE_SLIP = 4
_LENGTH_FOR_TWO_SLIPS = 6


def alike(one: str, other: str) -> bool:
    """Whether they have the same words in the same order, but for case, punctuation and padding."""
    return _essence(one) == _essence(other)


@lru_cache(maxsize=8192)
def subject(text: str) -> frozenset[str]:
    """The terms that say what a sentence is about."""
    return frozenset(_in_order(text))


def distinctive_terms(text: str) -> frozenset[str]:
    """Its subject, without the words that any sentence may have."""
    return subject(text) - _PLAIN


def restates(sentence: str, statement: str) -> bool:
    """Whether the sentence says the same of the same person, and hardly more."""
    sentence, statement = without_lead_in(sentence), without_lead_in(statement)
    if not echoes(sentence, statement):
        return False
    said, wanted = _in_order(sentence), subject(statement)
    return alike(sentence, statement) or (0 < len(said) <= len(wanted) + 1 and said[0] in wanted)


def echoes(sentence: str, statement: str) -> bool:
    """Whether the sentence says the same of the same person, among whatever else."""
    wanted = subject(statement)
    # One word is too little to go by.
    if len(wanted) < 2 or not wanted <= subject(sentence):
        return alike(sentence, statement)
    for who in _SOMEONE.finditer(sentence):
        is_early = not subject(sentence[: who.start()]) & wanted
        if is_early and not set(terms(who[1] or who[0])) <= set(terms(statement)):
            return False
    return is_negated(sentence) == is_negated(statement)


def draws_on(sentence: str, statement: str) -> bool:
    """Whether a sentence, written with the statement in view, shares half of their terms."""
    shared = subject(statement) & subject(sentence)
    return bool(shared) and 2 * len(shared) >= min(len(subject(statement)), len(subject(sentence)))


def touches_on(sentence: str, statement: str) -> bool:
    """Like `draws_on`, but one distinctive term in common is enough."""
    return draws_on(sentence, statement) or bool(subject(statement) & distinctive_terms(sentence))


def has_old_value(sentence: str, old: str, new: str) -> bool:
    """Whether the sentence still has the value that a correction replaced.

    It errs towards yes, which costs only that the correction is recalled with it.
    """
    shared, dropped = subject(old) & subject(sentence), subject(old) - subject(new)
    if shared & dropped & subject(" ".join(names_in(old))):
        return True
    if dropped:
        return bool(shared & dropped) and len(shared) >= min(2, len(subject(old)))
    # The correction only adds words, such as "not".
    return bool(shared) and 3 * len(shared) >= 2 * len(subject(old))


def values_changed(old: str, new: str) -> int:
    """In how many places the new statement has other words, as opposed to more or fewer."""
    steps = SequenceMatcher(None, _in_order(old), _in_order(new), autojunk=False).get_opcodes()
    return sum(step[0] == "replace" for step in steps)


def near_spellings(term: str, known: Iterable[str]) -> dict[str, int]:
    """The known terms that a term may stand for, each with its edit distance. Never a number."""
    allowed = (len(term) >= _LENGTH_FOR_ONE_SLIP) + (len(term) >= _LENGTH_FOR_TWO_SLIPS)
    if not allowed or any(map(str.isdigit, term)):
        return {term: 0}
    letters = set(term)
    likely = (
        other
        for other in known
        if abs(len(other) - len(term)) <= allowed and len(letters.difference(other)) <= allowed
    )
    return {other: count for other in likely if (count := edit_distance(term, other)) <= allowed}


def is_surely_meant(typed: str, known: str) -> bool:
    """A stricter test than `near_spellings`, for a word that may be right and merely new."""
    known = known.translate(str.maketrans(STROKED, UNSTROKED))
    if len(typed) > _LENGTH_FOR_ONE_SLIP:
        return edit_distance(typed, known) <= 1 + (len(typed) > _LENGTH_FOR_TWO_SLIPS + 1)
    # "Bank" is not "band", but "pmup" is "pump".
    return sorted(typed) == sorted(known) and edit_distance(typed, known) <= 1 and len(typed) > 3


def edit_distance(one: str, other: str) -> int:
    """How many letters were added, dropped, changed, or swapped with a neighbour."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one):
        above, row = rows[-1], [i + 1]
        for j, facing in enumerate(other):
            least = min(above[j + 1] + 1, row[j] + 1, above[j] + (letter != facing))
            if i and j and (letter, one[i - 1]) == (other[j - 1], facing):
                least = min(least, rows[-2][j - 1] + 1)
            row.append(least)
        rows.append(row)
    return rows[-1][-1]


def _in_order(text: str) -> list[str]:
    return content_terms(_UNIT.sub(" ", _NO_WORDS.sub("", text)))


@lru_cache(maxsize=8192)
def _essence(text: str) -> tuple[str, ...]:
    plain = with_apostrophes(text.lower().replace("’", "'"))
    spelt_out = _CONTRACTION.sub(lambda m: _CONTRACTIONS[m[0]], plain)
    # A sign changes a number, and a text without words is still itself.
    found = terms(re.sub(r"(?<!\w)[-−](?=\d)", "minus ", spelt_out))
    return tuple(term for term in found if term not in _PADDING) or (text,)
