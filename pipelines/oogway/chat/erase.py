"""`/erase`: a preview that only reads, and then the erasure."""

import re
from dataclasses import replace

from oogway.chat import commands, erase_replies, revising
from oogway.chat.commands import Command
from oogway.chat.situation import Outcome, Situation, declined
from oogway.domain.clauses import clauses_of
from oogway.domain.likeness import subject
from oogway.domain.memory import Memory
from oogway.review import erasure, targets
from oogway.review.erasure import Scope
from oogway.review.tally import Tally
from oogway.store import chats
from oogway.store.database import Connection

_USAGE = (
    "Say what to erase: `/erase` and some words, `/erase memory` and its number or words, "
    "`/erase this chat`, or `/erase everything`. I show what would go, and then ask."
)
_GO_AHEAD = "To go ahead, type `/erase confirm`."
_CONFIRM = re.compile(r"(?:confirm|yes)[.!]?", re.IGNORECASE)
_THIS_CHAT = re.compile(r"(?:this |the )?(?:chat|conversation)[.!]?", re.IGNORECASE)
# Taken as a phrase, it would cut that word out of everything.
_POINTS = re.compile(r"(?:that|this|it|(?:the |my )?(?:last|previous) \w+|memory)[.!]?", re.I)
_EVERYTHING = re.compile(r"(?:everything|all)[.!]?", re.IGNORECASE)
_MEMORY = re.compile(r"memory\s+(.+)|(#\d+)", re.IGNORECASE | re.DOTALL)


def is_preview(command: Command) -> bool:
    """Such a message is never archived, and so needs neither a write nor the owner's lock."""
    return command.name == "erase" and not _CONFIRM.fullmatch(command.argument)


def erase_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    """Only a message that directly follows the preview can confirm it."""
    confirmed = _CONFIRM.fullmatch(argument) is not None
    if confirmed:
        asked = commands.parse(situation.previous_message)
        was_shown = situation.previous_answer.rstrip().endswith(_GO_AHEAD)
        argument = asked.argument if asked and is_preview(asked) and was_shown else ""
    if not argument or _POINTS.fullmatch(argument):
        return declined(f"Nothing was erased. {_USAGE}")
    scope: Scope
    part = None
    if _THIS_CHAT.fullmatch(argument):
        scope, what = "chat", situation.chat.id
    elif situation.withheld:
        return declined(f"{situation.withheld}. Only `/erase this chat` works here.")
    elif _EVERYTHING.fullmatch(argument):
        scope, what = "owner", ""
    elif named := _MEMORY.fullmatch(argument):
        found = memory_named(connection, situation, words := named[1] or named[2])
        if isinstance(found, Outcome):
            return found
        scope, what, part = "memory", found.id, _part_named(found, words)
    else:
        scope, what = "phrase", revising.unquoted(argument)
    if confirmed:
        tally = erasure.erase(situation.decide(connection), scope, what)
        told = erase_replies.erased(connection, situation, scope, what, tally)
        return replace(told, offers=tuple(map(_offer, told.offers)))
    is_new = scope == "chat" and not chats.exists(connection, situation.owner, what)
    tally = Tally() if is_new else erasure.preview(connection, situation.owner, scope, what)
    told = erase_replies.preview(connection, situation, scope, what, tally, part)
    offers = ("/erase confirm", *map(_offer, told.offers))
    return Outcome(f"{told.reply}\n\n{_GO_AHEAD}", offers=offers)


def memory_named(connection: Connection, situation: Situation, words: str) -> Memory | Outcome:
    found = targets.named(connection, situation.owner, revising.unquoted(words), past=True)
    fitting = [target for target in found.fitting if isinstance(target, Memory)]
    if len(fitting) == 1:
        return fitting[0]
    kept = targets.Found([*fitting], [near for near in found.near if isinstance(near, Memory)])
    return revising.ask(situation, kept, lambda t: f"erase memory {revising.name_of(t)}")


def _offer(words: str) -> str:
    """Without quotes, a word such as "all" would mean more than itself."""
    line = " ".join(words.split())
    means_more = any(
        p.fullmatch(line) for p in (_CONFIRM, _THIS_CHAT, _POINTS, _EVERYTHING, _MEMORY)
    )
    return f'/erase "{line}"' if means_more else f"/erase {line}"


def _part_named(memory: Memory, words: str) -> str | None:
    """The one clause with these words, of a memory that says more."""
    clauses = clauses_of(memory.text)
    named = [c.text for c in clauses if subject(words) and subject(words) <= subject(c.text)]
    return named[0] if len(named) == 1 < len(clauses) else None
