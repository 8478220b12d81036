"""The words that an owner's memory is sorted by, and how often each is used."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import Any, get_args

from oogway.domain.claims import Mode
from oogway.domain.edges import Relation
from oogway.domain.memory import Kind, Status
from oogway.domain.proposals import ReflectionKind
from oogway.review import reflections
from oogway.service.verbs import ids
from oogway.service.verbs.call import Arguments, Caller
from oogway.service.verbs.page import name
from oogway.store import edges, memories, search

_MOST_NAMES = 25


class Vocabulary(Arguments):
    """List the relations, kinds, statuses, topics and named things in memory, with counts."""


def listed(caller: Caller, _: Vocabulary) -> str:
    owner = caller.owner
    with caller.runtime.database.snapshot() as connection:
        kept = memories.latest(connection, owner)
        promoted = [edge for edge in edges.every(connection, owner) if edge.state == "promoted"]
        noted = reflections.standing(connection, owner)
        fixed = [
            _fixed("Relations", Relation, Counter(edge.relation for edge in promoted)),
            _fixed("Kinds", Kind, Counter(memory.kind for memory in kept if memory.is_current)),
            _fixed("Statuses", Status, Counter(memory.status for memory in kept)),
            _fixed("Modes of messages", Mode, search.modes(connection, owner)),
            _fixed("Kinds of reflection", ReflectionKind, Counter(one.kind for one in noted)),
        ]
        topics = memories.topics(connection, owner)
        things = dict(ids.things(connection, owner).values())
    version = hashlib.sha256(repr([fixed, topics, things]).encode()).hexdigest()[:12]
    names = [_commonest("Topics", topics), _commonest("Things", things)]
    return "\n".join([f"Vocabulary, version {version}.", *fixed, *names])


def _fixed(heading: str, words: object, counts: Mapping[Any, int]) -> str:
    return f"{heading}: {', '.join(f'{word} {counts.get(word, 0)}' for word in get_args(words))}."


def _commonest(heading: str, counts: dict[str, int]) -> str:
    shown = [f"{name(word)} {count}" for word, count in Counter(counts).most_common(_MOST_NAMES)]
    more = [f"and {len(counts) - len(shown)} more"] if len(counts) > len(shown) else []
    return f"{heading}: {', '.join([*shown, *more]) or 'none'}."
