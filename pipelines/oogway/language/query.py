"""A query: one question for recall to search by, and what its wording says is wanted.

No store and no model is consulted. `subqueries` makes the queries of a message.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from oogway.domain.items import Item
from oogway.language.acts import acts_of
from oogway.language.labels import Label, by_words
from oogway.language.message import Message
from oogway.language.statements import Read, Statement, statements_of
from oogway.language.terms import content_terms, terms
from oogway.language.timeframe import Timeframe
from oogway.language.wording import FIRST_PERSON, POSSESSIVE, pattern

# A query asks what was said or is so in the owner's life; or it merely speaks of the owner; or it
# does neither; or it is plainly a question that anyone might ask.
Stance = Literal["recollecting", "personal", "general", "anyone's"]
# What a query wants to hear the latest of, when it names nothing to search for.
Overview = Literal["the owner", "the work", "the advice"]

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
_OF_BOTH = re.compile(r"\b(?:your|we|was that)\b", re.IGNORECASE)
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

_INTRODUCED = re.compile(r"\b(?:[Mm]y|[Oo]ur) (?:[a-z]+,? ){1,3}([A-ZÀ-Þ]\w+)")
_THE_WORK = pattern(
    r"""\b(?:where (?:were|was|are) (?:we|i)(?: at)?
    |where (?:did |had )?(?:we|i) (?:leave off|left off|stop
    |stopped|get to|got to)|what (?:(?:were|was|have|am|are) (?:we|i)|(?:we|i) (?:were|was))[ ]
    (?:been )?(?:working on|doing|up to|talking about|discussing)
    |what did we (?:do|talk about|discuss|work on)|catch me up|(?:continue|carry on|resume) from
    |the last thing we (?:did|talked about|discussed|worked on)
    |let'?s (?:continue|carry on|resume)(?!,? *\w))
    (?: (?:again|last|last time|lately|recently|before|earlier|then|now|the last time))?
    [ ]*(?:[.?!]|\Z)|\b(?:leave|left) off (?:yesterday|last night|on \w+day)"""
)
_HOW_IT_STANDS = pattern(
    r"""\bwhere (?:were|are|was|am|did) (?:we|i) (?:(?:at|up to|get to|leave off) )?(?:with|on)\b
    |\b(?:status|state|progress) (?:of|on|with)\b"""
)
# A request for an overview is looked for in so many characters at the end.
_ENDING = 120
_LOOKING_BACK: tuple[Label, ...] = ("recollect", "profile", "resume")
# Chances that the reader must give. To miss a question about his life is the graver error, and so
# is to search for nothing.
_MAY_RECOLLECT, _LIKELY, _CHATTER, _SURE, _CERTAIN = 0.35, 0.5, 0.7, 0.8, 0.9


@dataclass(frozen=True)
class Query:
    """A whole message or one question of it, with its setting. Each reading is made once."""

    message: Message
    # For a follow-up: what it leans on in the chat so far.
    background: str = ""
    # Those speakers of the archive whom it names.
    speakers: tuple[str, ...] = ()
    when: Timeframe = field(default_factory=Timeframe)
    # Words to look up, which may be those of an earlier question.
    is_a_look_up: bool = False
    # The quick reader, where the text's embedding is at hand.
    read: Read = field(default=by_words, compare=False)

    @classmethod
    def of(cls, text: str) -> "Query":
        """The query for a text that stands alone, such as a stored passage."""
        return cls(Message(text))

    @property
    def text(self) -> str:
        return self.message.gist

    @property
    def unquoted(self) -> str:
        """A request in quotation marks is still one."""
        inside = self.text.strip('"“”')
        return self.text if '"' in inside else inside

    @property
    def speaker(self) -> str | None:
        """Whose words it asks for."""
        return self.speakers[0] if len(self.speakers) == 1 else None

    @property
    def asks(self) -> bool:
        return self.message.asks

    @property
    def whole(self) -> str:
        return f"{self.background} {self.text}".strip()

    @property
    def to_embed(self) -> str:
        """The text with a named speaker as "I", which is nearer to what that speaker said."""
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

    @cached_property
    def lesser_terms(self) -> list[str]:
        """What an answer may hold."""
        others = [term for term in content_terms(self.whole) if term not in self.terms]
        return [term for term in others if term not in _OF_THE_TALK]

    @cached_property
    def has_a_subject(self) -> bool:
        named = content_terms(f"{self.background} {self.when.rest or self.text}")
        return not _OF_ANYTHING.union(_OF_THE_TALK).issuperset(named)

    @property
    def names_only_a_time(self) -> bool:
        return bool(self.when.window) and not self.has_a_subject

    @cached_property
    def exact(self) -> list[str]:
        """Identifiers and quotations, which only the very characters match."""
        found = _EXACT.findall(self.when.rest or self.text)
        return [(quoted or bare).casefold() for quoted, bare in found]

    @cached_property
    def asks_the_assistant(self) -> bool:
        return _OF_THE_ASSISTANT.search(self.whole) is not None

    @property
    def asks_for_advice_given(self) -> bool:
        return self.asks_the_assistant and _ADVICE.search(self.text) is not None

    @cached_property
    def asks_both_sides(self) -> bool:
        return self.asks_the_assistant or _SUMMARY.search(self.text) is not None

    @cached_property
    def asks_about_the_talk(self) -> bool:
        """It asks about the chats themselves. Only then are earlier questions wanted."""
        acts = acts_of(self.whole) if self.background else self.message.acts
        return self.asks_for_a_survey or acts.is_about_the_talk

    @property
    def wants_what_was_answered(self) -> bool:
        return self.asks_about_the_talk or self.asks_both_sides

    @cached_property
    def may_involve_the_assistant(self) -> bool:
        return _OF_BOTH.search(self.text) is not None

    @cached_property
    def asks_for_a_survey(self) -> bool:
        """It asks how something went over many chats, as opposed to one fact."""
        return bool(_SUMMARY.search(self.text) or _COURSE.search(self.text))

    @property
    def asks_when(self) -> bool:
        return _WHEN.search(self.text) is not None

    @property
    def asks_how_it_stands(self) -> bool:
        """It asks for the state of some work, as "Where were we with the bench?" does."""
        return _HOW_IT_STANDS.search(self.text) is not None

    @property
    def asks_about_the_owner(self) -> bool:
        return self.asks and self.stance == "recollecting"

    @cached_property
    def overview(self) -> Overview | None:
        ending = self.text[-_ENDING:].strip()
        if self._any_reads_as("profile") >= _CHATTER and not self.speakers:
            return "the owner"
        if _THE_WORK.search(ending):
            return "the work"
        is_open = not (self.has_a_subject or self.when.window)
        return "the advice" if is_open and self.asks_for_advice_given else None

    @cached_property
    def statements(self) -> list[Statement]:
        """Those that the sender himself typed."""
        return [one for one in statements_of(self.unquoted, self.read) if one.label != "pasted"]

    @cached_property
    def stance(self) -> Stance:
        general = self._all_read_as("general", "chatter")
        # The "I" of "How do I boil an egg?" is anyone, but "my" is always his.
        is_personal = POSSESSIVE.search(self.whole) or (
            FIRST_PERSON.search(self.whole) and (self.background or general < _LIKELY)
        )
        recollects = (
            self.speakers
            or self.asks_the_assistant
            or (is_personal and self.asks_for_a_survey)
            or self._looks_back
            or (self.background and Query.of(self.background).stance == "recollecting")
        )
        if recollects or is_personal:
            return "recollecting" if recollects else "personal"
        return "anyone's" if general >= _SURE and not self.message.acts.quizzes else "general"

    @cached_property
    def is_small_talk(self) -> bool:
        """It is chatter, or a question about the assistant itself."""
        if not content_terms(self.whole):
            return True
        is_chatter = self.statements and self._all_read_as("chatter") >= _CHATTER
        is_pointed = self.speakers or self.exact or self.background or self.asks_the_assistant
        return bool(is_chatter) and not (is_pointed or self._looks_back)

    @cached_property
    def _looks_back(self) -> bool:
        """By the reader or by the tagger, it asks about his life."""
        chance = self._any_reads_as(*_LOOKING_BACK)
        # Without an "I" or a "my", a question on history reads much like one on his life.
        if not (FIRST_PERSON.search(self.text) or self.may_involve_the_assistant):
            return chance >= (_LIKELY if self.message.acts.surely_quizzes else _SURE)
        is_other = (
            self._any_reads_as("advice") >= _CHATTER
            or self._all_read_as("general", "chatter") >= _CERTAIN
        )
        return chance >= _MAY_RECOLLECT or (self.message.acts.quizzes and not is_other)

    def _any_reads_as(self, *labels: Label) -> float:
        return max((one.reading.chance(*labels) for one in self.statements), default=0)

    def _all_read_as(self, *labels: Label) -> float:
        return min((one.reading.chance(*labels) for one in self.statements), default=0)


def stance_of(query: Query, found: Iterable[Item]) -> Stance:
    """The stance, given that what was `found` may show a name to be of the owner's kin or pet."""
    known = (name for i in found if i.role != "assistant" for name in _INTRODUCED.findall(i.text))
    is_known = any(set(terms(name)) <= set(query.terms) for name in known)
    return "recollecting" if is_known else query.stance


def named_in(text: str, speakers: Iterable[str]) -> tuple[str, ...]:
    return tuple(speaker for speaker in speakers if speaker.strip() and _name(speaker).search(text))


def _name(speaker: str) -> re.Pattern[str]:
    """The pattern of a whole or first name. It needs its capital, since Will is also a word."""
    first = speaker.split()[0]
    forms = "|".join(map(re.escape, (speaker, first, first.capitalize())))
    return re.compile(rf"(?<!\w)(?:{forms})(?P<owns>['’]s)?(?!\w)")
