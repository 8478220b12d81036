"""Works out which memory or sentence the owner means. In doubt, it gives all that may be meant."""

from dataclasses import dataclass
from datetime import datetime

from oogway.domain.amending import is_fragment
from oogway.domain.likeness import alike, restates, subject, values_changed
from oogway.domain.memory import Evidence, Memory
from oogway.domain.phrases import ERASED, holds
from oogway.domain.terms import content_terms
from oogway.domain.text import sentences
from oogway.domain.wording import is_negated
from oogway.recall import chains
from oogway.recall.words import look_up
from oogway.review.revision import Target
from oogway.store import candidates, ledger, memories, search, turns
from oogway.store.database import Connection
from oogway.store.search import Within

_PASSAGES = 40
# Of the new words of a correction, at least this share stood in the old ones.
_SHARED_WITH_THE_OLD = 0.5


@dataclass(frozen=True)
class Found:
    # All fit, so exactly one is an answer.
    fitting: list[Target]
    # These only come near.
    near: list[Target]


def numbered(connection: Connection, owner: str, name: str) -> Memory | None:
    """By its id, or by its number with or without #."""
    entry = ledger.numbered(connection, owner, name)
    return memories.get(connection, owner, entry.subject_id if entry else name)


def named(connection: Connection, owner: str, words: str, *, past: bool = False) -> Found:
    """What has all these words: memories if any do, else things said.

    With `past`, earlier wordings and retired memories count too.
    """
    by_number: list[Target] = list(filter(None, [numbered(connection, owner, words)]))
    if words.startswith("#") or (by_number and not words.isdecimal()):
        return Found(by_number, [])
    # A bare 12 may be a number, or the 12 of "12 volts".
    found = _worded(connection, owner, words, past=past)
    return Found(list(dict.fromkeys([*by_number, *found.fitting])), found.near)


def _worded(connection: Connection, owner: str, words: str, *, past: bool) -> Found:
    kept = [memory for memory in memories.latest(connection, owner) if past or memory.is_current]
    earlier = memories.revised(connection, owner) if past else {}
    said = _said(connection, owner, words)

    def wordings(target: Target) -> list[str]:
        versions = earlier.get(target.id, []) if isinstance(target, Memory) else []
        return [target.text, *(version.text for version in versions)]

    everything: list[Target] = [*kept, *said]
    for fits in (alike, _has_all):
        for group in (kept, said):
            fitting: list[Target] = [t for t in group if any(fits(w, words) for w in wordings(t))]
            if fitting:
                return Found(fitting, [])
    return Found([], _by_share(everything, words))


def corrected_by(connection: Connection, owner: str, new: str, before: datetime) -> Found:
    """What a new statement may be meant to correct."""
    kept = [memory for memory in memories.latest(connection, owner) if memory.is_current]
    said = [span for span in _said(connection, owner, new) if span.said_at < before]
    said = [span for span in said if not any(restates(span.text, m.text) for m in kept)]
    near = [t for t in _by_share([*kept, *said], new) if not alike(t.text, new)]
    return Found([target for target in near if _is_about_the_same(target.text, new)], near)


def share(old: str, new: str) -> float:
    return len(subject(old) & subject(new)) / max(len(subject(new)), 1)


def in_passage(
    connection: Connection, owner: str, chat_id: str, turn_id: str, passage: str
) -> list[Target]:
    """The owner's statements in a passage, each as the memory that it supports if there is one."""
    turn = turns.find(connection, owner, [chat_id], turn_id)
    if turn is None or turn.role != "user" or turn.origin == "automation" or not turn.on_branch:
        return []
    found: list[Target] = []
    for start, sentence in sentences(turn.text):
        if sentence in passage and not sentence.endswith(("?", "？")) and ERASED not in sentence:
            span = turn.span(start, sentence)
            if chains.memory_behind(connection, owner, span) is None:
                found.append(span)
    return found


def distinct(targets: list[Target]) -> list[Target]:
    """The first of those that say the same."""
    kept: list[Target] = []
    for target in targets:
        if not any(alike(target.text, other.text) for other in kept):
            kept.append(target)
    return kept


def _said(connection: Connection, owner: str, words: str) -> list[Evidence]:
    wanted = look_up(connection, owner, content_terms(words))
    hits = candidates.by_words(connection, Within(owner), wanted.to_search, {False: _PASSAGES})
    ids = hits[False]
    items = sorted(search.items(connection, owner, ids), key=lambda item: item.at, reverse=True)
    spans = [
        span
        for item in items
        if item.role == "user" and item.chat_id
        for span in in_passage(connection, owner, item.chat_id, item.id, item.text)
        if subject(span.text) & subject(words)
    ]
    return [span for span in distinct(spans) if isinstance(span, Evidence)]


def _is_about_the_same(old: str, new: str) -> bool:
    """A black cat shares half its words with a black car, but not what the sentence opens with."""
    opens_alike = any(
        subject(one) & set(content_terms(other)[:1]) for one, other in ((old, new), (new, old))
    )
    # Another dose of another drug is another statement.
    is_one_change = is_fragment(new) or (opens_alike and values_changed(old, new) <= 1)
    return share(old, new) >= _SHARED_WITH_THE_OLD and is_one_change


def _has_all(text: str, words: str) -> bool:
    # A whole statement does not name its own denial.
    if len(words.split()) > 2 and is_negated(words) != is_negated(text):
        return False
    return subject(words) <= subject(text) if subject(words) else holds(text, words)


def _by_share(targets: list[Target], words: str) -> list[Target]:
    sharing = distinct([target for target in targets if share(target.text, words)])
    return sorted(sharing, key=lambda target: share(target.text, words), reverse=True)
