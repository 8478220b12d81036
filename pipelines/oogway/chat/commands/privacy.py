"""`/erase` with its preview, `/allow`, and `/private`: the commands that keep words out."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from oogway.chat.commands import options, replies
from oogway.chat.commands.command import (
    LABEL,
    Command,
    Outcome,
    PluginPolicy,
    Situation,
    always,
    declined,
)
from oogway.domain.memory import Memory
from oogway.language.clauses import Clause, ClausePart, clauses_of, parts_of
from oogway.language.similarity import subject
from oogway.language.text import counted, one_line
from oogway.review import chats, erasure, erasure_preview, identity, targets
from oogway.review.decisions import id_for
from oogway.review.erasure import Scope
from oogway.review.erasure_plan import FEWEST_DISTINCTIVE_WORDS
from oogway.review.erasure_preview import Line, Tally
from oogway.store import chats as chat_store
from oogway.store import ledger, turns
from oogway.store.database import Connection
from oogway.store.erasure import count_turns
from oogway.store.turns import Stored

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
_ERASE_USAGE = (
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
_PRIVATE_HINT = "`/private off` ends that; `/erase this chat` removes what I have of it."
_MOST_NAMED = 10
_OFF = re.compile(r"off[.!]*", re.IGNORECASE)
# What stays, in Markdown, with the message that takes it out of recall, if one would.
_Staying = tuple[str, str | None]


@dataclass(frozen=True)
class Extent:
    """What an erasure is to take."""

    scope: Scope
    what: str
    # The memory of which the phrase is one fact.
    fact_of: str = ""
    # If the owner may have meant more or less: a note that says so, and the commands for that.
    note: str = ""
    offers: tuple[str, ...] = ()


def erase_typed(connection: Connection, situation: Situation, argument: str) -> Outcome:
    """Previews an erasure, or carries it out if the message before was its preview."""
    confirmed = _CONFIRM.fullmatch(argument) is not None
    if confirmed:
        asked = ERASE.argument_in(situation.previous_message) or ""
        was_shown = situation.previous_answer.rstrip().endswith(_GO_AHEAD)
        argument = asked if was_shown and ERASE.is_preview(asked) else ""
    if not argument or _POINTS.fullmatch(argument):
        return declined(f"Nothing was erased. {_ERASE_USAGE}")
    extent = _extent_in(connection, situation, argument)
    if isinstance(extent, Outcome):
        return extent
    scope, what = extent.scope, extent.what
    if confirmed:
        tally = erasure.erase(situation.decide(connection), scope, what, extent.fact_of)
        told = erased_reply(connection, situation, scope, what, tally)
        return replace(told, offers=tuple(map(_offer, told.offers)))
    is_new = scope == "chat" and not chat_store.exists(connection, situation.owner, what)
    tally = (
        Tally()
        if is_new
        else erasure.preview(connection, situation.owner, scope, what, extent.fact_of)
    )
    told = preview_reply(connection, situation, scope, what, tally, extent.note)
    offers = ("/erase confirm", *extent.offers, *map(_offer, told.offers))
    return Outcome(f"{told.reply}\n\n{_GO_AHEAD}", offers=offers)


def allow(connection: Connection, situation: Situation, words: str) -> Outcome:
    if erasure.allow(situation.decide(connection), words):
        return Outcome("Those words can be saved again from now on. What was erased stays erased.")
    return declined("No erased phrase is among those words. Give it in full, after `/allow`.")


def private(connection: Connection, situation: Situation, argument: str) -> Outcome:
    """Keeps the chat out of memory, and names what it has left there already."""
    # Any other words may be the very thing that the owner wants kept out.
    wanted = not _OFF.fullmatch(argument)
    chats.set_private(decision := situation.decide(connection), situation.chat, wanted)
    told = replies.recap(connection, situation.owner, decision.id)
    if not wanted:
        return Outcome(told)
    said = turns.of_chat(connection, situation.owner, situation.chat.id)
    staying = [
        (replies.numbered(memory), f"/forget #{memory.number}{LABEL}{one_line(memory.text, 90)}")
        for memory in chats.memories_from(connection, situation.owner, said)
    ] + _in_identity(connection, situation.owner, said)
    if not staying:
        return Outcome(f"{told} {_PRIVATE_HINT}")
    opening = f"But {counted(len(staying), 'thing')} that you had me keep from it"
    opening += " stays in memory" if len(staying) == 1 else " stay in memory"
    if situation.withheld:
        return Outcome(f"{told} {_PRIVATE_HINT}\n\n{opening}. Use `/memories` in another chat.")
    named = staying[:_MOST_NAMED]
    listed = "\n".join(f"- {line}" for line, _ in named)
    closing = "Click an offer to forget it."
    closing += " `/private` again lists what is left." if len(staying) > 1 else ""
    return Outcome(
        f"{told} {_PRIVATE_HINT}\n\n{opening}:\n\n{listed}\n\n{closing}",
        offers=tuple(offer for _, offer in named if offer),
    )


def extent_of_memory(connection: Connection, situation: Situation, words: str) -> Extent | Outcome:
    """The memory that the words name, or just one fact of it if it has several."""
    found = targets.named(connection, situation.owner, options.unquoted(words), past=True)
    fitting = [target for target in found.fitting if isinstance(target, Memory)]
    if len(fitting) != 1:
        near = [near for near in found.near if isinstance(near, Memory)]
        kept = targets.Matches([*fitting], [*near])
        return options.ask(situation, kept, lambda t: f"erase memory {options.name_of(t)}")
    memory, named = fitting[0], subject(words)
    by_number = targets.numbered(connection, situation.owner, words) is not None

    def only_one(pieces: Sequence[Clause | ClausePart]) -> str | None:
        texts = [t for piece in pieces if subject(t := memory.text[piece.start : piece.end])]
        having = [text for text in texts if named and named <= subject(text)]
        return having[0] if len(having) == 1 < len(texts) and not by_number else None

    fact, part = only_one(clauses_of(memory.text)), only_one(parts_of(memory.text))
    # The later parts of a clause hang on its first, and a short one may stand anywhere.
    if part and not memory.text.startswith(part) and len(part.split()) >= FEWEST_DISTINCTIVE_WORDS:
        fact = fact or part
    if fact:
        whole = f"erase {'' if situation.process == 'chat' else '--'}memory #{memory.number}"
        note = f"That memory says more, which stays. {situation.typed(whole)} would take all of it."
        return Extent("phrase", fact, memory.id, note, (f"/{whole}",))
    if part:
        note = (
            "**Careful:** That memory says more than you named, and would go whole. To keep the "
            f"rest, erase only the words {replies.quoted(part)}."
        )
        return Extent("memory", memory.id, note=note, offers=(_offer(part),))
    return Extent("memory", memory.id)


def preview_reply(
    connection: Connection, situation: Situation, scope: Scope, what: str, tally: Tally, note: str
) -> Outcome:
    """What an erasure would take. Its offers are other words to erase."""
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


def erased_reply(
    connection: Connection, situation: Situation, scope: Scope, what: str, tally: Tally
) -> Outcome:
    """What an erasure took. Its offers are other words to erase."""
    near = _near(connection, situation, scope, what, tally)
    done = "There was nothing to remove."
    if tally.counts:
        done = f"Erased: {amounts(scope, tally.counts)}. {_stays(scope, tally)}".strip()
    reach = _BEYOND_A_CHAT if situation.process == "chat" else ""
    told = _joined(f"{done} {_FROM_NOW_ON[scope]}", near.reply, reach)
    return Outcome(told, notice="Erased", offers=near.offers)


def warning(connection: Connection, owner: str, phrase: str, tally: Tally) -> str:
    """A warning in plain text that the phrase is common or short. Empty if it is neither."""
    holders, messages = tally.counts["message"], count_turns(connection, owner)
    if erasure_preview.is_common(phrase, holders, messages):
        why = f"This is a common word or phrase: it is in {holders:,} of {messages:,} messages."
    elif erasure_preview.is_short(phrase) and tally.counts:
        why = "So short a word is common, and can mean many things."
    else:
        return ""
    return f"{why} It would go in every sense, and from all that you say later. {_NARROWER}"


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


def _extent_in(connection: Connection, situation: Situation, argument: str) -> Extent | Outcome:
    if _THIS_CHAT.fullmatch(argument):
        return Extent("chat", situation.chat.id)
    if situation.withheld:
        return declined(f"{situation.withheld}. Only `/erase this chat` works here.")
    if _EVERYTHING.fullmatch(argument):
        return Extent("owner", "")
    if named := _MEMORY.fullmatch(argument):
        return extent_of_memory(connection, situation, named[1] or named[2])
    return Extent("phrase", options.unquoted(argument))


def _offer(words: str) -> str:
    """The command to erase these words, in quotes if they would mean more, as "all" does."""
    line = " ".join(words.split())
    means_more = any(
        p.fullmatch(line) for p in (_CONFIRM, _THIS_CHAT, _POINTS, _EVERYTHING, _MEMORY)
    )
    return f'/erase "{line}"' if means_more else f"/erase {line}"


def _near(
    connection: Connection, situation: Situation, scope: Scope, phrase: str, tally: Tally
) -> Outcome:
    """The other spellings of a phrase, which stay."""
    is_held = bool(tally.counts)
    forms = scope == "phrase" and erasure_preview.other_spellings(
        connection, situation.owner, phrase, is_held=is_held
    )
    if not forms:
        return Outcome("")
    listed = ", ".join(
        f"{replies.quoted(form)} ({counted(count, 'place')})" for form, count in forms.items()
    )
    how = "Each has an offer below, and is erased by itself."
    if situation.process != "chat":
        how = f"Each is erased by itself: `oogway erase {shlex.quote(next(iter(forms)))}`."
    return Outcome(f"These come near, and stay: {listed}. {how}", offers=tuple(forms))


def _stays(scope: Scope, tally: Tally) -> str:
    has_a_rest = tally.has_more or any(subject(line.after) for line in tally.lines)
    return _NO_REST if scope == "phrase" and not has_a_rest else _STAYS[scope]


def _line(line: Line) -> str:
    after = replies.quoted(line.after) if line.after else "goes whole"
    return f"{_LABELS[line.kind]}{replies.quoted(line.before)} → {after}"


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _in_identity(connection: Connection, owner: str, said: list[Stored]) -> list[_Staying]:
    """The lines that this chat added to the identity. Only the last change can be undone."""
    commands = {id_for(turn.ref) for turn in said if turn.is_command}
    history = identity.history(connection, owner)
    texts = {version.number: version.text.splitlines() for version in history}
    standing = [
        entry
        for entry in ledger.of_type(connection, owner, "identity")
        if not (entry.undoes or ledger.is_undone(connection, owner, entry.decision or ""))
    ]
    found: list[_Staying] = []
    for entry in (entry for entry in standing if entry.decision in commands):
        added = set(texts.get(entry.version, [])) - set(texts.get(entry.version - 1, texts[0]))
        if words := " ".join(line for line in history[-1].text.splitlines() if line in added):
            line = f"In my identity: {replies.quoted(words)}"
            found.append(
                (line, f"/undo {entry.seq}{LABEL}{one_line(words, 90)}")
                if entry == standing[-1]
                else (f"{line} (`/identity set` rewrites it)", None)
            )
    return found


# These messages may repeat the very words that should stay out, and so are not archived.
ERASE = Command(
    "erase",
    erase_typed,
    "remove words, a memory or this chat for good, after a preview",
    usage="…",
    decides=always,
    is_preview=lambda argument: not _CONFIRM.fullmatch(argument),
    # Where memory is withheld, the handler erases only the chat itself.
    needs_memory=False,
    is_archived=False,
    purges_charts=True,
    plugin=PluginPolicy(is_slow=True, when_down="Nothing was erased.", erases_if=_CONFIRM.pattern),
)
ALLOW = Command(
    "allow",
    allow,
    "let words that you erased be saved again",
    usage="…",
    decides=always,
    needs_memory=False,
    is_archived=False,
)


PRIVATE = Command(
    "private",
    private,
    "keep this chat out of memory",
    section="everyday",
    decides=always,
    needs_memory=False,
    is_archived=False,
    import_skips="chat",
    plugin=PluginPolicy(when_down="", private_unless=_OFF.pattern),
)
