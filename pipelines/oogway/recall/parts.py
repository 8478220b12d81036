"""Makes whole questions of a message that asks several things, or that leans on the chat so far."""

import re
from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

from oogway.language.questions import ASKS
from oogway.language.terms import content_terms
from oogway.language.timeframe import Timeframe
from oogway.language.wording import names_in, pattern
from oogway.recall.reading import Reading, named_in

MOST_PARTS = 6
_LONGEST_SPLIT = 400
# Of each earlier message.
_CHARACTERS_OF_BACKGROUND = 200
_MOST_NAMES = 3
_MOST_TERMS_OF_A_THING = 3
# A question with more terms than this says for itself what it is about.
_MOST_TERMS_OF_A_FOLLOW_UP = 3

# "When building a shed, what ..." opens with no question.
_OPENS_A_QUESTION = pattern(
    rf"\A(?!\W*when (?!(?:is|was|are|were|do|does|did|will)\b))(?:.*[?？]|{ASKS.pattern})"
)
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


class Part(NamedTuple):
    text: str
    background: str = ""


def queries_in(
    message: str,
    earlier: Sequence[tuple[str, str]],
    speakers: Sequence[str],
    now: datetime,
    zone: tzinfo,
) -> list[Reading]:
    """The queries in a message. `speakers` are those whom the archive knows by name."""
    queries = []
    for text, background in of(message, earlier):
        when, before = (Timeframe.of(said, now, zone) for said in (text, background))
        named = named_in(text, speakers) or named_in(background, speakers)
        queries.append(Reading(text, before.rest or background, named, when.after(before, text)))
    return queries


def of(message: str, earlier: Sequence[tuple[str, str]] = ()) -> list[Part]:
    """`earlier` has the chat's messages as (role, text), oldest first."""
    pieces = _pieces(message)
    if len(pieces) > 1:
        return [
            Part(piece, pieces[n - 1] if n and _leans(piece) else "")
            for n, piece in enumerate(pieces)
        ]
    if not (_leans(message) and (background := _background(earlier))):
        return [Part(message)]
    # It may have changed the subject all the same.
    alone = [Part(message)] if _CARRIES_ON.match(message) and content_terms(message) else []
    return [Part(message, background), *alone]


def _pieces(message: str) -> list[str]:
    if len(message) > _LONGEST_SPLIT or not ASKS.search(message) or _COMPARES.search(message):
        return [message]
    if listed := _LIST.fullmatch(message.strip()):
        things = [
            thing for thing in _BETWEEN_THINGS.split(listed["things"]) if content_terms(thing)
        ]
        are_short = all(len(content_terms(thing)) <= _MOST_TERMS_OF_A_THING for thing in things)
        if are_short and 1 < len(things) <= MOST_PARTS:
            return [f"What is my {thing}?" for thing in things]
    pieces = [
        piece
        for piece in _BETWEEN_PARTS.split(message)
        if content_terms(piece) or piece.count(" ") > 1
    ]
    is_list = 1 < len(pieces) <= MOST_PARTS and _OPENS_A_QUESTION.search(pieces[0])
    return pieces if is_list and all(map(_stands_as_a_part, pieces[1:])) else [message]


def _stands_as_a_part(piece: str) -> bool:
    is_a_thing = re.match("(?:my|our) ", piece, re.IGNORECASE)
    return bool(
        len(content_terms(piece)) <= _MOST_TERMS_OF_A_THING if is_a_thing else ASKS.search(piece)
    )


def _leans(message: str) -> bool:
    if len(content_terms(message)) > _MOST_TERMS_OF_A_FOLLOW_UP:
        return False
    if _CARRIES_ON.match(message):
        return True
    pointer = _POINTS_BACK.search(message)
    # In "Has my pump got its filter?", what is pointed at is in the question itself.
    stands_alone = pointer and re.search(r"\b(?:my|our) \w", message[: pointer.start()], re.I)
    return bool(
        ASKS.search(message)
        and (pointer or not Reading(message).has_a_subject)
        and not stands_alone
    )


def _background(earlier: Sequence[tuple[str, str]]) -> str:
    """Back to the last message that stood alone, and the names in the last answer."""
    asked: list[str] = []
    for text in [text for role, text in earlier if role == "user" and content_terms(text)][:-4:-1]:
        asked.insert(0, text[-_CHARACTERS_OF_BACKGROUND:])
        if not _leans(text):
            break
    role, answer = earlier[-1] if earlier else ("", "")
    names = (
        names_in(answer[:_CHARACTERS_OF_BACKGROUND])[:_MOST_NAMES] if role == "assistant" else []
    )
    return " ".join([*asked, *names])
