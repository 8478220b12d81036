"""`/erase`, `/allow` and `/private`."""

import re
from collections import Counter

from oogway.chat import commands, revising, telling
from oogway.chat.situation import Outcome, Situation, declined
from oogway.domain.memory import Memory
from oogway.domain.text import counted
from oogway.review import chats, erasure, targets
from oogway.review.erasure import Scope
from oogway.review.sweep import Tally
from oogway.store.database import Connection

_USAGE = (
    "Say what to erase: `/erase` and some words, `/erase memory` and its number or words, "
    "`/erase this chat`, or `/erase everything`. I show what would go, and then ask."
)
_OTHER_WORDS = "What speaks of it in other words stays. Erasing a word takes that out everywhere."
_GO_AHEAD = "To go ahead, type `/erase confirm`."
_CONFIRM = re.compile(r"(?:confirm|yes)[.!]?", re.IGNORECASE)
_THIS_CHAT = re.compile(r"(?:this |the )?(?:chat|conversation)[.!]?", re.IGNORECASE)
# Taken as a phrase, it would cut that word out of everything.
_POINTS = re.compile(r"(?:that|this|it|(?:the |my )?(?:last|previous) \w+|memory)[.!]?", re.I)
_EVERYTHING = re.compile(r"(?:everything|all)[.!]?", re.IGNORECASE)
_MEMORY = re.compile(r"memory\s+(.+)|(#\d+)", re.IGNORECASE | re.DOTALL)


def erase_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    """Only a message that directly follows the preview can confirm it."""
    confirmed = _CONFIRM.fullmatch(argument) is not None
    if confirmed:
        asked = commands.parse(situation.previous_message)
        was_shown = situation.previous_answer.rstrip().endswith(_GO_AHEAD)
        argument = asked.argument if asked and asked.name == "erase" and was_shown else ""
    if not argument or _POINTS.fullmatch(argument):
        return declined(f"Nothing was erased. {_USAGE}")
    scope: Scope
    if _THIS_CHAT.fullmatch(argument):
        scope, what = "chat", situation.chat.id
    elif situation.withheld:
        return declined(f"{situation.withheld}. Only `/erase this chat` works here.")
    elif _EVERYTHING.fullmatch(argument):
        scope, what = "owner", ""
    elif named := _MEMORY.fullmatch(argument):
        found = memory_named(connection, situation, named[1] or named[2])
        if isinstance(found, Outcome):
            return found
        scope, what = "memory", found.id
    else:
        scope, what = "phrase", revising.unquoted(argument)
    tally = erasure.erase(situation.decide(connection), scope, what, confirmed=confirmed)
    if confirmed:
        return Outcome(erased(scope, tally.counts), notice="Erased")
    told = preview(scope, Tally(tally.counts) if situation.withheld else tally)
    return Outcome(f"{told}\n\n{_GO_AHEAD}", offers=("/erase confirm",))


def memory_named(connection: Connection, situation: Situation, words: str) -> Memory | Outcome:
    found = targets.named(connection, situation.owner, revising.unquoted(words), past=True)
    fitting = [target for target in found.fitting if isinstance(target, Memory)]
    if len(fitting) == 1:
        return fitting[0]
    kept = targets.Found([*fitting], [near for near in found.near if isinstance(near, Memory)])
    return revising.ask(situation, kept, lambda t: f"erase memory {revising.name_of(t)}")


def preview(scope: Scope, tally: Tally) -> str:
    if not tally.counts:
        return "I hold nothing of that. Erasing it all the same keeps it from being saved later."
    samples = "\n".join(f"- {telling.quoted(sample)}" for sample in tally.samples)
    samples += f"\n- and {tally.unshown:,} more" if tally.unshown else ""
    opening = f"This would erase, for good: {_amounts(scope, tally.counts)}."
    stays = _OTHER_WORDS if scope == "memory" else None
    return "\n\n".join(filter(None, [opening, samples, stays, erasure.BEYOND_REACH]))


def erased(scope: Scope, counts: Counter[str]) -> str:
    after = {
        "phrase": "Those words are left out of whatever I save from now on.",
        "memory": "Its words are left out of whatever I save from now on.",
        "chat": "Nothing more is saved from that chat.",
        "owner": "Nothing more is saved from your earlier chats. A new chat starts afresh.",
    }
    what = f"Erased: {_amounts(scope, counts)}." if counts else "There was nothing to remove."
    return f"{what} {after[scope]}\n\n{erasure.BEYOND_REACH}"


def allow(connection: Connection, situation: Situation, words: str) -> Outcome:
    if erasure.allow(situation.decide(connection), words):
        return Outcome("Those words can be saved again from now on. What was erased stays erased.")
    return declined("No erased phrase is among those words. Give it in full, after `/allow`.")


def private(connection: Connection, situation: Situation, argument: str) -> Outcome:
    # Any other words may be the very thing that the owner wants kept out.
    wanted = argument.lower().rstrip(".!") != "off"
    chats.set_private(decision := situation.decide(connection), situation.chat, wanted)
    told = telling.recap(connection, situation.owner, decision.id)
    hint = " `/private off` ends that; `/erase this chat` removes what I have of it."
    return Outcome(told + (hint if wanted else ""))


def _amounts(scope: Scope, counts: Counter[str]) -> str:
    told = []
    for kind, number in counts.items():
        plural = "memories" if kind == "memory" else re.sub(r"( of |\Z)", r"s\1", kind, count=1)
        is_only_cut = kind in ("message", "other text") and scope in ("phrase", "memory")
        told.append(("words in " if is_only_cut else "") + counted(number, kind, plural))
    return ", ".join(told)
