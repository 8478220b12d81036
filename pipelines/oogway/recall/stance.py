"""Whether a message is about the owner at all, going by its wording."""

import re
from collections.abc import Iterable
from typing import Literal

from oogway.domain.items import Item
from oogway.domain.weekdays import WEEKDAYS
from oogway.language.acts import acts_of
from oogway.language.terms import content_terms, terms
from oogway.language.wording import FIRST_PERSON, pattern
from oogway.recall.reading import Reading

# It asks what was said or is so in the owner's life; it merely speaks of the owner; it does
# neither; or it is plainly a question that anyone might ask.
Stance = Literal["recollecting", "personal", "general", "anyone's"]

# The "I" of "How do I boil an egg?" is anyone.
_ANYONE = pattern(r"\b(?:how (?:do|would|should)|can|could) (?:i|we)\b|\bme\b")
_OF_THE_WORLD = pattern(
    r"""\A\W*(?:how to|how (?:do|can|would|should) (?:i|you)|(?:can|could) i|what(?: is|'s) an?
    |explain|define|write|translate|why (?:do|does|is|are))\b"""
)
_INTRODUCED = re.compile(r"\b(?:[Mm]y|[Oo]ur) (?:[a-z]+,? ){1,3}([A-ZÀ-Þ]\w+)")
_RECOLLECTS = pattern(
    r"""\b(?:remember|remind|recall|earlier|last time|mine|was that
    |(?:did|have|had|was|were|am) (?:i|we)|(?<!how )(?:do|are) (?:i|we)(?! need| have to))\b
    |\b(?:wh\w+|how)\b[^.,?]*\b(?:i|we) (?:\w+(?<!e)ed|said|told|had|did|bought|made|have|own)\b
    |\A\W*(?:(?:and|so|what about|how about) )?(?!why|how (?:do|can|to|should)|can|could)
    (?:(?:wh\w+|how|is|are|was|were|do|does|did|has|have)\b[^.?]*\b)?(?:my|our)\b[^.]*\Z"""
)
_OTHER_LANGUAGES = pattern(
    r"""\b(?:ich|mein\w*|unser\w*|mon|mes|mis?|nuestr\w+)\b|[我私僕]
    |(?:\A| )(?:[내제]가?|[나저][는의]|우리)[ ]"""
)
# Without "a" or "the", these are the owner's.
_KIN = pattern(r"(?:\A|\b(?:is|was|does|did) )(?:wife|husband|mum|mom|dad|sister|brother)")
_CHATTER = frozenset(
    terms(
        """afternoon alright amazing anyway appreciate awesome back bad bit bored brilliant busy
        care chat day done enough evening everything exactly excellent feel fine fun funny glad go
        going gonna gotta ha haha happy help later life lot lovely make meet mind morning mood need
        never nevermind new night nothing perfect right see sense sleep soon sorry sound take talk
        thing thx time tired today tomorrow tonight try ty want weekend well wonderful worries wow
        yo"""
    )
    + terms(" ".join(WEEKDAYS))
)
_TO_THE_ASSISTANT = pattern(
    r"""\b(?:are|do|were) you\b(?! (?:know|remember|recall|think|have the))
    |\byour(?:self)?\b(?! note)|\byou\?"""
)


def stance_of(reading: Reading, found: Iterable[Item] = ()) -> Stance:
    """What was `found` may show that a name is that of the owner's sister or dog."""
    known = (name for i in found if i.role != "assistant" for name in _INTRODUCED.findall(i.text))
    is_personal = FIRST_PERSON.search(_ANYONE.sub("", reading.whole)) or _KIN.search(reading.whole)
    recollects = (
        reading.speakers
        or reading.asks_the_assistant
        or (is_personal and reading.asks_for_a_survey)
        or _OTHER_LANGUAGES.search(reading.whole)
        or any(map(_RECOLLECTS.search, (reading.text, reading.background)))
        or (is_personal and acts_of(reading.text).surely_quizzes)
        or any(set(terms(name)) <= set(reading.terms) for name in known)
    )
    if recollects or is_personal:
        return "recollecting" if recollects else "personal"
    return "anyone's" if _OF_THE_WORLD.search(reading.whole) else "general"


def is_small_talk(reading: Reading) -> bool:
    """Also what is asked about the assistant itself."""
    said = content_terms(reading.whole)
    if not said:
        return True
    if stance_of(reading) == "recollecting" and reading.asks:
        return False
    about_itself = _TO_THE_ASSISTANT.search(reading.text) and not FIRST_PERSON.search(reading.text)
    return _CHATTER.issuperset(said) or bool(about_itself and len(said) <= 3)


def asks_about_the_owner(message: str) -> bool:
    reading = Reading(message)
    return reading.asks and stance_of(reading) == "recollecting"
