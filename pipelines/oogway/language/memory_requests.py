"""What a message asks of memory in plain words: "Remember that …" and "Actually, …".

A wrong memory costs more than a missed one, so in doubt there is none, and the owner is told.
"""

import re
from typing import NamedTuple

from oogway.language import questions
from oogway.language.sentences import sentences
from oogway.language.speakers import has_a_label
from oogway.language.wording import pattern

# Someone typing a thing to remember stops sooner than this; a pasted page does not.
_LONGEST_TYPED = 600
_LONGEST_CORRECTION = 400

_FLAGS = re.IGNORECASE | re.VERBOSE
_OPENING = re.compile(
    r"""\s*(?:(?:please|oogway|hey|hi|ok|okay|oh|and|also|thanks|now|btw|by\ the\ way)[,.!]?\s+
        | (?P<asks>(?:could|would|will)\ you\s+|can\ you\ (?=please))
        | i(?:\ want|\ need|['’]d\ like|\ would\ like)\ you\ to\s+){0,4}
    remember\b(?:,?\ please,?)?
    (?P<joint>\ that\b[:,.…]*|(?:\ this)?:|,)?\s*""",
    _FLAGS,
)
_SUBJECT = r"(?:i|my|we|our|the|he|she|it|they|you|your|his|her|their|there)\b"
_VERB = r"(?:is|are|am|was|were|has|have|must|should|will|can|cannot|needs?|do|does|\w+n['’]t)\b"
# What follows "that" must be a clause. "That bug we fixed" and "that one" only point at the past.
_CLAUSE = re.compile(
    rf"""{_SUBJECT}\S*\s+\S | (?-i:[A-Z0-9])\S*\s+\S
    | (?:yesterday|today|tomorrow|tonight|next|last|every|on|in|at|when|if|after|before|since|from
        |always|never)\ \S+\ \S
    | (?:\S+\ ){{1,4}}(?<!\bi\ )(?<!\bwe\ )(?<!\byou\ )(?<!\bthat\ ){_VERB}""",
    _FLAGS,
)
_PLAIN_CLAUSE = re.compile(rf"(?:i|we)\b\S*\ \S|(?:my|our)\ (?:\S+\ ){{1,3}}{_VERB}", _FLAGS)
_REMINISCENCE = re.compile(
    rf"""(?!{_SUBJECT}|yesterday|today|once|last|when|if|after|before|in\b|on\b)
    \S+(?:\ \S+)?\ (?:you|we|i)
    \ (?:wrote|gave|made|said|told|showed|took|had|went|saw|\w+ed)\b(?![^.]*\ {_VERB})""",
    _FLAGS,
)
_RECALLS = re.compile(r"(?:when|how|what)\b", _FLAGS)
_THANKS = re.compile(r"thank(?:s| you)\b", re.IGNORECASE)
_UP_TO_A_TOPIC = re.compile(r"\A(?:\S+ ){0,6}?about (?=\S)", re.IGNORECASE)
_CUE = re.compile(
    r"""\s*(?:(?:oh|ah|hmm|um|well|but)[,.!]?\s+)?
    (?:(?:actually|correction|oops|my\ mistake|i\ was\ wrong|that['’]?s\ (?:wrong|not\ right))
        [\s,.:;!—-]+
      | (?:no|nope|sorry|wait)[,.:;!—-]+\s*
      | (?=(?:i\ meant|make\ that|(?:it|that)(?:['’]?s|\ is)\ actually)\b))+""",
    re.IGNORECASE | re.VERBOSE,
)
_OUTRIGHT = re.compile(r"actually|correction|mistake|wrong|meant|make that|not", re.IGNORECASE)
_ADDS = re.compile(r"\b(?:too|also|as well|another)\b", re.IGNORECASE)
# "It's fine" and "that's a good idea" have the form of a value, and are none.
_NO_VALUE = re.compile(
    r"""\A(?:that|this)\b | \b(?:fine|ok|okay|good|great|right|alright|enough|wrong|nothing|true
    |perfect|helpful|better|thanks|very|quite|pretty)\b | \b(?:all|not|it|\w+ing)\W*\Z""",
    re.IGNORECASE | re.VERBOSE,
)


_OBJECTION = pattern(
    r"""\A\W*(?:(?:no|nope|oh|hmm|um|well|sorry|actually|but)\W+)*
    (?:(?:that|this|you)(?:'s|'re| is| are) (?:just |all |completely )?
    (?:wrong|incorrect|mistaken|not (?:right|true|correct|what i (?:said|told you)))
    |(?:that|this) isn't (?:right|true|correct)|you(?:'ve)? (?:got|have) (?:it|that) wrong
    |wrong|i never (?:said|told you) (?:that|so)|i (?:already|did) (?:told|tell) you(?: that)?)
    \s*(?:[,.!:;—]|-\s|\Z)"""
)


class Statement(NamedTuple):
    """Where in a message the thing to remember stands."""

    start: int
    end: int
    # Nothing follows it in the message.
    is_all: bool


class Correction(NamedTuple):
    """The sentence that follows "Actually," or the like."""

    start: int
    words: str
    # As a fragment, it could be the new value of something: "24 volts", but not "it's late".
    gives_a_value: bool


def statement_in(message: str) -> Statement | None:
    opening = _OPENING.match(message)
    if opening is None:
        return None
    rest = message[opening.end() :].rstrip()
    if len(rest) > _LONGEST_TYPED or has_a_label(rest):
        return None
    joint = (opening["joint"] or "").lower()
    is_clause = (_CLAUSE if "that" in joint else _PLAIN_CLAUSE).match(rest)
    if not joint.endswith(":") and (not is_clause or _REMINISCENCE.match(rest)):
        return None
    if opening["asks"]:
        rest = rest.removesuffix("?")
    length = _statement_length(rest)
    return Statement(opening.end(), opening.end() + length, length == len(rest)) if length else None


def seems_to_ask(message: str) -> bool:
    """Whether the owner may believe that something was kept, though no statement was found."""
    opening = _OPENING.match(message)
    if opening is None:
        return False
    first = sentences(message[opening.end() :][:_LONGEST_TYPED])[:1]
    return not any(questions.has_the_mark(s.text) or _RECALLS.match(s.text) for s in first)


def after_that(message: str, start: int) -> int:
    """Skips the "that" of "/remember that I row"."""
    skipped = re.compile(rf"that\s+(?={_SUBJECT})", re.IGNORECASE).match(message, start)
    return skipped.end() if skipped else start


def topic_in(words: str) -> str:
    """The "my boss" of "the bit about my boss". Words without an "about" are their own topic."""
    return _UP_TO_A_TOPIC.sub("", words)


def correction_in(message: str) -> Correction | None:
    """The correction that a message opens with. A question or an addition is none."""
    cue = _CUE.match(message) if len(message) <= _LONGEST_CORRECTION else None
    if not cue or not (rest := sentences(message[cue.end() :])):
        return None
    start, words = rest[0]
    if (
        questions.has_the_mark(words)
        or questions.question_starts_at(words, 0)
        or _ADDS.search(words)
    ):
        return None
    # Without a number to go by, only an outright correction counts: "No, it's late" is none.
    is_outright = " " in words and _OUTRIGHT.search(message) and not _NO_VALUE.search(words)
    return Correction(cue.end() + start, words, bool(is_outright or re.search(r"\d", words)))


def is_objection(message: str) -> bool:
    """Whether it opens by calling the last answer wrong, as "No, that's wrong" does."""
    return _OBJECTION.search(message) is not None


def _statement_length(text: str) -> int:
    """Up to the first question or request. 0 if other paragraphs follow, as in a pasted letter."""
    end = 0
    for sentence in sentences(text):
        told, is_listed = questions.before_asking(sentence), ":\n" in text[: end + 1]
        # The first sentence and the items of its list are to be kept, however they are worded.
        goes_on_to_more = end and not is_listed and _is_addressed(told.text)
        if not told.text or questions.has_the_mark(told.text) or goes_on_to_more:
            break
        if text.count("\n", end, told.start) > 1 and not is_listed:
            return 0
        end = told.end
        if told != sentence:
            break
    return end


def _is_addressed(sentence: str) -> bool:
    """Whether it is said to the assistant, as a question, a task or thanks."""
    is_asked = questions.is_question(sentence) or questions.is_task(sentence)
    return is_asked or _THANKS.match(sentence) is not None
