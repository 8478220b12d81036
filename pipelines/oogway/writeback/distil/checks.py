"""Holds what a model says about a sentence against the sentence itself."""

import re
from collections.abc import Iterable, Sequence

from oogway.domain.patterns import FIRST_PERSON, pattern
from oogway.domain.terms import terms
from oogway.domain.weekdays import WEEKDAYS
from oogway.language.dates import MONTHS
from oogway.writeback.distil.wording import NEGATION

_MOST_TOPICS = 3
_MOST_THINGS = 5
_TOPIC = re.compile(r"[^\W_]+(?:[ -][^\W_]+){0,2}")
_LONGEST_TOPIC = 30
_PRONOUN = pattern(r"\A(?:(?P<owns>his|her|their)|he|she|they|it)\b")
_NOUN_PHRASE = pattern(r"(?:my|our|the|an?)(?: (?!(?:is|are|was|has)\b)[\w.-]+){1,4}")
_ENGLISH = pattern(r"\b(?:i|my|we|our|the|is|are|has|and|with)\b")
# "Plot 17", or capitalised words anywhere but at the start.
_EVIDENT_NAME = re.compile(r"\b[A-Z][a-z]+ \d{1,3}\b|(?<=\s)[A-Z][a-zà-ÿ]\w*(?: [A-Z][a-zà-ÿ]\w*)*")
_ONLY_CAPITALISED = pattern(
    rf"(?:{'|'.join(MONTHS + WEEKDAYS)})s?\b|(?:in|on|at|by|since|mrs?|ms|dr)\b"
)
_NO_NAME = pattern(r"\A(?:the|an?|it|he|she|they|this|that)\b|\A\W*\d[\d\W]*\Z")


def completed(sentence: str, subject: str, before: str) -> str | None:
    """The sentence with `subject` for its opening pronoun, if the sentence before holds it.

    This is the only rewording there is, so a claim cannot lose or gain a negation, a number or a
    hedge, nor change its language.
    """
    pronoun, found = _PRONOUN.match(sentence), _find(subject, before)
    if not pronoun or not found or not (_NOUN_PHRASE.fullmatch(found) or _is_name(found)):
        return None
    if NEGATION.search(found) or found.casefold() == before.rstrip(".!").casefold():
        return None
    found = re.sub(r"(?i)\Aan? ", "the ", found)
    rest = sentence[pronoun.end() :]
    # "She's" may be "is" or "has", so it stays short.
    return found[0].upper() + found[1:] + ("'s" if pronoun["owns"] else "") + rest


def things_in(quote: str, offered: Iterable[str]) -> tuple[str, ...]:
    """The offered names that stand in the quote, as it spells them."""
    found = (_find(name, quote, r"(?: #?\d+\b)?") for name in offered)
    named = (name for name in found if name and _is_name(name))
    return tuple(dict.fromkeys(named))[:_MOST_THINGS]


def evident_things(quote: str) -> list[str]:
    """For a model that lists none. English only, since German capitalises every noun."""
    if not _ENGLISH.search(quote):
        return []
    return [name for name in _EVIDENT_NAME.findall(quote) if not _ONLY_CAPITALISED.match(name)]


def topics_among(offered: Iterable[str], existing: Sequence[str]) -> tuple[str, ...]:
    """Short labels. One that differs from an existing topic only in form becomes that topic."""
    known = {tuple(terms(topic)): topic for topic in existing}
    labels = (" ".join(topic.lower().replace("_", " ").split()) for topic in offered)
    usable = (t for t in labels if len(t) <= _LONGEST_TOPIC and _TOPIC.fullmatch(t))
    return tuple(dict.fromkeys(known.get(tuple(terms(t)), t) for t in usable))[:_MOST_TOPICS]


def _find(words: str, text: str, suffix: str = "") -> str | None:
    if not words.strip():
        return None
    # Chinese and Japanese have no gaps to show where a word ends.
    letter = r"[0-9A-Za-zÀ-ӿ]"
    source = rf"(?<!{letter}){re.escape(words.strip())}{suffix}(?!{letter})"
    found = re.search(source, text, re.IGNORECASE)
    return found[0] if found else None


def _is_name(name: str) -> bool:
    is_labelled = re.search(r"[^\W\d] ?#?\d+\Z", name)
    is_common = name.islower() and not is_labelled
    return len(name.split()) <= 4 and not (
        is_common or _NO_NAME.search(name) or FIRST_PERSON.match(name)
    )
