"""Whether a message is about the owner at all, going by its wording."""

from typing import Literal

from oogway.domain.dates import WEEKDAYS
from oogway.domain.patterns import FIRST_PERSON, pattern
from oogway.domain.terms import content_terms, terms
from oogway.recall.reading import Reading

# It asks what was said or is so in the owner's life; it merely speaks of the owner; or neither.
Stance = Literal["recollecting", "personal", "general"]

# "How do I boil an egg?" is everyone's question.
_ANYONE = pattern(r"\bhow (?:do|can|could|would|should) (?:i|we)\b|\bme\b")
_RECOLLECTS = pattern(
    r"""\b(?:remember|remind|recall|earlier|last time|mine
    |(?:did|have|had|was|were|am) (?:i|we)|(?<!how )(?:do|are) (?:i|we)(?! need| have to))\b
    |\b(?:wh\w+|how)\b[^.,?]*\b(?:i|we) (?:\w+(?<!e)ed|said|told|had|did|bought|made|have|own)\b
    |\A\W*(?:(?:and|so|what about|how about) )?(?!why|how (?:do|can|to|should)|can|could)
    (?:(?:wh\w+|how|is|are|was|were|do|does|did|has|have)\b[^.?]*\b)?(?:my|our)\b[^.]*\Z"""
)
_OTHER_LANGUAGES = pattern(
    r"\b(?:ich|mein\w*|unser\w*|mon|mes|mis?|nuestr\w+)\b|[我私僕]|(?:\A| )(?:내|제|나는) "
)
_CHATTER = frozenset(
    terms(
        """afternoon alright amazing anyway appreciate awesome back bad bit bored brilliant busy
        care chat day done enough evening everything exactly excellent feel fine fun funny glad go
        going gonna gotta ha haha happy help later life lot lovely make meet mind morning mood need
        never nevermind new night nothing perfect right see sense sleep soon sorry sound take talk
        thing thx time tired today tomorrow tonight ty want weekend well wonderful worries wow yo"""
    )
    + terms(" ".join(WEEKDAYS))
)
_TO_THE_ASSISTANT = pattern(
    r"\b(?:are|do|have|were) you\b(?! (?:know|remember|recall|think))|\byour(?:self)?\b|\byou\?"
)


def stance_of(reading: Reading) -> Stance:
    is_personal = FIRST_PERSON.search(_ANYONE.sub("", reading.whole))
    recollects = (
        reading.speakers
        or reading.asks_the_assistant
        or (is_personal and (reading.asks_for_a_survey))
        or _OTHER_LANGUAGES.search(reading.whole)
        or any(map(_RECOLLECTS.search, (reading.text, reading.background)))
    )
    return "recollecting" if recollects else "personal" if is_personal else "general"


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
