"""`/correct`, `/settle` and `/forget`. A target that is not clear gets a question."""

import re
from collections.abc import Callable

from oogway.chat import outcomes, own_words, telling
from oogway.chat.commands import LABEL
from oogway.chat.situation import Outcome, Situation, declined
from oogway.domain import wording
from oogway.domain.amending import reworded
from oogway.domain.claims import Verdict
from oogway.domain.likeness import alike
from oogway.domain.memory import Evidence, Memory
from oogway.domain.text import one_line
from oogway.review import revision, targets
from oogway.review.decisions import Decision
from oogway.review.revision import Target
from oogway.store.database import Connection

MOST_ASKED = 5

_BECAUSE = re.compile(r"[\s,;]+because\s+", re.IGNORECASE)
_OLD_AND_NEW = re.compile(
    r"""(?P<old>\#\d+)\s*(?:->|=>|→|:|to\b)?\s*(?P<new>.*)
    | ["“](?P<old2>.+?)["”]\s*(?:->|=>|→|to\b)\s*(?P<new2>.*)
    | (?P<old3>.+?)\s*(?:->|=>|→)\s*(?P<new3>.*)""",
    re.VERBOSE | re.DOTALL,
)
_OPENING = re.compile(r"(?:that|about)\s+", re.IGNORECASE)


def correct_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    words, reason = _with_reason(argument)
    parts = _OLD_AND_NEW.fullmatch(words)
    old, new = [part for part in parts.groups() if part is not None] if parts else ("", words)
    return correct(connection, situation, old, unquoted(new), reason)


def correct(
    connection: Connection, situation: Situation, old: str, new: str, reason: str
) -> Outcome:
    """Without `old`, the new words must show what they correct."""
    if not new:
        return declined("Say what is right, like this: `/correct my pump runs on 24 volts`.")
    if old:
        found = targets.named(connection, situation.owner, old)
    else:
        found = targets.corrected_by(connection, situation.owner, new, situation.now)
    found = own_words.only(connection, situation.owner, found)
    if len(found.fitting) != 1:
        because = f" because {reason}" if reason else ""
        return ask(
            situation,
            found,
            lambda t: f"correct {name_of(t)} -> {reworded(t.text, old, new) or new}{because}",
        )
    (target,) = found.fitting
    if (
        reason
        and situation.process == "chat"
        and _BECAUSE.search(target.text)
        and alike(_with_reason(target.text)[0], new)
    ):
        # It is the statement's own "because" that is being put right.
        new, reason = f"{new} because {reason}", ""
    text = reworded(target.text, old, new)
    if text is None:
        return declined(
            f"I cannot tell where {telling.quoted(new)} goes in {telling.quoted(target.text)} "
            "Nothing was changed. Correct it again, with the whole sentence as it should be."
        )
    verdict: Verdict = "replaces" if wording.tells_of_a_change(f"{new} {reason}") else "contradicts"
    change = revision.Change(text, reason, verdict, _said(situation, new))
    outcomes.note_correction(connection, situation, target)
    revision.correct(decision := situation.decide(connection), target, change)
    return telling.done(decision, situation)


def settle_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    return settle(connection, situation, *_with_reason(argument))


def forget_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    return forget(connection, situation, *_with_reason(argument))


def settle(connection: Connection, situation: Situation, words: str, reason: str) -> Outcome:
    return _restate("settle", revision.settle, connection, situation, words, reason)


def forget(connection: Connection, situation: Situation, words: str, reason: str) -> Outcome:
    return _restate("forget", revision.retire, connection, situation, words, reason)


def name_of(target: Target) -> str:
    return (
        f"#{target.number}" if isinstance(target, Memory) else f'"{" ".join(target.text.split())}"'
    )


def ask(situation: Situation, found: targets.Found, command: Callable[[Target], str]) -> Outcome:
    choices = (found.fitting or found.near)[:MOST_ASKED]
    if not choices:
        listing = situation.typed("memories")
        return declined(f"I find nothing like that, so nothing was changed. {listing} lists them.")
    opening = "Which do you mean?" if found.fitting else "Nothing fits exactly. Is it one of these?"
    listed = "\n".join(f"- {telling.target(choice, situation.zone)}" for choice in choices)
    closing = "Nothing was changed. Name it by its number, or by more of its words."
    offers = [
        f"/{command(c)}" + (LABEL + one_line(c.text, 90) if isinstance(c, Memory) else "")
        for c in choices
    ]
    return declined(f"{opening}\n\n{listed}\n\n{closing}", *offers)


def unquoted(words: str) -> str:
    return words[1:-1] if re.fullmatch(r"[\"“][^\"“”]+[\"”]", words) else words


def _restate(
    name: str,
    act: Callable[[Decision, Target, str], Memory],
    connection: Connection,
    situation: Situation,
    words: str,
    reason: str,
) -> Outcome:
    if not words:
        return declined(f"Say which, by number or by its words: {situation.typed(f'{name} #12')}.")
    opening = _OPENING.match(words)
    found = targets.named(
        connection, situation.owner, unquoted(words[opening.end() if opening else 0 :])
    )
    found = found if name == "forget" else own_words.only(connection, situation.owner, found)
    if len(found.fitting) != 1:
        because = f" because {reason}" if reason else ""
        return ask(situation, found, lambda target: f"{name} {name_of(target)}{because}")
    act(decision := situation.decide(connection), found.fitting[0], reason)
    return telling.done(decision, situation)


def _with_reason(argument: str) -> tuple[str, str]:
    """A "because" inside the quoted old words is one of them."""
    quoted = re.match(r"[\"“].+?[\"”]", argument, re.DOTALL)
    because = _BECAUSE.search(argument, quoted.end() if quoted else 0)
    return (argument[: because.start()], argument[because.end() :]) if because else (argument, "")


def _said(situation: Situation, words: str) -> list[Evidence]:
    turn = situation.turn
    return [turn.span(turn.text.rindex(words), words)] if turn and words in turn.text else []
