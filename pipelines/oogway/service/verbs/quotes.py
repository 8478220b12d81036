"""Checks that what a model quotes are the owner's own words, and finds where they stand."""

import re
from collections.abc import Iterator

from oogway.domain.errors import InvalidInputError
from oogway.domain.items import Scored
from oogway.domain.memory import Evidence
from oogway.language.phrases import Span, occurrences
from oogway.language.sentences import sentences
from oogway.language.similarity import subject
from oogway.language.speakers import BLANK, own_text
from oogway.language.terms import terms
from oogway.recall.companions import Companions
from oogway.store import chats, evidence, owners, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored

_INSTEAD = "or leave quote out to propose it as your own idea."


def find(connection: Connection, owner: str, quote: str, statement: str) -> Evidence:
    """The latest place, widened to whole sentences so that a "not" cannot be cut off."""
    spans = _spans(connection, owner, quote)
    turn, span = next(spans, (None, None))
    if turn is None or span is None:
        raise InvalidInputError(
            "quote: the user did not say this in words of their own. Copy one sentence of theirs "
            f"exactly, not yours and not from text that they pasted, {_INSTEAD}"
        )
    if not subject(span.text) & subject(statement):
        raise InvalidInputError(
            f"quote: has no word in common with text. Quote the sentence that says it, {_INSTEAD}"
        )
    *_, said = Companions(connection, owner).group(Scored(turn.item(span.start, span.text), 0))
    if said.item.flag == "outdated":
        raise InvalidInputError(
            "quote: the user has since corrected this. Search for it to see the correction."
        )
    return span


def _spans(connection: Connection, owner: str, quote: str) -> Iterator[tuple[Stored, Evidence]]:
    # A model seldom keeps the case, the spaces and the marks, and often adds quotes round it.
    words = map(re.escape, re.findall(r"\w+", quote))
    wording = re.compile(rf"[^\w{BLANK}]+".join(words), re.IGNORECASE)
    for turn in _owners_turns(connection, owner, quote):
        own = own_text(turn.text)
        withdrawn = evidence.withdrawn(connection, owner, turn.ref)
        gone = [span for text, _ in withdrawn for span in occurrences(turn.text, text)]
        for match in wording.finditer(own):
            start, end = _widened(own, match.span())
            if not any(start < last and first < end for first, last in gone):
                yield turn, turn.span(start, turn.text[start:end])


def _owners_turns(connection: Connection, owner: str, quote: str) -> list[Stored]:
    """Newest first. Goes by the first sentence, since the rest may be in another passage."""
    opening = "".join(text for _, text in sentences(quote)[:1])
    hidden = chats.hidden(connection, owner)
    found = [
        turn
        for turn in turns.with_terms(connection, owner, set(terms(opening)))
        if turn.role == "user"
        and turn.origin != "automation"
        and turn.on_branch
        and turn.ref.chat_id not in hidden
        and owners.is_speaker(connection, owner, turn.speaker)
    ]
    return sorted(found, key=lambda turn: (turn.at, turn.seq), reverse=True)


def _widened(own: str, span: Span) -> Span:
    first, last = span
    around = [(at, at + len(s)) for at, s in sentences(own) if at < last and first < at + len(s)]
    before, after = own[around[0][0] : first], own[last : around[-1][1]]
    return (
        first - len(before.rpartition(BLANK)[2].lstrip()),
        last + len(after.partition(BLANK)[0].rstrip()),
    )
