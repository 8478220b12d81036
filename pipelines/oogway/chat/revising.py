"""`/correct` and `/settle`, and the question that a command asks when its target is not clear."""

import re
import shlex
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from oogway.chat import outcomes, own_words, telling
from oogway.chat.commands import LABEL
from oogway.chat.situation import Outcome, Situation, declined
from oogway.context.provenance import literal
from oogway.domain.memory import Memory
from oogway.language.changes import tells_of_a_change
from oogway.language.clauses import clauses_of, is_sentence, words_of
from oogway.language.corrections import is_fragment, points_back
from oogway.language.similarity import alike, subject
from oogway.language.text import one_line
from oogway.review import revision, targets
from oogway.review.revision import Target
from oogway.store import turns
from oogway.store.database import Connection

MOST_ASKED = 5

_FLAGS = re.IGNORECASE | re.VERBOSE | re.DOTALL
_BECAUSE = re.compile(r"[\s,;]+because\s+", re.IGNORECASE)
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
_QUOTED = re.compile(
    r"""(?:\#\d+|["“].+?["”])(?:\s*(?:=|except)\s*["“].+?["”](?=\s|\Z))?""", _FLAGS
)
_OPENING = re.compile(r"(?:that|about)\s+", re.IGNORECASE)


class Choice(NamedTuple):
    """One answer to a question, with the command that gives it."""

    target: Target
    # Markdown.
    result: str
    command: str

    @property
    def offer(self) -> str:
        is_numbered = isinstance(self.target, Memory)
        return f"/{self.command}" + (LABEL + one_line(self.target.text, 90) if is_numbered else "")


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
        return _ask_how(situation, targets.Found([], [memory]), "", first["new"], reason)
    return outcome


def correct(
    connection: Connection, situation: Situation, old: str, new: str, reason: str
) -> Outcome:
    """Without `old`, the new words must show what they correct."""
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


def correction(target: Target, text: str, said: str, reason: str = "") -> Choice:
    """`said` are the owner's own words, of which `text` is one reading."""
    since = " from now on" if tells_of_a_change(said) else ""
    command = f'correct {name_of(target)} = "{text}"{since}{because(reason)}'
    return Choice(target, f"change it to {telling.quoted(text)}", command)


def settle_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    return settle(connection, situation, *with_reason(argument))


def settle(connection: Connection, situation: Situation, words: str, reason: str) -> Outcome:
    if not words:
        return declined(f"Say which, by number or by its words: {situation.typed('settle #12')}.")
    found = targets.named(connection, situation.owner, name_in(words))
    found = own_words.only(connection, situation.owner, found)
    if len(found.fitting) != 1:
        return ask(situation, found, lambda target: f"settle {name_of(target)}{because(reason)}")
    revision.settle(decision := situation.decide(connection), found.fitting[0], reason)
    return telling.done(decision, situation)


def name_of(target: Target) -> str:
    return (
        f"#{target.number}" if isinstance(target, Memory) else f'"{" ".join(target.text.split())}"'
    )


def name_in(words: str) -> str:
    opening = _OPENING.match(words)
    return unquoted(words[opening.end() if opening else 0 :])


def ask(situation: Situation, found: targets.Found, command: Callable[[Target], str]) -> Outcome:
    asked = (found.fitting or found.near)[:MOST_ASKED]
    return choose(situation, found, [Choice(target, "", command(target)) for target in asked])


def choose(
    situation: Situation, found: targets.Found, choices: list[Choice], question: str | None = None
) -> Outcome:
    if not choices:
        listing = situation.typed("memories")
        return declined(f"I find nothing like that, so nothing was changed. {listing} lists them.")
    opening = "Which do you mean?" if found.fitting else "Nothing fits exactly. Is it one of these?"
    lines = []
    for target, own in groupby(choices, lambda choice: choice.target):
        lines.append(f"- {telling.target(target, situation.zone)}")
        lines += [f"  - {c.result}{_in_a_shell(situation, c)}" for c in own if c.result]
    closing = "Name it by its number, or by more of its words."
    if any(choice.result for choice in choices):
        closing = "Click one below." if situation.process == "chat" else "Run one of these."
    reply = "\n\n".join([question or opening, "\n".join(lines), f"Nothing was changed. {closing}"])
    return declined(reply, *(choice.offer for choice in choices))


def rest_of(connection: Connection, situation: Situation, target: Target) -> str | None:
    """For something only said: what else its message told, which stays."""
    if isinstance(target, Memory):
        return None
    turn = turns.get(connection, situation.owner, target.turn)
    left = targets.in_passage(
        connection, situation.owner, turn.ref.chat_id, turn.ref.turn_id, turn.text
    )
    rest = one_line(" … ".join(span.text for span in left if subject(span.text)), 300)
    return f"The rest of that message stays: {telling.quoted(rest)}" if rest else None


def unquoted(words: str) -> str:
    return words[1:-1] if re.fullmatch(r"[\"“].+[\"”]", words, re.DOTALL) else words


def because(reason: str) -> str:
    return f" because {reason}" if reason else ""


def with_reason(argument: str) -> tuple[str, str]:
    """A "because" inside quoted words is one of them."""
    quoted = _QUOTED.match(argument)
    found = _BECAUSE.search(argument, quoted.end() if quoted else 0)
    return (argument[: found.start()], argument[found.end() :]) if found else (argument, "")


def _names_a_memory(first: re.Match[str], memory: Memory | None) -> bool:
    """In "3 my dentist is Dr Jones" the number does, and in "3 dogs" it is a value."""
    new = first["new"]
    is_apart = first["word"] or first["mark"] or is_sentence(words_of(new)) or points_back(new)
    if is_apart or not is_fragment(first[0]):
        return True
    if memory is None or not targets.wordings(memory, "", new).is_sure:
        return False
    return bool(subject(new) & subject(memory.text) or re.search(r"\d", new))


def _to_correct(
    connection: Connection, situation: Situation, old: str, new: str, *, is_whole: bool
) -> targets.Found:
    owner = situation.owner

    def by_its_words() -> targets.Found:
        found = targets.corrected_by(connection, owner, new, situation.now)
        return own_words.only(connection, owner, found)

    if not old:
        return by_its_words()
    found = own_words.only(connection, owner, targets.named(connection, owner, old))
    is_about_it = any(subject(new) & subject(target.text) for target in found.fitting)
    if not old.startswith("#") or is_whole or is_about_it:
        return found
    # The number may be a slip.
    others = by_its_words()
    if found.fitting:
        meant = others.fitting if is_sentence(words_of(new)) else []
        return targets.Found(list(dict.fromkeys([*meant, *found.fitting])), [])
    return targets.Found([], others.fitting or others.near)


def _with_another_reason(text: str, new: str, reason: str) -> str | None:
    """It may be the statement's own "because" that is being put right."""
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
    """`words` are the new wording, and the part of it that the owner typed."""
    text, typed = words
    turn = situation.turn
    said = [turn.span(turn.text.rindex(typed), typed)] if turn and typed in turn.text else []
    change = revision.Change(text, reason, "replaces" if is_a_change else "contradicts", said)
    outcomes.note_correction(connection, situation, target)
    revision.correct(decision := situation.decide(connection), target, change)
    notes = [] if alike(text, typed) else ["Its other words stay as they were."]
    notes += filter(None, [rest_of(connection, situation, target)])
    return telling.done(decision, situation, notes=notes or ["Everything else stays."])


def _ask_how(
    situation: Situation, found: targets.Found, old: str, new: str, reason: str
) -> Outcome:
    asked = (found.fitting or found.near)[:MOST_ASKED]
    choices = [
        correction(target, text, new, reason)
        for target in asked
        for text in targets.wordings(target, old, new).texts[: max(MOST_ASKED // len(asked), 1)]
    ]
    if choices:
        question = "How should it read?" if len(found.fitting) == 1 else None
        return choose(situation, found, choices, question)
    if found.agreeing:
        return declined(
            f"I have that already: {telling.target(found.agreeing[0], situation.zone)}. I find "
            "nothing that says otherwise, so nothing was changed. Name the old words too, like "
            "this: `/correct 12 volts -> 24 volts`."
        )
    if len(found.fitting) == 1:
        return declined(
            f"I cannot tell where {telling.quoted(new)} goes in {telling.quoted(asked[0].text)} "
            "Nothing was changed. Correct it again, with the whole sentence as it should be."
        )
    return choose(situation, found, [])


def _in_a_shell(situation: Situation, choice: Choice) -> str:
    """A terminal has nothing to click."""
    if situation.process == "chat":
        return ""
    name, _, argument = choice.command.partition(" ")
    argument, reason = with_reason(argument)
    which = name_of(choice.target)
    words = [unquoted(which), argument.removeprefix(which).strip()]
    words = (words if name == "correct" else [argument]) + ["--reason", reason] * bool(reason)
    return f":  \n    {literal(shlex.join(['oogway', name, *words]))}"
