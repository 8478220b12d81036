"""What the wording of one question asks for. No store and no model is consulted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from oogway.language.acts import acts_of
from oogway.language.questions import ASKS
from oogway.language.terms import content_terms, terms
from oogway.language.timeframe import Timeframe
from oogway.language.wording import pattern

_MOST_KEYWORDS = 2
# They name the talk itself, and nothing that was said in it.
_OF_THE_TALK = frozenset(
    terms("chat conversation discuss discussion recap summarise summarize summary talk")
)
# They ask what went on, and name no subject.
_OF_ANYTHING = frozenset(
    terms(
        """advice advise agree answer ask cover decide go going happen idea last latest new plan
        propose recent recently recommend recommendation suggest suggestion thing time today work"""
    )
)
_OF_THE_ASSISTANT = pattern(
    r"""\b(?:did|had|have) (?:you|u)\b(?! (?:know|heard?|ever|got)\b)
    |\byou (?:\w+(?<!e)ed|said|told|gave|wrote|made|thought)\b
    |\bdid we (?:fix|solve)\b|\bwas the (?:solution|fix|answer)\b
    |\byour (?:\w+ )?(?:advice|suggestion|recommendation|answer|idea|plan|tip|recipe|version)s?\b"""
)
_ADVICE = pattern(r"\b(?:suggest\w*|recommend\w*|advi[cs]e\w*|propos\w+|idea|say|said|tell|told)\b")
_ERRAND = pattern(
    r"""\A\W*(?:please |(?:can|could|would) you )*
    (?:explain|describe|define|write|list|give|show|help)\b(?= \w)"""
)
_SUMMARY = pattern(r"\b(?:summar\w+|recap|overview|sum up)\b")
_COURSE = pattern(
    r"\b(?:(?:in|the|what|which) order|over time|timeline of|history of (?:my|our))\b"
)
_WHEN = pattern(
    r"""\bwhen\b|\bhow long\b|\b(?:what|which) (?:year|month|day|date|time)\b
    |\bhow many (?:days|weeks|months|years)\b"""
)
# In quotation marks, or with a digit or an underscore or an inner dot, as no ordinary word is.
_EXACT = re.compile(
    r"""["“`]([^"“”`\n]{3,80})["”`]
    | (?<![\w.])(?=[\w./:-]{0,60}(?:\d|_|\w\.\w\w))(\w[\w./:-]{2,60}\w)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Reading:
    text: str
    # For a follow-up: what it leans on in the chat so far.
    background: str = ""
    # Those speakers of the archive whom it names.
    speakers: tuple[str, ...] = ()
    when: Timeframe = field(default_factory=Timeframe)
    # Words to look up, which may be those of an earlier question.
    is_a_look_up: bool = False

    @property
    def speaker(self) -> str | None:
        """Whose words it asks for."""
        return self.speakers[0] if len(self.speakers) == 1 else None

    @property
    def asks(self) -> bool:
        are_keywords = len(self.text.split()) <= _MOST_KEYWORDS
        return bool(ASKS.search(self.text) or (acts_of(self.text).asks and not are_keywords))

    @property
    def whole(self) -> str:
        return f"{self.background} {self.text}".strip()

    @property
    def to_embed(self) -> str:
        """A speaker says "I", and so an answer is nearer to a question that does."""
        if not self.speaker:
            return self.whole
        return _name(self.speaker).sub(lambda name: "my" if name["owns"] else "I", self.whole)

    @cached_property
    def terms(self) -> list[str]:
        """What an answer should hold. A time or a speaker is matched in other ways."""
        aside = {*_OF_THE_TALK, *terms(" ".join(self.speakers))}
        said = content_terms(_ERRAND.sub("", self.when.rest or self.text))
        if self.background and _OF_ANYTHING.issuperset(said):
            said = content_terms(self.background)
        found = [term for term in said if term not in aside]
        found = [term for term in found if term not in self.when.event] or found
        if found or self.background or self.when.rest:
            return found
        return content_terms(self.text) or list(dict.fromkeys(terms(self.text)))

    @property
    def lesser_terms(self) -> list[str]:
        """What an answer may hold."""
        others = [term for term in content_terms(self.whole) if term not in self.terms]
        return [term for term in others if term not in _OF_THE_TALK]

    @property
    def has_a_subject(self) -> bool:
        named = content_terms(f"{self.background} {self.when.rest or self.text}")
        return not _OF_ANYTHING.union(_OF_THE_TALK).issuperset(named)

    @property
    def names_only_a_time(self) -> bool:
        return bool(self.when.window) and not self.has_a_subject

    @property
    def exact(self) -> list[str]:
        """Identifiers and quotations, which only the very characters match."""
        found = _EXACT.findall(self.when.rest or self.text)
        return [(quoted or bare).casefold() for quoted, bare in found]

    @property
    def asks_the_assistant(self) -> bool:
        return _OF_THE_ASSISTANT.search(self.whole) is not None

    @property
    def asks_for_advice_given(self) -> bool:
        return self.asks_the_assistant and _ADVICE.search(self.text) is not None

    @property
    def asks_both_sides(self) -> bool:
        return self.asks_the_assistant or _SUMMARY.search(self.text) is not None

    @cached_property
    def asks_about_the_talk(self) -> bool:
        """Only then are the owner's earlier questions wanted."""
        return self.asks_for_a_survey or acts_of(self.whole).is_about_the_talk

    @property
    def wants_what_was_answered(self) -> bool:
        return self.asks_about_the_talk or self.asks_both_sides

    @property
    def asks_for_a_survey(self) -> bool:
        """How something went over many chats, as opposed to one fact."""
        return bool(_SUMMARY.search(self.text) or _COURSE.search(self.text))

    @property
    def asks_when(self) -> bool:
        return _WHEN.search(self.text) is not None


def named_in(text: str, speakers: Iterable[str]) -> tuple[str, ...]:
    return tuple(speaker for speaker in speakers if speaker.strip() and _name(speaker).search(text))


def _name(speaker: str) -> re.Pattern[str]:
    """The whole name or the first, with its capital, since Will and Mark are words as well."""
    first = speaker.split()[0]
    forms = "|".join(map(re.escape, (speaker, first, first.capitalize())))
    return re.compile(rf"(?<!\w)(?:{forms})(?P<owns>['’]s)?(?!\w)")
