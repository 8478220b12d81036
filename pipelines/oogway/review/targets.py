"""The target of a command: the memory or sentence that the owner means, or all that he may."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby

from oogway.domain.memory import Evidence, Memory
from oogway.language import changes
from oogway.language.alignment import Wordings, in_place_of, same_opening
from oogway.language.clauses import (
    FIRST_PERSONS,
    ClausePart,
    clauses_of,
    content,
    keys,
    parts_of,
    pieces_of,
    words_of,
)
from oogway.language.corrections import is_fragment, reworded
from oogway.language.memory_requests import topic_in
from oogway.language.negation import is_negated
from oogway.language.phrases import holds
from oogway.language.questions import has_the_mark
from oogway.language.sentences import sentences
from oogway.language.similarity import alike, distinctive_terms, subject, values_changed
from oogway.language.terms import content_terms
from oogway.language.wording import NUMBER
from oogway.recall import chains
from oogway.recall.words import look_up
from oogway.review.repetitions import bearing_on, repeats
from oogway.review.revision import Target
from oogway.store import candidates, evidence, ledger, memories, search, turns
from oogway.store.database import Connection
from oogway.store.search import Within
from oogway.store.turns import Stored

_PASSAGES = 40
# Of the new words of a correction, at least this share stood in the old ones.
_SHARED_WITH_THE_OLD = 0.5
# So many first words, such as "my dentist is", show that two statements are about the same.
_SAME_OPENING = 3


@dataclass(frozen=True)
class Matches:
    """The memories and sentences that the owner's words may mean."""

    # All fit, so exactly one is an answer.
    fitting: list[Target]
    # These only come near.
    near: list[Target]
    # These say a correction's new words already.
    agreeing: list[Target] = field(default_factory=list)


def numbered(connection: Connection, owner: str, name: str) -> Memory | None:
    """The memory with this id, or with this number with or without #."""
    entry = ledger.numbered(connection, owner, name)
    return memories.get(connection, owner, entry.subject_id if entry else name)


def named(connection: Connection, owner: str, words: str, *, past: bool = False) -> Matches:
    """The memories that have all these words, and the clauses in which they were said.

    With `past`, earlier wordings and retired memories count too, and go before things said.
    """
    by_number: list[Target] = list(filter(None, [numbered(connection, owner, words)]))
    if words.startswith("#") or (by_number and not words.isdecimal()):
        return Matches(by_number, [])
    # A bare 12 may be a number, or the 12 of "12 volts".
    found = _worded(connection, owner, words, past=past)
    if not found.fitting and topic_in(words) != words:
        found = _worded(connection, owner, topic_in(words), past=past)
    return Matches(list(dict.fromkeys([*by_number, *found.fitting])), found.near)


def naming(text: str, words: str) -> str:
    """Those of the words by which the text was found."""
    return words if subject(words) <= subject(text) else topic_in(words)


def corrected_by(connection: Connection, owner: str, new: str, before: datetime) -> Matches:
    """What a new statement may be meant to correct."""
    kept = [memory for memory in memories.latest(connection, owner) if memory.is_current]
    terms = [
        *content_terms(new),
        *(t for _, some in changes.ended_by_life_change(new) for t in some),
    ]
    earlier = [span for span in _said(connection, owner, terms) if span.said_at < before]
    if len(clauses_of(new)) == 1:
        said = [span.part(c.start, c.end) for span in earlier for c in clauses_of(span.text)]
    else:
        said = [_covering(span, subject(new)) for span in earlier]
    pieces = [piece for memory in kept for piece in pieces_of(memory.text)]
    said = [s for s in said if not any(_is_within(s.text, p) or repeats(s.text, p) for p in pieces)]
    everything: list[Target] = [*kept, *said]
    agreeing = [target for target in everything if _says(target.text, new)]
    near = _by_share([target for target in everything if target not in agreeing], new)
    fitting = [
        target
        for target in near
        if not any(_is_within(new, piece) for piece in _clauses(target.text))
        and any(_is_about_the_same(old, new) for old in pieces_of(target.text))
    ]
    turned = distinct([target for target in everything if _turned(target.text, new)])
    fitting += [t for t in turned if any(map(_is_a_place, _turned(t.text, new)))]
    near = distinct([*turned, *near]) or _opening_alike([m for m in kept if m not in agreeing], new)
    return Matches(distinct(fitting), near, agreeing)


def wordings(target: Target, old: str, new: str) -> Wordings:
    """How it would read. "We moved to York" takes the place of "I live in Leeds"."""
    parts = [] if subject(old) else list(filter(_is_a_place, _turned(target.text, new)))
    if len(parts) != 1:
        return reworded(target.text, old, new)
    if len(parts_of(target.text)) == 1:
        return Wordings([new], is_sure=True)
    return Wordings([in_place_of(target.text, parts[0].words, new.rstrip(".!"))], is_sure=True)


def touching(connection: Connection, owner: str, text: str) -> list[Target]:
    """What is in recall and has a distinctive word of this text, the closest first."""
    wanted = distinctive_terms(text)
    kept = [memory for memory in memories.latest(connection, owner) if memory.is_current]
    said = [_covering(span, wanted) for span in _said(connection, owner, wanted)]
    everything: list[Target] = [*kept, *said]
    return _by_share([t for t in everything if subject(t.text) & wanted], text)


def share(old: str, new: str) -> float:
    return len(subject(old) & subject(new)) / max(len(subject(new)), 1)


def in_passage(
    connection: Connection, owner: str, chat_id: str, turn_id: str, passage: str
) -> list[Evidence]:
    """The owner's sentences in a passage, less the parts that ask or that a memory has."""
    turn = turns.find(connection, owner, [chat_id], turn_id)
    if turn is None or turn.role != "user" or turn.origin == "automation" or not turn.on_branch:
        return []
    held, at = _held(connection, owner, turn), turn.text.find(passage)
    found: list[Evidence] = []
    for start, text in sentences(turn.text):
        if text in passage or (0 <= at < start + len(text) and start < at + len(passage)):
            found += _stretches(turn.span(start, text), held)
    return found


def distinct(targets: Iterable[Target]) -> list[Target]:
    """The first of those that say the same."""
    kept: list[Target] = []
    for target in targets:
        if not any(alike(target.text, other.text) for other in kept):
            kept.append(target)
    return kept


def _worded(connection: Connection, owner: str, words: str, *, past: bool) -> Matches:
    kept = [memory for memory in memories.latest(connection, owner) if past or memory.is_current]
    earlier = memories.revised(connection, owner) if past else {}
    stretches = _said(connection, owner, content_terms(words))
    said = distinct(found for span in stretches for found in _with_all(span, words))

    def wordings_of(memory: Memory) -> list[str]:
        return [memory.text, *(v.text for v in chains.stood_by(earlier.get(memory.id, [])))]

    for fits in (_is_said_in, _has_all):
        remembered = [m for m in kept if any(fits(text, words) for text in wordings_of(m))]
        # One that only an undone decision made has no past of its own.
        remembered = [m for m in remembered if not _is_unmade(m, earlier)] or remembered
        pieces = [piece for memory in remembered for piece in pieces_of(memory.text)]
        others = [
            span
            for span in ([] if past and remembered else said)
            if fits(span.text, words) and not any(repeats(span.text, p) for p in pieces)
        ]
        if remembered or others:
            return Matches([*remembered, *others], [])
    nearest = [_covering(span, subject(words)) for span in stretches]
    return Matches([], _by_share([*kept, *nearest], words))


def _is_unmade(memory: Memory, histories: chains.Histories) -> bool:
    return memory.action == "undo" and len(chains.stood_by(histories.get(memory.id, []))) == 1


def _said(connection: Connection, owner: str, terms: Iterable[str]) -> list[Evidence]:
    """The latest first."""
    wanted = list(terms)
    to_search = look_up(connection, owner, wanted).to_search
    ids = candidates.by_words(connection, Within(owner), to_search, {False: _PASSAGES})[False]
    items = sorted(search.items(connection, owner, ids), key=lambda item: item.at, reverse=True)
    spans = (
        span
        for item in items
        if item.role == "user" and item.chat_id
        for span in in_passage(connection, owner, item.chat_id, item.id, item.text)
        if subject(span.text).intersection(wanted)
    )
    return list(dict.fromkeys(spans))


def _held(connection: Connection, owner: str, turn: Stored) -> list[Evidence]:
    """The words that a memory rests on, or has corrected or withdrawn."""
    held = []
    for id, span in evidence.in_turn(connection, owner, turn.ref.chat_id, turn.ref.turn_id):
        if span.role == "withdraws":
            held.append(span)
        elif versions := memories.versions(connection, owner, id):
            held += bearing_on(span, " ".join(version.text for version in versions))
    return held


def _stretches(sentence: Evidence, held: list[Evidence]) -> Iterator[Evidence]:
    clauses = clauses_of(sentence.text)
    told = clauses[:-1] if has_the_mark(sentence.text) else clauses
    parts = [sentence.part(part.start, part.end) for clause in told for part in clause.parts]
    for is_held, run in groupby(parts, lambda part: any(map(part.overlaps, held))):
        if not is_held:
            free = list(run)
            yield sentence.part(free[0].start - sentence.start, free[-1].end - sentence.start)


def _with_all(span: Evidence, words: str) -> list[Evidence]:
    """Each run of clauses of which every one has all the words, or else one that covers them."""
    if alike(span.text, words):
        return [span]
    found = []
    for has_all, run in groupby(clauses_of(span.text), lambda c: subject(words) <= subject(c.text)):
        if has_all:
            clauses = list(run)
            found.append(span.part(clauses[0].start, clauses[-1].end))
    return found or [_covering(span, subject(words))]


def _covering(span: Evidence, terms: frozenset[str]) -> Evidence:
    """The shortest run of clauses that has all of the terms that the span has."""
    clauses, wanted = list(clauses_of(span.text)), terms & subject(span.text)
    for end in (-1, 0):
        while len(clauses) > 1:
            others = clauses[:-1] if end else clauses[1:]
            if wanted.difference(*(subject(clause.text) for clause in others)):
                break
            clauses = others
    return span.part(clauses[0].start, clauses[-1].end)


def _clauses(text: str) -> list[str]:
    return [clause.text for clause in clauses_of(text)]


def _is_said_in(text: str, words: str) -> bool:
    is_a_statement = len(subject(words)) > 1 or len(words.split()) > 2
    return is_a_statement and any(alike(piece, words) for piece in (text, *_clauses(text)))


def _has_all(text: str, words: str) -> bool:
    if not subject(words):
        return holds(text, words)
    having = [piece for piece in pieces_of(text) if subject(words) <= subject(piece)]
    # A whole statement does not name its own denial.
    if len(subject(words)) > 1 and len(words.split()) > 2 and topic_in(words) == words:
        return any(is_negated(piece) == is_negated(words) for piece in having)
    return bool(having)


def _is_within(text: str, other: str) -> bool:
    """Whether the text has no word of substance that the other lacks."""
    return subject(text) <= subject(other) and is_negated(text) == is_negated(other)


def _says(text: str, new: str) -> bool:
    """Whether the text has the new words in their order, perhaps with others between."""
    wanted = [word.key for word in words_of(new) if word.plain not in ("now", "actually")]
    for piece in pieces_of(text)[len(clauses_of(new)) < len(clauses_of(text)) :]:
        left = iter(keys(words_of(piece)))
        if is_negated(piece) == is_negated(new) and all(key in left for key in wanted):
            return True
    return alike(text, new)


def _is_about_the_same(old: str, new: str) -> bool:
    """A black cat shares half its words with a black car, but not what the sentence opens with."""
    if is_fragment(new):
        return share(old, new) >= _SHARED_WITH_THE_OLD
    opening, said = words_of(new)[:_SAME_OPENING], words_of(old)
    # What I do is not what my brother does.
    subjects = {word.plain for word in (*said[:1], *opening[:1])}
    if "my" in subjects and subjects & FIRST_PERSONS:
        return False
    has_the_frame = bool(content(opening)) and keys(opening) == keys(said[:_SAME_OPENING])
    opens_alike = any(
        subject(one) & set(content_terms(NUMBER.sub("", other))[:1])
        for one, other in ((old, new), (new, old))
    )
    is_close = has_the_frame or (opens_alike and share(old, new) >= _SHARED_WITH_THE_OLD)
    # Another dose of another drug is another statement.
    return is_close and values_changed(old, new) <= len(clauses_of(new))


def _opening_alike(kept: list[Memory], new: str) -> list[Target]:
    """The memories that only begin the same, as "I am married" does for "I am divorced"."""
    said = words_of(new)
    shared = {
        m: max((same_opening(p.words, said) for p in parts_of(m.text)), default=0) for m in kept
    }
    return [m for m in sorted(kept, key=shared.__getitem__, reverse=True) if shared[m] > 1]


def _turned(text: str, new: str) -> list[ClausePart]:
    """The parts that a change of life puts an end to, though they share no word with it."""
    return [
        part
        for wording, _ in changes.ended_by_life_change(new)
        for part in parts_of(text)
        if wording.search(said := text[part.start : part.end]) and not subject(said) & subject(new)
    ]


def _is_a_place(part: ClausePart) -> bool:
    """Whether it names a place, as "I live in Leeds" does and "I live alone" does not."""
    plain = [word.plain for word in part.words]
    is_short = len(content(part.words)) <= _SAME_OPENING
    return plain[0] in FIRST_PERSONS and plain[2:3] in (["in"], ["at"]) and is_short


def _by_share(targets: list[Target], words: str) -> list[Target]:
    sharing = distinct([target for target in targets if share(target.text, words)])
    return sorted(sharing, key=lambda target: share(target.text, words), reverse=True)
