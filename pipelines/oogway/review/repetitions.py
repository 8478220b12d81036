"""Finds the other places in the archive that say what a statement says."""

from collections.abc import Iterable, Iterator

from oogway.domain import likeness
from oogway.domain.edges import Node
from oogway.domain.ideas import node_of
from oogway.domain.memory import Evidence
from oogway.domain.terms import content_terms
from oogway.domain.text import sentences
from oogway.store import turns
from oogway.store.database import Connection
from oogway.store.turns import Stored


def of(
    connection: Connection, owner: str, wording: str, memory_id: str, spans: list[Evidence]
) -> list[Evidence]:
    """Sentences that restate it, and those in which the assistant took it up."""
    said = {node_of(span) for span in spans}
    answers = turns.answers_given(connection, owner, [Node("memory", memory_id), *said])
    for node in said:
        answers += turns.following(connection, owner, str(node.chat_id), node.id)
    restating = [
        span
        for turn in turns.with_terms(connection, owner, content_terms(wording))
        for span in _sentences([turn])
        if (likeness.echoes if turn.role == "assistant" else likeness.restates)(span.text, wording)
    ]
    replies = _sentences(turn for turn in answers if turn.role == "assistant")
    touching = [span for span in replies if likeness.touches_on(span.text, wording)]
    return list(dict.fromkeys([*restating, *touching]))


def taken_up(answers: list[Stored], statements: list[str]) -> list[Evidence]:
    return [
        span
        for span in _sentences(turn for turn in answers if turn.role == "assistant")
        if any(likeness.draws_on(span.text, statement) for statement in statements)
    ]


def _sentences(found: Iterable[Stored]) -> Iterator[Evidence]:
    for turn in found:
        yield from (turn.span(start, sentence) for start, sentence in sentences(turn.text))
