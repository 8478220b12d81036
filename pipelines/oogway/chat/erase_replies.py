"""An erasure's preview and its result, in Markdown. Their offers are other words to erase."""

import re
import shlex
from collections import Counter

from oogway.chat import telling
from oogway.chat.situation import Outcome, Situation
from oogway.language.similarity import subject
from oogway.language.text import counted
from oogway.review import erasure, near_forms
from oogway.review.erasure import Scope
from oogway.review.tally import Line, Tally
from oogway.store import erasing
from oogway.store.database import Connection

_NOTHING = "I hold nothing of that. Erasing it all the same keeps it from being saved later."
_NOT_SO = "I hold nothing in exactly those words. Erasing them keeps them from being saved later."
_NARROWER = "To take less, name the words around it too."
_LABELS = {"memory": "Memory: ", "message": "", "proposal": "Proposal: ", "other": ""}
_STAYS = {
    "phrase": "The rest of each line stays, and so does what speaks of it in other words.",
    "memory": "That takes all that the memory says. What speaks of it in other words stays.",
    "chat": "What you said in other chats stays.",
    "owner": "",
}
_NO_REST = "What speaks of it in other words stays."
_FROM_NOW_ON = {
    "phrase": "Those words are left out of whatever I save from now on.",
    "memory": "Its words are left out of whatever I save from now on.",
    "chat": "Nothing more is saved from that chat.",
    "owner": "Nothing more is saved from your earlier chats. A new chat starts afresh.",
}
_FROM_ALL_CHATS = (
    "It also goes from Open WebUI's own copy of all your chats, and from the sources under old "
    "answers."
)
_IN_OPEN_WEBUI = {
    "phrase": _FROM_ALL_CHATS,
    "memory": _FROM_ALL_CHATS,
    "chat": "This chat is also blanked in Open WebUI's own copy, with what its forks copied and "
    "the sources that quote it.",
    "owner": "Every chat that I hold is also blanked in Open WebUI's own copy.",
}
_BEYOND_A_CHAT = f"Beyond Oogway's reach: files attached to chats, {erasure.ALWAYS_BEYOND_REACH}"


def preview(
    connection: Connection, situation: Situation, scope: Scope, what: str, tally: Tally, note: str
) -> Outcome:
    near = _near(connection, situation, scope, what, tally)
    reach = [erasure.BEYOND_REACH]
    if situation.process == "chat":
        reach = [_IN_OPEN_WEBUI[scope], _BEYOND_A_CHAT]
    if not tally.counts:
        return Outcome(
            _joined(_NOT_SO if near.reply else _NOTHING, near.reply, *reach), offers=near.offers
        )
    caution = warning(connection, situation.owner, what, tally) if scope == "phrase" else ""
    lines = [] if situation.withheld else [f"- {_line(line)}" for line in tally.lines]
    lines += ["- and more"] if lines and tally.has_more else []
    opening = f"This would erase, for good: {amounts(scope, tally.counts)}."
    caution = caution and f"**Careful:** {caution}"
    told = _joined(
        opening, caution, note, "\n".join(lines), _stays(scope, tally), near.reply, *reach
    )
    return Outcome(told, offers=near.offers)


def erased(
    connection: Connection, situation: Situation, scope: Scope, what: str, tally: Tally
) -> Outcome:
    near = _near(connection, situation, scope, what, tally)
    done = "There was nothing to remove."
    if tally.counts:
        done = f"Erased: {amounts(scope, tally.counts)}. {_stays(scope, tally)}".strip()
    reach = _BEYOND_A_CHAT if situation.process == "chat" else ""
    told = _joined(f"{done} {_FROM_NOW_ON[scope]}", near.reply, reach)
    return Outcome(told, notice="Erased", offers=near.offers)


def warning(connection: Connection, owner: str, phrase: str, tally: Tally) -> str:
    """Plain text, and empty where there is nothing to warn of."""
    holders, messages = tally.counts["message"], erasing.count_turns(connection, owner)
    if near_forms.is_common(phrase, holders, messages):
        why = f"This is a common word or phrase: it is in {holders:,} of {messages:,} messages."
    elif near_forms.is_short(phrase) and tally.counts:
        why = "So short a word is common, and can mean many things."
    else:
        return ""
    return f"{why} It would go in every sense, and from all that you say later. {_NARROWER}"


def _near(
    connection: Connection, situation: Situation, scope: Scope, phrase: str, tally: Tally
) -> Outcome:
    is_held = bool(tally.counts)
    forms = scope == "phrase" and near_forms.of(
        connection, situation.owner, phrase, is_held=is_held
    )
    if not forms:
        return Outcome("")
    listed = ", ".join(
        f"{telling.quoted(form)} ({counted(count, 'place')})" for form, count in forms.items()
    )
    how = "Each has an offer below, and is erased by itself."
    if situation.process != "chat":
        how = f"Each is erased by itself: `oogway erase {shlex.quote(next(iter(forms)))}`."
    return Outcome(f"These come near, and stay: {listed}. {how}", offers=tuple(forms))


def _stays(scope: Scope, tally: Tally) -> str:
    has_a_rest = tally.has_more or any(subject(line.after) for line in tally.lines)
    return _NO_REST if scope == "phrase" and not has_a_rest else _STAYS[scope]


def _line(line: Line) -> str:
    after = telling.quoted(line.after) if line.after else "goes whole"
    return f"{_LABELS[line.kind]}{telling.quoted(line.before)} → {after}"


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def amounts(scope: Scope, counts: Counter[str]) -> str:
    told = []
    for name, number in counts.items():
        kind = name.removeprefix("cut ")
        plural = "memories" if kind == "memory" else re.sub(r"( of |\Z)", r"s\1", kind, count=1)
        is_only_cut = kind != name or (
            kind in ("message", "other text") and scope in ("phrase", "memory")
        )
        told.append(("words in " if is_only_cut else "") + counted(number, kind, plural))
    return ", ".join(told)
