"""Small signs in a statement's wording: the first person, numbers, names and hedges.

It also has `pattern`, with which the readers in this package write their regular expressions.
"""

import re
from typing import Literal

from oogway.language.terms import terms

Certainty = Literal["durable", "hypothesis", "speculation"]
# From the firmest to the weakest.
CERTAINTIES: tuple[Certainty, ...] = ("durable", "hypothesis", "speculation")


def pattern(source: str) -> re.Pattern[str]:
    """Compiles a pattern that ignores case, and the line breaks in its own source.

    An apostrophe in it matches a curly one too.
    """
    one_line = re.sub(r"\n\s*", "", source)
    return re.compile(one_line.replace("'", "['’]"), re.IGNORECASE | re.MULTILINE)


FIRST_PERSON = pattern(
    r"""\b(?:i|im|ive|my|me|mine|we|weve|our|us|ich|mein\w*|wir|unser\w*|je|j(?=')|mon|ma|mes|nous
    |yo|mis?|nuestr\w+)\b|[我私僕]
    |(?:\A| )(?:[내제]가?|[나저][는의]|우리)[ ]"""
)
POSSESSIVE = pattern(r"\b(?:my|our|mine|ours)\b")
_NUMBER_WORDS = re.findall(
    r"\w+", "zero one two three four five six seven eight nine ten eleven twelve"
)
NUMBER = pattern(
    rf"""(?:(?<!\S)[-−])?\d+(?:[.,:-]\d+)*|\b(?:{"|".join(_NUMBER_WORDS)}
    |(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty
    |hundred|thousand|million|dozen|half|twice)\b"""
)
# The place of the apostrophe, in those contractions that are no other word without it.
_NO_APOSTROPHE = pattern(
    r"""\b(?:(?:do|does|did|is|are|was|were|ai|has|have|had|ca|wo|could|would|should|must|need)n
    (?=t\b)|i(?=m\b|ve\b)|we(?=ve\b)|(?:you|they)(?=re\b|ve\b)
    |(?:that|what|how|where|when|who|there|here|he|she)(?=s\b))"""
)

_INTERJECTION = r"""(?:btw|fyi|by the way|anyway|actually|honestly|oh|hey|ugh|um|hmm|haha|lol|yeah
    |here'?s the (?:thing|situation|deal)|(?:quick|side) note)"""
# The words with which people lead into a sentence. All but the interjections may be part of it.
FILLER = rf"""(?:{_INTERJECTION}|ok|okay|and|but|so|also|well|hi|hello|yes|no|right|great|sorry
    |sure|thanks|thank you|oogway|for context|for the record)"""
_LEAD_IN = pattern(
    rf"""\A(?:(?:{FILLER}[,:!]\s+|{_INTERJECTION}\s+|{FILLER}\s+(?={FILLER}[,:!\s]
    |(?:i|im|ive|we|weve|my|our|the|its?|thats?|he|she|they|wh(?:ats?|en|ere|ich|o|y)|how|can|could
    |should|do|does|did|\w+n't|dont|is (?:it|there)|please|always|never)\b))
    (?:(?:so|and|also|ok|okay)\s+(?!many\b|much\b|far\b|long\b))?)++"""
)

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

_NAME = re.compile(r"(?<=[^\s.!?] )(?!I\b)[A-ZÀ-Þ][\w'’-]*(?: (?!I\b)[A-ZÀ-Þ][\w'’-]*)*")
_TECHNICAL = re.compile(r"[`{}=]|\w[(_]\w|[a-z]\.[a-z]{2}|[A-Za-z] \d+\.\d+\.\d|:\Z")
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]\w*")
# Words that are capitalised only because they open a sentence.
_OPENER = pattern(
    r"""i|my|we|our|the|an?|it|he|she|they|his|her|their|this|that|these|there|you|your
    |now|actually|always|never|since|on|in|at|yes|no|so|and|but|well|also"""
)


def with_apostrophes(text: str) -> str:
    """The text with "dont" and "im" spelt in full, so that one pattern reads either spelling."""
    return _NO_APOSTROPHE.sub(r"\g<0>'", text)


def without_lead_in(sentence: str) -> str:
    """The sentence without an opening such as "ok so" or "By the way,"."""
    return _LEAD_IN.sub("", sentence) or sentence


def numbers(text: str) -> list[str]:
    """The numbers in a text, in order, with "two" and "2", or "1,000" and "1000", as one."""
    found = (re.sub(r",(?=\d{3}\b)", "", number.lower()) for number in NUMBER.findall(text))
    return [str(_NUMBER_WORDS.index(n)) if n in _NUMBER_WORDS else n for n in found]


def certainty(text: str) -> Certainty:
    """How firmly it is said, going by its weakest hedge."""
    return next((level for level, hedge in _HEDGES.items() if hedge.search(text)), "durable")


def is_technical(text: str) -> bool:
    """Whether it has the marks of code, or only leads into something that follows."""
    return _TECHNICAL.search(text) is not None


def names_in(statement: str) -> list[str]:
    """The runs of capitalised words, except the one that opens a sentence."""
    return _NAME.findall(statement)


def name_terms(text: str) -> set[str]:
    """The terms of all words that may be names. It errs towards too many, to keep checks strict."""
    words = (word for word in _WORD.findall(text) if not word.islower())
    return {term for word in words if not _OPENER.fullmatch(word) for term in terms(word)}


# The ranking has a weight fitted to this very pattern, so a change to it needs a refit.
_WISH = re.compile(
    r"(?:\A|[.!] )(?:Please )?(?:[Aa]lways|[Nn]ever|From now on) |\bI(?:'d)? prefer\b"
)


def states_a_wish(text: str) -> bool:
    """Whether a sentence in it says how the speaker always wants something."""
    return _WISH.search(text) is not None
