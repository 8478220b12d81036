"""What code can see in a statement without a model: negation, names and hedges."""

import re
from typing import Literal

from oogway.domain.patterns import pattern
from oogway.domain.terms import terms

Certainty = Literal["durable", "hypothesis", "speculation"]
# From the firmest to the weakest.
CERTAINTIES: tuple[Certainty, ...] = ("durable", "hypothesis", "speculation")


NEGATION = pattern(
    r"""\b(?:not|no|never|none|nothing|nobody|neither|nor|without|cannot|hardly
    |(?:do|does|did|is|are|was|ca|wo|have|has)nt|\w+n't
    |nicht|nie|niemals|kein\w*|ohne|pas|jamais|sans|nunca|não|non|niet|geen|не|нет)\b|[不没]|ない"""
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
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]\w*")
# Words that are capitalised only because they open a sentence.
_OPENER = pattern(
    r"""i|my|we|our|the|an?|it|he|she|they|his|her|their|this|that|these|there|you|your
    |now|actually|always|never|since|on|in|at|yes|no|so|and|but|well|also"""
)


def names(text: str) -> set[str]:
    """The terms of capitalised words. It errs towards too many, which only makes checks strict."""
    words = (word for word in _WORD.findall(text) if not word.islower())
    return {term for word in words if not _OPENER.fullmatch(word) for term in terms(word)}


def certainty(text: str) -> Certainty:
    return next((level for level, hedge in _HEDGES.items() if hedge.search(text)), "durable")
