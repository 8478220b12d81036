"""Candidates for claims: the statements of a message that may last, and the things that they name.

Questions, requests, make-believe, small talk and code are left out, and so are never proposed as
memories. What a model says of a statement is checked here against its words.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from oogway.language import speakers
from oogway.language.dates import MONTHS, WEEKDAYS, names_a_time
from oogway.language.labels import LASTING
from oogway.language.negation import is_negated
from oogway.language.questions import is_question, told_part
from oogway.language.sentences import Sentence, sentences
from oogway.language.statements import Statement, statements_of
from oogway.language.terms import content_terms, terms
from oogway.language.wording import FIRST_PERSON, pattern, with_apostrophes, without_lead_in

# A longer one is no single statement. With this limit, every prompt fits a 2,048-token window.
_LONGEST_SENTENCE = 400
# Each candidate costs one request, so these bound the work for a turn.
_MOST_FROM_OWNER = 8
_MOST_FROM_ASSISTANT = 1
LONGEST_MESSAGE = 40_000
# In a longer message, what is not about the sender is most likely pasted.
_LONGEST_TYPED = 1500
# The model is a second judge, so this chance that a statement lasts is enough.
_MAY_LAST, _DESPITE_ITS_LABEL = 0.07, 0.12

_BULLET = re.compile(r"\A(?:[-*•]|\d\d?[.)])\s+")

_NOT_PROSE = pattern(
    rf"""[{speakers.BLANK}{{}}|\\]|\[redacted |\[erased\]|[=<>]|\w\(\S*\)|;\Z|:\Z|\*\*
    |\A(?:\$ |#|//|(?-i:def|import|return|SELECT|sudo) )|\w(?-i:Error|Exception):"""
)
_POINTS_ELSEWHERE = pattern(
    r"""\A(?:he|she|they|his|her|their|that|those|these|this(?= is| was| \w+(?:s|ed)\b)
    |it(?!.*\bmy\b)|das(?= ist| war)|c'est|eso)\b"""
)
_IDEA = pattern(
    r"""\bi(?:'d| would)? (?:suggest|propose|recommend)\b|\b(?:one|an|another) idea(?: is| would|:)
    |\bmy (?:idea|suggestion|proposal|recommendation|hunch|theory|hypothesis)\b"""
)
_RESTATES = pattern(
    r"""\[\d+\]|\byou(?:'ve| have)? (?:said|told|mentioned|wrote)\b|\bi (?:recall|remember)\b
    |\b(?:since|because|as|given|given that|knowing) your?\b|\byou(?:'re| are| have| own| keep)\b"""
)
_STOCK_ADVICE = pattern(
    r"""\b(?:consult|check|contact|speak|talk|ask|read|review|restart|see)(?:ing)?\b
    |\b(?:professional|documentation|the following)\b"""
)

_MOST_THINGS = 5
_PRONOUN = pattern(r"\A(?:(?P<owns>his|her|their)|he|she|they|it)\b")
_NOUN_PHRASE = pattern(r"(?:my|our|the|an?)(?: (?!(?:is|are|was|has)\b)[\w.-]+){1,4}")
_ENGLISH = pattern(r"\b(?:i|my|we|our|the|is|are|has|and|with)\b")
# "Plot 17", or capitalised words anywhere but at the start.
_EVIDENT_NAME = re.compile(r"\b[A-Z][a-z]+ \d{1,3}\b|(?<=\s)[A-Z][a-zà-ÿ]\w*(?: [A-Z][a-zà-ÿ]\w*)*")
_ONLY_CAPITALISED = pattern(
    rf"(?:{'|'.join(MONTHS + WEEKDAYS)})s?\b|(?:in|on|at|by|since|mrs?|ms|dr)\b"
)
_NO_NAME = pattern(r"\A(?:the|an?|it|he|she|they|this|that)\b|\A\W*\d[\d\W]*\Z")


@dataclass(frozen=True)
class CandidateSentence:
    """A sentence that is worth showing to a model."""

    sentence: Sentence
    # Where it opens with "she" or "it": the statement before it, without which it says nothing.
    leans_on: Sentence | None = None


def candidates(text: str, *, by_assistant: bool) -> list[CandidateSentence]:
    """The sentences worth showing to a model, in the order of the text.

    Of too many, the first and those about the sender are kept.
    """
    if len(text) > LONGEST_MESSAGE:
        # The blank spoils the sentence that is cut, which may have lost its "not".
        text = text[:LONGEST_MESSAGE] + speakers.BLANK
    if by_assistant:
        return list(_ideas(text))[:_MOST_FROM_ASSISTANT]
    distinct: dict[str, CandidateSentence] = {}
    for candidate in _statements(text):
        distinct.setdefault(candidate.sentence.text.casefold(), candidate)
    found = list(distinct.values())
    personal = [c for c in found if c.sentence.start == 0 or FIRST_PERSON.search(c.sentence.text)]
    others = [c for c in found if c not in personal] if len(text) <= _LONGEST_TYPED else []
    return sorted([*personal, *others][:_MOST_FROM_OWNER], key=lambda c: c.sentence.start)


def worth_reading(text: str, *, by_assistant: bool) -> bool:
    return bool(candidates(text, by_assistant=by_assistant))


def completed(sentence: str, subject: str, before: str) -> str | None:
    """The sentence with `subject` for its opening pronoun, if the sentence before holds it.

    This is the only rewording there is, so a claim cannot lose or gain a negation, a number or a
    hedge, nor change its language.
    """
    pronoun, found = _PRONOUN.match(sentence), _find(subject, before)
    if not pronoun or not found or not (_NOUN_PHRASE.fullmatch(found) or _is_name(found)):
        return None
    if is_negated(found) or found.casefold() == before.rstrip(".!").casefold():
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
    """The names in a quote, for a model that lists none.

    It reads only English, since German capitalises every noun.
    """
    if not _ENGLISH.search(quote):
        return []
    return [name for name in _EVIDENT_NAME.findall(quote) if not _ONLY_CAPITALISED.match(name)]


def _statements(text: str) -> Iterator[CandidateSentence]:
    before, own = None, speakers.own_text(text)
    for statement in statements_of(text):
        may_last = _may_last(statement)
        whole = Sentence(statement.said.start, own[statement.said.start : statement.said.end])
        for start, words in sentences(whole.text):
            told = _told_part(whole.cut(start, start + len(words))) if may_last else None
            if told and not _POINTS_ELSEWHERE.match(with_apostrophes(told.text)):
                yield CandidateSentence(told)
            elif told and before:
                yield CandidateSentence(told, before)
            before = told


def _may_last(statement: Statement) -> bool:
    lasting = statement.reading.chance(*LASTING)
    if statement.label != "passing":
        return lasting >= _DESPITE_ITS_LABEL
    # An event is worth remembering for its date.
    return lasting >= _MAY_LAST or names_a_time(statement.said.text)


def _ideas(text: str) -> Iterator[CandidateSentence]:
    for sentence in sentences(speakers.without_code(text)):
        words = sentence.text.replace("**", "")
        is_idea = _IDEA.search(words) and _is_assertion(words)
        if is_idea and not (_RESTATES.search(words) or _STOCK_ADVICE.search(words)):
            yield CandidateSentence(sentence)


def _told_part(sentence: Sentence) -> Sentence | None:
    """The sentence without its lead-in, and without any question that it runs on into."""
    if len(sentence.text) > _LONGEST_SENTENCE:
        return None
    rest = without_lead_in(_BULLET.sub("", sentence.text))
    told = told_part(sentence.cut(len(sentence.text) - len(rest)))
    return (
        told if told and _says_something(told.text) and not _NOT_PROSE.search(told.text) else None
    )


def _is_assertion(text: str) -> bool:
    """Whether it is prose, of a size to be one statement, and no question."""
    return len(text) <= _LONGEST_SENTENCE and not (_NOT_PROSE.search(text) or is_question(text))


def _says_something(text: str) -> bool:
    least = 2 if FIRST_PERSON.search(text) else 3
    return len(terms(text)) >= least and bool(content_terms(text))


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
