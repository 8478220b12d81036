"""Small signs in a statement's wording: the first person, numbers, names, hedges and its kind.

Also `pattern`, with which the readers in this package write their regular expressions.
"""

import re
from typing import Literal

from oogway.domain.memory import Kind
from oogway.language.terms import terms


def pattern(source: str) -> re.Pattern[str]:
    """Ignores case and line breaks in the source. An apostrophe matches a curly one too."""
    one_line = re.sub(r"\n\s*", "", source)
    return re.compile(one_line.replace("'", "['’]"), re.IGNORECASE | re.MULTILINE)


FIRST_PERSON = pattern(
    r"""\b(?:i|im|ive|my|me|mine|we|our|us|ich|mein\w*|wir|unser\w*|je|j(?=')|mon|ma|mes|nous
    |yo|mis?|nuestr\w+)\b|[我私僕]"""
)
_NUMBER_WORDS = re.findall(
    r"\w+", "zero one two three four five six seven eight nine ten eleven twelve"
)
NUMBER = pattern(
    rf"""(?:(?<!\S)[-−])?\d+(?:[.,:-]\d+)*|\b(?:{"|".join(_NUMBER_WORDS)}|(?:thir|four|fif|six|seven|eigh|nine)teen
    |(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|dozen|half|twice)\b"""
)


def numbers(text: str) -> list[str]:
    """In order, with "two" and "2", or "1,000" and "1000", as one."""
    found = (re.sub(r",(?=\d{3}\b)", "", number.lower()) for number in NUMBER.findall(text))
    return [str(_NUMBER_WORDS.index(n)) if n in _NUMBER_WORDS else n for n in found]


_KINDS: tuple[tuple[Kind, str], ...] = (
    ("rule", r"(?:you (?:should|must)|always|never|do not|don['’]t)\b"),
    ("identity", r"(?:my name is|i(?: am|['’]m) called|call me|i was born)\b"),
    ("preference", r"(?:i (?:prefer|like|love|hate|dislike|don['’]t like)|my favou?rite)\b"),
    ("decision", r"(?:i|we)(?: have|['’]ve)? (?:decided|chose|chosen|agreed)\b"),
    ("plan", r"(?:i|we)(?: plan| intend| (?:am|are) going to|['’](?:m|re) going to)\b"),
)
_LEAD_IN = re.compile(r"\A(?:(?:actually|also|anyway|btw|by the way|oh|ok|so|well),\s+)+", re.I)
_NAME = re.compile(r"(?<=[^\s.!?] )(?!I\b)[A-ZÀ-Þ][\w'’-]*(?: (?!I\b)[A-ZÀ-Þ][\w'’-]*)*")


def kind_of(statement: str) -> Kind:
    return next((kind for kind, opens in _KINDS if re.match(opens, statement, re.I)), "fact")


def without_lead_in(sentence: str) -> str:
    return _LEAD_IN.sub("", sentence) or sentence


def names_in(statement: str) -> list[str]:
    """Capitalised words, but for the one that opens a sentence."""
    return _NAME.findall(statement)


Certainty = Literal["durable", "hypothesis", "speculation"]
# From the firmest to the weakest.
CERTAINTIES: tuple[Certainty, ...] = ("durable", "hypothesis", "speculation")


_HEDGES: dict[Certainty, re.Pattern[str]] = {
    "speculation": pattern(
        r"""\b(?:maybe|perhaps|possibly|might|some ?day|who knows|i wonder|toying with|dream of
        |tempted to|thinking (?:about|of)|considering|(?:i|we) (?:may|could)|could be
        |vielleicht|peut-être|quizás?|tal vez)\b"""
    ),
    "hypothesis": pattern(
        r"""\b(?:(?:i|we) (?:think|believe|suspect|guess|reckon|assume|suppose|bet)|probably|likely
        |presumably|apparently|seems?|(?:not|pretty|fairly) sure|(?-i:may) (?:be|have)
        |my (?:guess|theory|hunch|hypothesis|suspicion)
        |ich (?:glaube|denke|vermute)|wahrscheinlich|je (?:pense|crois)|creo que)\b"""
    ),
}
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]\w*")
# Words that are capitalised only because they open a sentence.
_OPENER = pattern(
    r"""i|my|we|our|the|an?|it|he|she|they|his|her|their|this|that|these|there|you|your
    |now|actually|always|never|since|on|in|at|yes|no|so|and|but|well|also"""
)


def name_terms(text: str) -> set[str]:
    """The terms of capitalised words. It errs towards too many, which only makes checks strict."""
    words = (word for word in _WORD.findall(text) if not word.islower())
    return {term for word in words if not _OPENER.fullmatch(word) for term in terms(word)}


def certainty(text: str) -> Certainty:
    return next((level for level, hedge in _HEDGES.items() if hedge.search(text)), "durable")
