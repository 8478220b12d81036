"""The queries that a message comes to: each a whole question that recall can search by.

A message that asks several things is split, a follow-up is given the chat that it leans on, and a
question about past beliefs is parted from the words that name the time.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, tzinfo

from oogway.language import dates
from oogway.language.message import Message
from oogway.language.query import Query, named_in
from oogway.language.questions import is_question, is_request
from oogway.language.terms import content_terms
from oogway.language.timeframe import Timeframe
from oogway.language.wording import names_in, pattern

_MOST_PARTS = 6
_LONGEST_SPLIT = 400
# Of each earlier message.
_CHARACTERS_OF_BACKGROUND = 200
_MOST_NAMES = 3
_MOST_TERMS_OF_A_THING = 3
# A question with more terms than this says for itself what it is about.
_MOST_TERMS_OF_A_FOLLOW_UP = 3

# "When building a shed, what ..." opens with no question.
_OPENS_WITH_A_CONDITION = pattern(r"\A\W*when (?!(?:is|was|are|were|do|does|did|will)\b)")
_BETWEEN_PARTS = pattern(
    r"""\s*\n\s*(?:\d[.)]|[-*]) |(?<=[?？])\s+(?:and |also,? )?|(?<=？)
    |(?:[,;] (?:and )?| and )(?:also )?
    (?=(?:what|when|where|which|who|how)(?:'s)? |(?:my|our) )"""
)
_LIST = pattern(
    r"""(?:please )?(?:(?:remind|tell) me(?: of| about)?|what(?: is| are|'s)|list) (?:my|our)[ ]
    (?P<things>[^.?]+)[.?]?"""
)
_BETWEEN_THINGS = pattern(r"(?:,? and|,) (?:my |our |the )?")
# "The pump and my kayak" may be two subjects, but not when they are being compared.
_COMPARES = pattern(r"\b(?:between|both|compar\w+|differ\w+|together|total|combined)\b")
_CARRIES_ON = pattern(r"\A\W*(?:and|but|also|then|(?:what|how) about|same for|what else)\b")
_POINTS_BACK = pattern(
    r"""\b(?:its?|they|them|their|he|him|his|she|hers?|those|these|else|(?<!is )(?<!are )there
    |(?:that|this)(?=\W*\Z| (?:one|again|was|is|be|cost|go|happen\w*)\b)
    |(?:the|which|an?) ?(?:other|first|second|last|old|new|same)? ones?|the others?(?! day))\b"""
)
_FLAGS = re.IGNORECASE | re.VERBOSE
_BELIEVED = re.compile(
    r"""\b(?:did\ (?:we|i|you)\ (?:still\ )?(?:believe|think|assume)
    | (?<=what\ )did\ (?:we|i|you)\ know
    | (?:was|were)\ (?:my|our|your)\ (?:views?|opinions?|beliefs?|understanding))\b""",
    _FLAGS,
)
_CHANGED = re.compile(
    r"""\b(?:how|why|when)\ (?:did|has|have)\ (?:
      (?:my|our|your)\ (?:views?|opinions?|beliefs?|mind|thinking|understanding)\b
        (?P<about>[^?.]{0,200}?)\b(?:change|evolve|shift|develop)\w*
    | (?:i|we|you)\ changed?\ (?:my|our|your)\ (?:mind|views?|opinions?))""",
    _FLAGS,
)


@dataclass(frozen=True)
class PastQuestion:
    """A question about what was believed at some time."""

    # The end of the time that was named.
    as_of: datetime
    # The question without the words that ask about the past.
    about: str


def queries_in(
    message: Message,
    now: datetime,
    zone: tzinfo,
    earlier: Sequence[tuple[str, str]] = (),
    speakers: Sequence[str] = (),
) -> list[Query]:
    """`earlier` is the chat as (role, text), and `speakers` are the names in the archive."""
    queries = []
    for part, background in _parts(message, earlier):
        when, before = (Timeframe.of(said, now, zone) for said in (part.gist, background))
        named = named_in(part.gist, speakers) or named_in(background, speakers)
        queries.append(Query(part, before.rest or background, named, when.after(before, part.gist)))
    return queries


def subjects_in(queries: Sequence[Query], now: datetime, zone: tzinfo) -> list[Query]:
    """A query for each question about his life, where a message runs it on with more."""
    return [
        Query(Message(one.said.text), when=Timeframe.of(one.said.text, now, zone), read=query.read)
        for query in queries
        if len(query.statements) > 1 and not query.speakers
        for one in query.statements
        if one.label == "recollect" and content_terms(one.said.text)
    ]


def believed_then(message: str, now: datetime, zone: tzinfo) -> PastQuestion | None:
    """Read a question such as "What did we believe in March?". None for any other."""
    if not _BELIEVED.search(message):
        return None
    if not (when := dates.as_of(message, now.astimezone(zone).date(), zone)):
        return None
    about = _BELIEVED.sub("did I say", message[: when.start] + message[when.end :])
    return PastQuestion(datetime.combine(when.period.as_of, time.max, zone), about)


def change_asked_about(message: str) -> str | None:
    """The subject, if any, of a question such as "How did my view change?". Else None."""
    asked = _CHANGED.search(message)
    return f"{asked['about'] or ''} {message[asked.end() :]}" if asked else None


def _parts(message: Message, earlier: Sequence[tuple[str, str]]) -> list[tuple[Message, str]]:
    """Each question of the message, with the background that it needs."""
    pieces = _pieces(message)
    if len(pieces) > 1:
        return [
            (piece, pieces[n - 1].text if n and _leans(piece) else "")
            for n, piece in enumerate(pieces)
        ]
    if not (_leans(message) and (background := _background(earlier))):
        return [(message, "")]
    # It may have changed the subject all the same.
    alone = [(message, "")] if _CARRIES_ON.match(message.gist) and message.terms else []
    return [(message, background), *alone]


def _pieces(message: Message) -> list[Message]:
    text = message.gist
    if len(text) > _LONGEST_SPLIT or not message.asks or _COMPARES.search(text):
        return [message]
    if listed := _LIST.fullmatch(text.strip()):
        things = [
            thing for thing in _BETWEEN_THINGS.split(listed["things"]) if content_terms(thing)
        ]
        are_short = all(len(content_terms(thing)) <= _MOST_TERMS_OF_A_THING for thing in things)
        if are_short and 1 < len(things) <= _MOST_PARTS:
            return [Message(f"What is my {thing}?") for thing in things]
    cuts = [cut for cut in _BETWEEN_PARTS.split(text) if content_terms(cut) or cut.count(" ") > 1]
    if not 1 < len(cuts) <= _MOST_PARTS or _OPENS_WITH_A_CONDITION.match(cuts[0]):
        return [message]
    first, *others = map(Message, cuts)
    return (
        [first, *others]
        if _opens_by_asking(first) and all(map(_stands_alone, others))
        else [message]
    )


def _stands_alone(piece: Message) -> bool:
    is_a_thing = re.match("(?:my|our) ", piece.text, re.IGNORECASE)
    return len(piece.terms) <= _MOST_TERMS_OF_A_THING if is_a_thing else _opens_by_asking(piece)


def _leans(message: Message) -> bool:
    """Whether it is a follow-up, which needs what was said before it."""
    text = message.gist
    if len(message.terms) > _MOST_TERMS_OF_A_FOLLOW_UP:
        return False
    if _CARRIES_ON.match(text):
        return True
    pointer = _POINTS_BACK.search(text)
    # In "Has my pump got its filter?", what is pointed at is in the question itself.
    if pointer and re.search(r"\b(?:my|our) \w", text[: pointer.start()], re.IGNORECASE):
        return False
    return _opens_by_asking(message) and bool(pointer or not Query(message).has_a_subject)


def _opens_by_asking(message: Message) -> bool:
    """Not "floorboards how do i fix them", which asks but has named its subject first."""
    is_marked = any(is_question(sentence.text) for sentence in message.sentences)
    return message.asks and (is_marked or is_request(message.gist))


def _background(earlier: Sequence[tuple[str, str]]) -> str:
    """The owner's messages back to the last that stood alone, and the names in the last answer."""
    asked: list[str] = []
    for text in [text for role, text in earlier if role == "user" and content_terms(text)][:-4:-1]:
        asked.insert(0, text[-_CHARACTERS_OF_BACKGROUND:])
        if not _leans(Message(text)):
            break
    role, answer = earlier[-1] if earlier else ("", "")
    names = (
        names_in(answer[:_CHARACTERS_OF_BACKGROUND])[:_MOST_NAMES] if role == "assistant" else []
    )
    return " ".join([*asked, *names])
