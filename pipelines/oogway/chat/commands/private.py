"""`/private`: keeps a chat out of memory, and names what the chat has left there already."""

import re

from oogway.chat.commands import replies
from oogway.chat.commands.command import (
    LABEL,
    Command,
    Outcome,
    PluginPolicy,
    Situation,
    always,
)
from oogway.language.text import counted, one_line
from oogway.review import chats, identity
from oogway.review.decisions import id_for
from oogway.store import ledger, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored

_HINT = "`/private off` ends that; `/erase this chat` removes what I have of it."
_MOST_NAMED = 10
_OFF = re.compile(r"off[.!]*", re.IGNORECASE)

# What stays, in Markdown, with the message that takes it out of recall, if one would.
_Staying = tuple[str, str | None]


def private(connection: Connection, situation: Situation, argument: str) -> Outcome:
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
        return Outcome(f"{told} {_HINT}")
    opening = f"But {counted(len(staying), 'thing')} that you had me keep from it"
    opening += " stays in memory" if len(staying) == 1 else " stay in memory"
    if situation.withheld:
        return Outcome(f"{told} {_HINT}\n\n{opening}. Use `/memories` in another chat.")
    named = staying[:_MOST_NAMED]
    listed = "\n".join(f"- {line}" for line, _ in named)
    closing = "Click an offer to forget it."
    closing += " `/private` again lists what is left." if len(staying) > 1 else ""
    return Outcome(
        f"{told} {_HINT}\n\n{opening}:\n\n{listed}\n\n{closing}",
        offers=tuple(offer for _, offer in named if offer),
    )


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
