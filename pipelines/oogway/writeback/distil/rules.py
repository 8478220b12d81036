"""Picks the sentences that are worth a model's time. What fails here is never proposed."""

from collections.abc import Iterator
from dataclasses import dataclass

from oogway.domain.patterns import FIRST_PERSON, pattern
from oogway.writeback.distil import borrowed
from oogway.writeback.distil.sentences import Span, sentences
from oogway.writeback.distil.statements import is_assertion, statement_in

# Each costs one request, so these bound the work for a turn.
_MOST_FROM_OWNER = 8
_MOST_FROM_ASSISTANT = 1
LONGEST_MESSAGE = 40_000
# In a longer message, what is not about the sender is most likely pasted.
_LONGEST_TYPED = 1500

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


@dataclass(frozen=True)
class Candidate:
    sentence: Span
    # Where it opens with "she" or "it": the statement before it, without which it says nothing.
    leans_on: Span | None = None


def worth_reading(text: str, *, by_assistant: bool) -> bool:
    return bool(candidates(text, by_assistant=by_assistant))


def candidates(text: str, *, by_assistant: bool) -> list[Candidate]:
    """In the order of the text. Of too many, the first and those about the sender are kept."""
    if len(text) > LONGEST_MESSAGE:
        # The blank spoils the sentence that is cut, which may have lost its "not".
        text = text[:LONGEST_MESSAGE] + borrowed.BLANK
    if by_assistant:
        return list(_ideas(text))[:_MOST_FROM_ASSISTANT]
    distinct: dict[str, Candidate] = {}
    for candidate in _statements(text):
        distinct.setdefault(candidate.sentence.text.casefold(), candidate)
    found = list(distinct.values())
    personal = [c for c in found if c.sentence.start == 0 or FIRST_PERSON.search(c.sentence.text)]
    others = [c for c in found if c not in personal] if len(text) <= _LONGEST_TYPED else []
    return sorted([*personal, *others][:_MOST_FROM_OWNER], key=lambda c: c.sentence.start)


def _statements(text: str) -> Iterator[Candidate]:
    before = None
    for sentence in sentences(borrowed.blanked(text)):
        statement = statement_in(sentence)
        if statement and not _POINTS_ELSEWHERE.match(statement.text):
            yield Candidate(statement)
        elif statement and before:
            yield Candidate(statement, before)
        before = statement


def _ideas(text: str) -> Iterator[Candidate]:
    for sentence in sentences(borrowed.without_code(text)):
        words = sentence.text.replace("**", "")
        is_idea = _IDEA.search(words) and is_assertion(words)
        if is_idea and not (_RESTATES.search(words) or _STOCK_ADVICE.search(words)):
            yield Candidate(sentence)
