"""How a command names a memory or a statement, and the options it offers when that is unclear."""

import re
import shlex
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from oogway.chat.commands import replies
from oogway.chat.commands.command import LABEL, Outcome, Situation, declined
from oogway.context.provenance import literal
from oogway.domain.memory import Memory
from oogway.language.acts import only_asks
from oogway.language.questions import is_request
from oogway.language.similarity import subject
from oogway.language.speakers import BLANK, own_text
from oogway.language.text import one_line
from oogway.review import targets
from oogway.review.revision import Target
from oogway.review.targets import Matches
from oogway.store import turns
from oogway.store.database import Connection

MOST_ASKED = 5
_BECAUSE = re.compile(r"[\s,;]+because\s+", re.IGNORECASE)
_QUOTED = re.compile(
    r"""(?:\#\d+|["“].+?["”])(?:\s*(?:=|except)\s*["“].+?["”](?=\s|\Z))?""",
    re.IGNORECASE | re.DOTALL,
)
_OPENING = re.compile(r"(?:that|about)\s+", re.IGNORECASE)


class Option(NamedTuple):
    """One answer to a question, with the command that gives it."""

    target: Target
    # Markdown.
    result: str
    command: str
    # The same as the arguments of `oogway`, since a terminal has nothing to click.
    shell: tuple[str, ...] = ()

    @property
    def offer(self) -> str:
        is_numbered = isinstance(self.target, Memory)
        return f"/{self.command}" + (LABEL + one_line(self.target.text, 90) if is_numbered else "")


def name_of(target: Target) -> str:
    """How a command names the target: by its number, or by its words in quotes."""
    return (
        f"#{target.number}" if isinstance(target, Memory) else f'"{" ".join(target.text.split())}"'
    )


def name_in(words: str) -> str:
    """The words that name a target, without a leading "that" or "about"."""
    opening = _OPENING.match(words)
    return unquoted(words[opening.end() if opening else 0 :])


def ask(situation: Situation, found: Matches, command: Callable[[Target], str]) -> Outcome:
    """Asks which target is meant, and offers the command for each."""
    asked = (found.fitting or found.near)[:MOST_ASKED]
    return choose(situation, found, [Option(target, "", command(target)) for target in asked])


def choose(
    situation: Situation, found: Matches, options: list[Option], question: str | None = None
) -> Outcome:
    """Declines with a question, and lists the options under their targets."""
    if not options:
        listing = situation.typed("memories")
        return declined(f"I find nothing like that, so nothing was changed. {listing} lists them.")
    opening = "Which do you mean?" if found.fitting else "Nothing fits exactly. Is it one of these?"
    lines = []
    for target, own in groupby(options, lambda option: option.target):
        lines.append(f"- {replies.target_line(target, situation.zone)}")
        lines += [f"  - {one.result}{_in_a_shell(situation, one)}" for one in own if one.result]
    closing = "Name it by its number, or by more of its words."
    if any(option.result for option in options):
        closing = "Click one below." if situation.process == "chat" else "Run one of these."
    reply = "\n\n".join([question or opening, "\n".join(lines), f"Nothing was changed. {closing}"])
    return declined(reply, *(option.offer for option in options))


def rest_of(connection: Connection, situation: Situation, target: Target) -> str | None:
    """A note on what else the target's message said, which stays. None for a memory."""
    if isinstance(target, Memory):
        return None
    turn = turns.get(connection, situation.owner, target.turn)
    left = targets.in_passage(
        connection, situation.owner, turn.ref.chat_id, turn.ref.turn_id, turn.text
    )
    rest = one_line(" … ".join(span.text for span in left if subject(span.text)), 300)
    return f"The rest of that message stays: {replies.quoted(rest)}" if rest else None


def unquoted(words: str) -> str:
    return words[1:-1] if re.fullmatch(r"[\"“].+[\"”]", words, re.DOTALL) else words


def because(reason: str) -> str:
    return f" because {reason}" if reason else ""


def reason_option(reason: str) -> tuple[str, ...]:
    return ("--reason", reason) if reason else ()


def with_reason(argument: str) -> tuple[str, str]:
    """Splits an argument at its "because", unless that stands inside quoted words."""
    quoted = _QUOTED.match(argument)
    found = _BECAUSE.search(argument, quoted.end() if quoted else 0)
    return (argument[: found.start()], argument[found.end() :]) if found else (argument, "")


def said_by_owner(connection: Connection, owner: str, candidates: list[Target]) -> list[Target]:
    """Without what the owner pasted, quoted or asked for, which never becomes a belief."""

    def is_own(target: Target) -> bool:
        if isinstance(target, Memory):
            return True
        own = own_text(turns.get(connection, owner, target.turn).text)[target.start : target.end]
        return BLANK not in own and not (is_request(target.text) or _is_a_question(target))

    return list(filter(is_own, candidates))


def found_by_owner(connection: Connection, owner: str, found: Matches) -> Matches:
    """`said_by_owner`, for all that a search found."""
    fitting, near = (said_by_owner(connection, owner, some) for some in (found.fitting, found.near))
    return Matches(fitting, near, found.agreeing)


def without_questions(found: Matches) -> Matches:
    """Drops the questions, unless nothing else fits. A dictated one has no question mark."""
    return Matches([t for t in found.fitting if not _is_a_question(t)] or found.fitting, found.near)


def _is_a_question(target: Target) -> bool:
    return not isinstance(target, Memory) and only_asks(target.text)


def _in_a_shell(situation: Situation, option: Option) -> str:
    if situation.process == "chat":
        return ""
    return f":  \n    {literal(shlex.join(['oogway', *option.shell]))}"
