"""`/memories`, `/history`, `/why` and `/observatory`: what is believed, since when, and why."""

from collections.abc import Callable
from datetime import tzinfo

from oogway.chat.commands import options, replies
from oogway.chat.commands.command import (
    Command,
    Outcome,
    PluginPolicy,
    Situation,
    declined,
)
from oogway.context import provenance
from oogway.domain.edges import Node
from oogway.domain.items import Route, Source
from oogway.domain.memory import Evidence, Memory
from oogway.language.similarity import subject
from oogway.language.text import counted, one_line
from oogway.recall import chains
from oogway.review import targets
from oogway.store import edges, evidence, memories, outcomes, proposals, trails
from oogway.store.database import Connection
from oogway.store.trails import Trail

_MOST_IN_A_CHAT = 30
_MOST_CHANGES = 5
_ROUTES: dict[Route, str] = {
    "direct": "I answered without my memory.",
    "supply": "I used what I found.",
    "wider": "I searched again, more widely.",
    "admit": "I was to say that I do not remember.",
}
_OUTCOMES: dict[outcomes.Kind, str] = {
    "up": "You gave it a thumb up.",
    "down": "You gave it a thumb down.",
    "corrected": "You corrected it.",
}


def list_memories(connection: Connection, situation: Situation, words: str) -> Outcome:
    """The memories that have these words. `all` takes in the retired and the superseded."""
    every = words.lower() == "all"
    wanted = frozenset() if every else subject(words)
    found = [
        memory
        for memory in reversed(memories.latest(connection, situation.owner))
        if (every or memory.is_current)
        and wanted <= subject(" ".join([memory.text, memory.kind, memory.status, *memory.topics]))
    ]
    if not found:
        about = f" about {replies.quoted(words)}" if wanted else " yet"
        return Outcome(
            f"I have no lasting memories{about}. What you say in chats is still recalled."
        )
    shown = found[:_MOST_IN_A_CHAT] if situation.process == "chat" else found
    lines = [
        f"- {replies.numbered(m)} ({m.kind.replace('_', ' ')}, {m.status}, "
        f"{replies.day(m.said_at, situation.zone)})"
        for m in shown
    ]
    if more := len(found) - len(shown):
        lines.append(f"\nAnd {counted(more, 'older one')}. Add a word to narrow it down.")
    return Outcome("\n".join(lines))


def history(connection: Connection, situation: Situation, words: str) -> Outcome:
    """How the named memory changed. Without words, the latest changes."""
    if words:
        return _about_one("history", _chain, connection, situation, words)
    changed = [line[-1] for line in memories.revised(connection, situation.owner).values()]
    changed = [memory for memory in changed if memory.status != "superseded"]
    latest = sorted(changed, key=lambda memory: memory.at, reverse=True)[:_MOST_CHANGES]
    told = [_chain(connection, situation, memory) for memory in latest]
    return Outcome("\n\n".join(told) or "No memory has changed yet.")


def why_memory(connection: Connection, situation: Situation, words: str) -> Outcome:
    return _about_one("why", _grounds, connection, situation, words)


def why(connection: Connection, situation: Situation, words: str) -> Outcome:
    """The grounds of the named memory. Without words, the trail of the chat's last answer."""
    if words:
        return why_memory(connection, situation, words)
    trail = trails.last_answered(connection, situation.chat)
    given = trails.sources(connection, trail) if trail else []
    hint = situation.typed("why #12")
    told = [
        _search(trail) if trail else "",
        "My last answer was given these:"
        if given
        else f"No answer here drew on memory just now. For a memory's grounds: {hint}.",
        *(_source(connection, situation, source) for source in given),
        " ".join(_OUTCOMES[kind] for kind in outcomes.of_trail(connection, trail)) if trail else "",
    ]
    return Outcome("\n\n".join(filter(None, told)))


def observatory(_: Connection, situation: Situation, __: str) -> Outcome:
    if situation.sky_link is None:
        return declined("This service has no observatory. Run `oogway observatory` in a terminal.")
    return Outcome(
        f"[Open the observatory]({situation.sky_link})\n\nThe link opens only for you, and you "
        "can bookmark the page. Nothing can be changed from there."
    )


def _about_one(
    name: str,
    tell: Callable[[Connection, Situation, Memory], str],
    connection: Connection,
    situation: Situation,
    words: str,
) -> Outcome:
    found = targets.named(connection, situation.owner, options.unquoted(words), past=True)
    # A memory that was superseded stands in its successor's chain.
    ids = {target.id for target in found.fitting if isinstance(target, Memory)}
    fitting = [t for t in found.fitting if not (isinstance(t, Memory) and t.superseded_by in ids)]
    if len(fitting) != 1:
        narrowed = targets.Matches(fitting, found.near)
        return options.ask(situation, narrowed, lambda t: f"{name} {options.name_of(t)}")
    if isinstance(fitting[0], Evidence):
        told = replies.target_line(fitting[0], situation.zone)
        return Outcome(f"{told} is no lasting memory. You said it, and it has not been reviewed.")
    return Outcome(tell(connection, situation, fitting[0]))


def _chain(connection: Connection, situation: Situation, memory: Memory) -> str:
    owner, zone = situation.owner, situation.zone
    line = {
        *chains.behind(connection, owner, memory),
        *memories.versions(connection, owner, memory.id),
    }
    versions = sorted(line, key=chains.in_order)
    lines = [f"**{replies.numbered(memory)}** ({memory.status})", ""]
    for place, version in enumerate(versions, start=1):
        when = version.said_at if version.action == "adopt" else version.at
        action = provenance.ACTIONS[version.action]
        if version.action == "undo" and not version.is_current:
            action = "taken back"
        other = f" (\\#{version.number})" if version.id != memory.id else ""
        other += " (undone)" if version.undone else ""
        lines.append(
            f"{place}. {replies.day(when, zone)}, {action} {replies.quoted(version.text)}{other}"
            f"{_truth(version, versions[place:], zone)}  \n"
            f"   Why: {replies.escaped(version.reason)}"
        )
    return "\n".join(lines)


def _truth(version: Memory, later: list[Memory], zone: tzinfo) -> str:
    """When it was true, as opposed to when it was believed."""
    change = next((v for v in later if v.text != version.text and not v.undone), None)
    until = version.valid_to or (
        change.valid_from if change and change.action == "replace" else None
    )
    ends = [
        f"{word} {replies.day(at, zone)}"
        for word, at in (("from", version.valid_from), ("until", until))
        if at
    ]
    return f", true {' '.join(ends)}" if ends else ""


def _grounds(connection: Connection, situation: Situation, memory: Memory) -> str:
    owner, zone = situation.owner, situation.zone
    lines = [
        f"It is {memory.status}, confidence {memory.confidence:.0%}{_truth(memory, [], zone)}.",
        f"Since {replies.day(memory.at, zone)}: {replies.escaped(memory.reason)}",
    ]
    who = "The assistant" if memory.suggested_by else "You"
    for span in evidence.of_version(connection, owner, memory):
        when = replies.day(span.said_at, zone)
        if span.role == "suggests":
            lines.append(f"It came of what you said on {when}: {replies.quoted(span.text)}")
        elif span.role == "supports":
            lines.append(f"{who} said on {when}: {replies.quoted(span.text)}")
            lines += [
                f"Proposed by {replies.escaped(p.model)}, and accepted by you."
                for p in proposals.on_turn(connection, owner, span.turn.chat_id, span.turn.turn_id)
                if p.model and p.state == "accepted" and span in p.quotes
            ]
    lines += [
        f"Linked: {replies.quoted(replies.link_text(connection, owner, edge))}"
        for edge in edges.touching(connection, owner, [Node("memory", memory.id)])
        if edge.state == "promoted"
    ]
    if memory.version > 1:
        lines.append(f"It has changed: see {situation.typed(f'history #{memory.number}')}.")
    return f"**{replies.numbered(memory)}**\n\n" + "\n".join(f"- {x}" for x in dict.fromkeys(lines))


def _search(trail: Trail) -> str:
    if trail.route is None or trail.confidence is None:
        return ""
    what = f" for {replies.quoted(one_line(trail.query, 120))}" if trail.query else ""
    how = ", by words only" if trail.by_words_only else ""
    chance = min(max(trail.confidence, 0.01), 0.99)
    return (
        f"I searched{what}{how}, and put the chance that I knew it at {chance:.0%}. "
        f"So {_ROUTES[trail.route]}"
    )


def _source(connection: Connection, situation: Situation, source: Source) -> str:
    item, use = source.item, "Cited" if source.cited else "Not cited"
    use = use if source.is_in_prompt else "Not given"
    if item.type == "memory" and (memory := memories.get(connection, situation.owner, item.id)):
        return f"{use}: {_grounds(connection, situation, memory)}"
    when = replies.day(item.at, situation.zone)
    if item.type == "reference":
        when = provenance.literal(one_line(provenance.document(item), 200))
    return f"{use}: {replies.quoted(item.text)} ({when}, {provenance.standing(item)})"


MEMORIES = Command("memories", list_memories, "list my lasting memories")
WHY = Command("why", why, "see the grounds of my last answer, or of a memory")
HISTORY = Command("history", history, "see how a belief changed", usage="…")
OBSERVATORY = Command(
    "observatory",
    observatory,
    "get a link to the night sky of my memory",
    plugin=PluginPolicy(shows_memory=False),
)
