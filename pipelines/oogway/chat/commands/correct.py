"""`/correct` and `/settle`, and the offer that follows a correction made in plain talk.

"Actually, it's 24 volts" changes nothing by itself: the owner gets the old and the new to click.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from oogway.chat import feedback
from oogway.chat.commands import options, replies, review
from oogway.chat.commands.command import (
    LABEL,
    Command,
    Outcome,
    Situation,
    always,
    declined,
)
from oogway.chat.commands.options import (
    MOST_ASKED,
    Option,
    ask,
    because,
    choose,
    name_in,
    name_of,
    rest_of,
    unquoted,
    with_reason,
)
from oogway.domain.errors import ConflictError, InvalidInputError
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Draft
from oogway.language import corrections, statements
from oogway.language.alignment import Wordings
from oogway.language.changes import tells_of_a_change
from oogway.language.clauses import clauses_of, is_sentence, pieces_of, words_of
from oogway.language.corrections import is_fragment, points_back
from oogway.language.memory_requests import Correction, correction_in
from oogway.language.similarity import alike, subject
from oogway.language.text import one_line
from oogway.review import proposals, revision, targets
from oogway.review.decisions import Decision
from oogway.review.revision import Target
from oogway.store import memories, trails, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored

_FLAGS = re.IGNORECASE | re.VERBOSE | re.DOTALL
_OLD_AND_NEW = re.compile(
    r"""(?P<old>\#\d+)\s*(?:->|=>|→|[:,]|to\b)?\s*(?P<new>.*)
    | ["“](?P<old2>.+?)["”]\s*(?:->|=>|→|to\b|(?==\s*["“]))\s*(?P<new2>.*)
    | (?P<old3>.+?)\s*(?:->|=>|→)\s*(?P<new3>.*)""",
    _FLAGS,
)
_NUMBER_FIRST = re.compile(
    r"(?P<word>(?:memory|number)\ \#?)?(?P<number>\d+)(?P<mark>[,:.)]|\ -)?\s+(?P<new>.+)",
    _FLAGS,
)
# The whole new wording, which is what an offer holds.
_WHOLE = re.compile(r"""=\s*["“]?(?P<text>.+?)["”]?(?P<since>(?<=["”])\ from\ now\ on)?""", _FLAGS)
_MESSAGES_BACK = 2
_LONGEST_SHOWN = 400
# The owner said it outright, and a wrong belief does more harm than a missing one.
_CONFIDENCE = _IMPORTANCE = 0.9


def correct_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    words, reason = with_reason(argument)
    parts = _OLD_AND_NEW.fullmatch(words)
    old, new = [part for part in parts.groups() if part is not None] if parts else ("", words)
    first = None if old else _NUMBER_FIRST.fullmatch(words)
    memory = targets.numbered(connection, situation.owner, first["number"]) if first else None
    if first and _names_a_memory(first, memory):
        old, new = f"#{first['number']}", first["new"]
    outcome = correct(connection, situation, old, unquoted(new), reason)
    if first and memory and not old and outcome.declined and not outcome.offers:
        # As a value, the number has no place anywhere.
        return _ask_how(situation, targets.Matches([], [memory]), "", first["new"], reason)
    return outcome


def correct(
    connection: Connection, situation: Situation, old: str, new: str, reason: str
) -> Outcome:
    """Rewords what `old` names. Without `old`, the new words must show what they correct."""
    if not new:
        return declined("Say what is right, like this: `/correct my pump runs on 24 volts`.")
    whole = _WHOLE.fullmatch(new) if old else None
    found = _to_correct(connection, situation, old, new, is_whole=bool(whole))
    is_a_change = tells_of_a_change(f"{new} {reason}")
    meant = found.fitting or found.agreeing
    may_be_its_own = reason and situation.process == "chat" and len(meant) == 1
    if may_be_its_own and (text := _with_another_reason(meant[0].text, new, reason)):
        typed = f"{new} because {reason}"
        return _change(connection, situation, meant[0], (text, typed), "", is_a_change)
    if len(found.fitting) == 1:
        (target,) = found.fitting
        if whole:
            new = text = whole["text"]
            is_a_change = tells_of_a_change(f"{whole['since']} {reason}")
            return _change(connection, situation, target, (text, new), reason, is_a_change)
        if (sure := targets.wordings(target, old, new).sure) is not None:
            return _change(connection, situation, target, (sure, new), reason, is_a_change)
    return _ask_how(situation, found, old, whole["text"] if whole else new, reason)


def settle_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    return settle(connection, situation, *with_reason(argument))


def settle(connection: Connection, situation: Situation, words: str, reason: str) -> Outcome:
    if not words:
        return declined(f"Say which, by number or by its words: {situation.typed('settle #12')}.")
    found = targets.named(connection, situation.owner, name_in(words))
    found = options.found_by_owner(connection, situation.owner, found)
    if len(found.fitting) != 1:
        return ask(situation, found, lambda target: f"settle {name_of(target)}{because(reason)}")
    revision.settle(decision := situation.decide(connection), found.fitting[0], reason)
    return replies.done(decision, situation)


def offer_correction(connection: Connection, situation: Situation, turn: Stored) -> Outcome | None:
    """Offers the change, if the message is a correction in plain talk."""
    if situation.withheld or not (said := correction_in(turn.text)):
        return None
    quote = turn.span(said.start, said.words)
    choices = _candidates(connection, situation, turn, said)
    if len(choices) == 1 and (text := choices[0][1].sure):
        return _propose(connection, situation, quote, choices[0][0], text)
    offers = [
        _option(old, text, quote.text).offer for old, wordings in choices for text in wordings.texts
    ]
    asking = "Is that a correction? Choose which below, or type /correct"
    return Outcome("", asking, tuple(offers[: options.MOST_ASKED])) if offers else None


def _option(target: Target, text: str, said: str, reason: str = "") -> Option:
    """The option to reword the target as `text`, which is one reading of what the owner `said`."""
    which = name_of(target)
    new = f'= "{text}"' + (" from now on" if tells_of_a_change(said) else "")
    return Option(
        target,
        f"change it to {replies.quoted(text)}",
        f"correct {which} {new}{because(reason)}",
        ("correct", unquoted(which), new, *options.reason_option(reason)),
    )


def _names_a_memory(first: re.Match[str], memory: Memory | None) -> bool:
    """Whether a leading number names a memory: in "3 my dentist is Jo" it does, in "3 dogs" not."""
    new = first["new"]
    is_apart = first["word"] or first["mark"] or is_sentence(words_of(new)) or points_back(new)
    if is_apart or not is_fragment(first[0]):
        return True
    if memory is None or not targets.wordings(memory, "", new).is_sure:
        return False
    return bool(subject(new) & subject(memory.text) or re.search(r"\d", new))


def _to_correct(
    connection: Connection, situation: Situation, old: str, new: str, *, is_whole: bool
) -> targets.Matches:
    owner = situation.owner

    def by_its_words() -> targets.Matches:
        found = targets.corrected_by(connection, owner, new, situation.now)
        return options.found_by_owner(connection, owner, found)

    if not old:
        return by_its_words()
    found = options.found_by_owner(connection, owner, targets.named(connection, owner, old))
    is_about_it = any(subject(new) & subject(target.text) for target in found.fitting)
    if not old.startswith("#") or is_whole or is_about_it:
        return found
    # The number may be a slip.
    others = by_its_words()
    if found.fitting:
        meant = others.fitting if is_sentence(words_of(new)) else []
        return targets.Matches(list(dict.fromkeys([*meant, *found.fitting])), [])
    return targets.Matches([], others.fitting or others.near)


def _with_another_reason(text: str, new: str, reason: str) -> str | None:
    """The text with a new "because", if it is the statement's own that is being put right."""
    for clause in clauses_of(text):
        said, its_reason = with_reason(clause.text)
        if its_reason and alike(said, new):
            return f"{text[: clause.start]}{new} because {reason}{text[clause.end :]}"
    return None


def _change(
    connection: Connection,
    situation: Situation,
    target: Target,
    words: tuple[str, str],
    reason: str,
    is_a_change: bool,
) -> Outcome:
    """Makes the change. `words` are the new wording, and the part of it that the owner typed."""
    text, typed = words
    turn = situation.turn
    said = [turn.span(turn.text.rindex(typed), typed)] if turn and typed in turn.text else []
    change = revision.Change(text, reason, "replaces" if is_a_change else "contradicts", said)
    feedback.note_correction(connection, situation, target)
    revision.correct(decision := situation.decide(connection), target, change)
    notes = [] if alike(text, typed) else ["Its other words stay as they were."]
    notes += filter(None, [rest_of(connection, situation, target)])
    return replies.done(decision, situation, notes=notes or ["Everything else stays."])


def _ask_how(
    situation: Situation, found: targets.Matches, old: str, new: str, reason: str
) -> Outcome:
    asked = (found.fitting or found.near)[:MOST_ASKED]
    choices = [
        _option(target, text, new, reason)
        for target in asked
        for text in targets.wordings(target, old, new).texts[: max(MOST_ASKED // len(asked), 1)]
    ]
    if choices:
        question = "How should it read?" if len(found.fitting) == 1 else None
        return choose(situation, found, choices, question)
    if found.agreeing:
        return declined(
            f"I have that already: {replies.target_line(found.agreeing[0], situation.zone)}. "
            "I find nothing that says otherwise, so nothing was changed. Name the old words too, "
            "like this: `/correct 12 volts -> 24 volts`."
        )
    if len(found.fitting) == 1:
        return declined(
            f"I cannot tell where {replies.quoted(new)} goes in {replies.quoted(asked[0].text)} "
            "Nothing was changed. Correct it again, with the whole sentence as it should be."
        )
    return choose(situation, found, [])


def _candidates(
    connection: Connection, situation: Situation, turn: Stored, said: Correction
) -> list[tuple[Target, Wordings]]:
    """Each thing that may be meant, with its new wording. What was just talked of goes first."""
    words = said.words
    found = targets.corrected_by(connection, situation.owner, words, turn.at)
    if not is_fragment(words):
        whole = words[:1].upper() + words[1:]
        return [
            (old, targets.wordings(old, "", whole if old.text[0].isupper() else words))
            for old in options.said_by_owner(connection, situation.owner, found.fitting)
            if any(targets.share(words, piece) >= 0.5 for piece in pieces_of(old.text))
        ]
    if not said.gives_a_value:
        return []
    for group in (*_just_talked_of(connection, situation, turn), found.fitting):
        olds = options.said_by_owner(
            connection, situation.owner, targets.distinct(_by_clause(group))
        )
        amended = [(old, corrections.in_each_clause(old.text, words)) for old in olds]
        if changed := [(old, wordings) for old, wordings in amended if wordings.texts]:
            return changed
    return []


def _by_clause(found: Iterable[Target]) -> Iterator[Target]:
    """Splits what was only said into clauses, since no more than one becomes a memory."""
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


def _propose(
    connection: Connection, situation: Situation, quote: Evidence, old: Target, new: str
) -> Outcome | None:
    outdated = [] if isinstance(old, Memory) else [replace(old, role="outdates")]
    draft = Draft(
        type="revision",
        text=new,
        said_at=quote.said_at,
        kind=statements.kind_of(new),
        confidence=_CONFIDENCE,
        importance=_IMPORTANCE,
        evidence=(quote, *outdated),
        verdict="replaces" if tells_of_a_change(quote.text) else "contradicts",
        memory_id=old.id if isinstance(old, Memory) else None,
    )
    try:
        proposal = proposals.propose(Decision(connection, situation.owner, "rule", "model"), draft)
    except (ConflictError, InvalidInputError):
        return None
    feedback.note_correction(connection, situation, old)
    change = f"“{one_line(old.text, _LONGEST_SHOWN)}” to “{one_line(new, _LONGEST_SHOWN)}”"
    return Outcome(
        "",
        f"Is that a correction? Click below, or type /accept {proposal.number}",
        (
            f"/accept {proposal.number}{LABEL}change {change}",
            review.offer(connection, situation, proposal, "reject"),
        ),
    )


CORRECT = Command(
    "correct",
    correct_typed,
    "put something right: `/correct my pump runs on 24 volts because I rewired it`",
    usage="…",
    section="everyday",
    decides=always,
    saves_words=always,
)
SETTLE = Command(
    "settle",
    settle_typed,
    "rule that something is certain",
    usage="…",
    decides=always,
    saves_words=always,
)
