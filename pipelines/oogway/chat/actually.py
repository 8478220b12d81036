"""Hears a correction in plain talk, such as "Actually, it's 24 volts", and offers old and new."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from oogway.chat import outcomes, own_words, reviewing, revising
from oogway.chat.commands import LABEL
from oogway.chat.situation import Outcome, Situation
from oogway.domain.errors import ConflictError, InvalidInputError
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Draft
from oogway.language import changes, corrections, wording
from oogway.language.alignment import Wordings
from oogway.language.clauses import clauses_of, pieces_of
from oogway.language.sentences import sentences
from oogway.language.text import one_line
from oogway.review import proposals, targets
from oogway.review.decisions import Decision
from oogway.review.revision import Target
from oogway.store import memories, trails, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored

_LONGEST_TYPED = 400
_MESSAGES_BACK = 2
# The owner said it outright, and a wrong belief does more harm than a missing one.
_CONFIDENCE = _IMPORTANCE = 0.9
_CUE = re.compile(
    r"""\s*(?:(?:oh|ah|hmm|um|well|but)[,.!]?\s+)?
    (?:(?:actually|correction|oops|my\ mistake|i\ was\ wrong|that['’]s\ (?:wrong|not\ right))
        [\s,.:;!—-]+
      | (?:no|nope|sorry|wait)[,.:;!—-]+\s*
      | (?=(?:i\ meant|make\ that|(?:it|that)(?:['’]s|\ is)\ actually)\b))+""",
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


def notice(connection: Connection, situation: Situation, turn: Stored) -> Outcome | None:
    cue = _CUE.match(turn.text) if len(turn.text) <= _LONGEST_TYPED else None
    if not cue or situation.withheld or not (rest := sentences(turn.text[cue.end() :])):
        return None
    quote = turn.span(cue.end() + rest[0][0], rest[0][1])
    if quote.text.endswith("?") or _ADDS.search(quote.text):
        return None
    choices = _candidates(connection, situation, turn, quote.text)
    if len(choices) == 1 and (text := choices[0][1].sure):
        return _offer(connection, situation, quote, choices[0][0], text)
    offers = [
        revising.correction(old, text, quote.text).offer
        for old, wordings in choices
        for text in wordings.texts
    ]
    asking = "Is that a correction? Choose which below, or type /correct"
    return Outcome("", asking, tuple(offers[: revising.MOST_ASKED])) if offers else None


def _candidates(
    connection: Connection, situation: Situation, turn: Stored, words: str
) -> list[tuple[Target, Wordings]]:
    """Each thing that may be meant, with its new wording. What was just talked of goes first."""
    found = targets.corrected_by(connection, situation.owner, words, turn.at)
    if not corrections.is_fragment(words):
        whole = words[:1].upper() + words[1:]
        return [
            (old, targets.wordings(old, "", whole if old.text[0].isupper() else words))
            for old in own_words.among(connection, situation.owner, found.fitting)
            if any(targets.share(words, piece) >= 0.5 for piece in pieces_of(old.text))
        ]
    # Without a number to go by, only an outright correction counts: "No, it's late" is none.
    is_outright = " " in words and _OUTRIGHT.search(turn.text) and not _NO_VALUE.search(words)
    if not (is_outright or re.search(r"\d", words)):
        return []
    for group in (*_just_talked_of(connection, situation, turn), found.fitting):
        olds = own_words.among(connection, situation.owner, targets.distinct(_by_clause(group)))
        amended = [(old, corrections.in_each_clause(old.text, words)) for old in olds]
        if changed := [(old, wordings) for old, wordings in amended if wordings.texts]:
            return changed
    return []


def _by_clause(found: Iterable[Target]) -> Iterator[Target]:
    """Of what was only said, no more than one clause becomes a memory."""
    for target in found:
        if isinstance(target, Memory):
            yield target
        else:
            yield from (target.part(c.start, c.end) for c in clauses_of(target.text))


def _just_talked_of(
    connection: Connection, situation: Situation, turn: Stored
) -> list[Sequence[Target]]:
    owner, chat_id = situation.owner, situation.chat.id
    trail = trails.last_answered(connection, situation.chat)
    given: list[Target] = []
    for item in (source.item for source in (trails.sources(connection, trail) if trail else [])):
        if item.type == "turn":
            given += targets.in_passage(connection, owner, item.chat_id or "", item.id, item.text)
        elif (memory := memories.get(connection, owner, item.id)) and memory.is_current:
            given.insert(0, memory)
    earlier = [t for t in turns.of_chat(connection, owner, chat_id) if t.seq < turn.seq]
    own = [t for t in earlier if t.role == "user" and t.on_branch][-_MESSAGES_BACK:]
    said = [
        targets.in_passage(connection, owner, chat_id, t.ref.turn_id, t.text) for t in own[::-1]
    ]
    return [*said[:1], given, *said[1:]]


def _offer(
    connection: Connection, situation: Situation, quote: Evidence, old: Target, new: str
) -> Outcome | None:
    outdated = [] if isinstance(old, Memory) else [replace(old, role="outdates")]
    draft = Draft(
        type="revision",
        text=new,
        said_at=quote.said_at,
        kind=wording.kind_of(new),
        confidence=_CONFIDENCE,
        importance=_IMPORTANCE,
        evidence=(quote, *outdated),
        verdict="replaces" if changes.tells_of_a_change(quote.text) else "contradicts",
        memory_id=old.id if isinstance(old, Memory) else None,
    )
    try:
        proposal = proposals.propose(Decision(connection, situation.owner, "rule", "model"), draft)
    except (ConflictError, InvalidInputError):
        return None
    outcomes.note_correction(connection, situation, old)
    change = f"“{one_line(old.text, _LONGEST_TYPED)}” to “{one_line(new, _LONGEST_TYPED)}”"
    return Outcome(
        "",
        f"Is that a correction? Click below, or type /accept {proposal.number}",
        (
            f"/accept {proposal.number}{LABEL}change {change}",
            reviewing.offer(connection, situation, proposal, "reject"),
        ),
    )
