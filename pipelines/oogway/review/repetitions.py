"""Repetitions: the other places in the archive that say what a statement says."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from oogway.domain.edges import Node
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import node_of
from oogway.language import similarity
from oogway.language.clauses import clauses_of, pieces_of
from oogway.language.sentences import sentences
from oogway.language.terms import content_terms
from oogway.store import evidence, turns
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
    replies = _sentences(turn for turn in answers if turn.role == "assistant")
    touching = [span for span in replies if similarity.touches_on(span.text, wording)]
    return list(dict.fromkeys([*_restating(connection, owner, wording), *touching]))


def places(connection: Connection, owner: str, versions: list[Memory]) -> list[Evidence]:
    """Every span that says what one of these versions says, without the clauses that do not."""
    by_version = evidence.of_memories(connection, owner, {version.id for version in versions})
    wordings = " ".join(version.text for version in versions)
    spans: list[Evidence] = []
    for version in versions:
        own = [s for s in by_version[version.id, version.version] if s.role != "suggests"]
        spans += [found for span in own for found in bearing_on(span, wordings)]
        spans += of(connection, owner, version.text, version.id, own)
    for piece in {piece for version in versions for piece in pieces_of(version.text)[1:]}:
        spans += _restating(connection, owner, piece) if len(similarity.subject(piece)) > 1 else []
    return list(dict.fromkeys(replace(span, role="supports") for span in spans))


def bearing_on(span: Evidence, wording: str) -> list[Evidence]:
    """The clauses of a span that bear on a wording, since a memory may quote more than it says."""
    wanted = similarity.subject(wording)
    clauses = {clause: similarity.subject(clause.text) for clause in clauses_of(span.text)}
    best = [terms for terms in clauses.values() if 2 * len(terms & wanted) > len(terms)]
    missing = wanted.difference(*best)
    kept = [c for c, terms in clauses.items() if terms in best or terms & missing or not terms]
    if len(kept) == len(clauses) or not any(clauses[clause] for clause in kept):
        return [span]
    return [span.part(clause.start, clause.end) for clause in kept]


def repeats(said: str, wording: str) -> bool:
    """Whether the owner only repeats it. "I keep bees and goats" says more than "I keep bees"."""
    return similarity.restates(said, wording) and all(
        terms & similarity.subject(wording)
        for terms in filter(None, map(similarity.subject, pieces_of(said)))
    )


def taken_up(answers: list[Stored], statements: list[str]) -> list[Evidence]:
    return [
        span
        for span in _sentences(turn for turn in answers if turn.role == "assistant")
        if any(similarity.draws_on(span.text, statement) for statement in statements)
    ]


def _restating(connection: Connection, owner: str, wording: str) -> list[Evidence]:
    found = []
    for turn in turns.with_terms(connection, owner, content_terms(wording)):
        is_repeat = similarity.echoes if turn.role == "assistant" else repeats
        for span in _sentences([turn]):
            if is_repeat(span.text, wording):
                found.append(span)
            elif similarity.subject(wording) <= similarity.subject(span.text):
                clauses = (c for c in clauses_of(span.text) if is_repeat(c.text, wording))
                found += [span.part(clause.start, clause.end) for clause in clauses]
    return found


def _sentences(found: Iterable[Stored]) -> Iterator[Evidence]:
    for turn in found:
        yield from (turn.span(start, sentence) for start, sentence in sentences(turn.text))
