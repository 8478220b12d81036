"""`/memories`, `/history` and `/why`: what is believed, how that changed, and on what grounds."""

from collections.abc import Callable
from datetime import tzinfo

from oogway.chat import revising, telling
from oogway.chat.situation import Outcome, Situation
from oogway.context import provenance
from oogway.domain.edges import Node
from oogway.domain.memory import Evidence, Memory
from oogway.language.similarity import subject
from oogway.language.text import counted
from oogway.recall import chains
from oogway.review import targets
from oogway.store import edges, evidence, memories, proposals
from oogway.store.database import Connection

_MOST_IN_A_CHAT = 30
_MOST_CHANGES = 5


def listing(connection: Connection, situation: Situation, words: str) -> Outcome:
    """`all` takes in the retired and the superseded."""
    every = words.lower() == "all"
    wanted = frozenset() if every else subject(words)
    found = [
        memory
        for memory in reversed(memories.latest(connection, situation.owner))
        if (every or memory.is_current)
        and wanted <= subject(" ".join([memory.text, memory.kind, memory.status, *memory.topics]))
    ]
    if not found:
        about = f" about {telling.quoted(words)}" if wanted else " yet"
        return Outcome(
            f"I have no lasting memories{about}. What you say in chats is still recalled."
        )
    shown = found[:_MOST_IN_A_CHAT] if situation.process == "chat" else found
    lines = [
        f"- {telling.numbered(m)} ({m.kind.replace('_', ' ')}, {m.status}, "
        f"{telling.day(m.said_at, situation.zone)})"
        for m in shown
    ]
    if more := len(found) - len(shown):
        lines.append(f"\nAnd {counted(more, 'older one')}. Add a word to narrow it down.")
    return Outcome("\n".join(lines))


def history(connection: Connection, situation: Situation, words: str) -> Outcome:
    if words:
        return _about_one("history", _chain, connection, situation, words)
    changed = [line[-1] for line in memories.revised(connection, situation.owner).values()]
    changed = [memory for memory in changed if memory.status != "superseded"]
    latest = sorted(changed, key=lambda memory: memory.at, reverse=True)[:_MOST_CHANGES]
    told = [_chain(connection, situation, memory) for memory in latest]
    return Outcome("\n\n".join(told) or "No memory has changed yet.")


def why(connection: Connection, situation: Situation, words: str) -> Outcome:
    return _about_one("why", grounds, connection, situation, words)


def _about_one(
    name: str,
    tell: Callable[[Connection, Situation, Memory], str],
    connection: Connection,
    situation: Situation,
    words: str,
) -> Outcome:
    found = targets.named(connection, situation.owner, revising.unquoted(words), past=True)
    # A memory that was superseded stands in its successor's chain.
    ids = {target.id for target in found.fitting if isinstance(target, Memory)}
    fitting = [t for t in found.fitting if not (isinstance(t, Memory) and t.superseded_by in ids)]
    if len(fitting) != 1:
        narrowed = targets.Found(fitting, found.near)
        return revising.ask(situation, narrowed, lambda t: f"{name} {revising.name_of(t)}")
    if isinstance(fitting[0], Evidence):
        told = telling.target(fitting[0], situation.zone)
        return Outcome(f"{told} is no lasting memory. You said it, and it has not been reviewed.")
    return Outcome(tell(connection, situation, fitting[0]))


def _chain(connection: Connection, situation: Situation, memory: Memory) -> str:
    owner, zone = situation.owner, situation.zone
    line = {
        *chains.behind(connection, owner, memory),
        *memories.versions(connection, owner, memory.id),
    }
    versions = sorted(line, key=chains.in_order)
    lines = [f"**{telling.numbered(memory)}** ({memory.status})", ""]
    for place, version in enumerate(versions, start=1):
        when = version.said_at if version.action == "adopt" else version.at
        action = provenance.ACTIONS[version.action]
        if version.action == "undo" and not version.is_current:
            action = "taken back"
        other = f" (\\#{version.number})" if version.id != memory.id else ""
        other += " (undone)" if version.undone else ""
        lines.append(
            f"{place}. {telling.day(when, zone)}, {action} {telling.quoted(version.text)}{other}"
            f"{_truth(version, versions[place:], zone)}  \n"
            f"   Why: {telling.shown(version.reason)}"
        )
    return "\n".join(lines)


def _truth(version: Memory, later: list[Memory], zone: tzinfo) -> str:
    """When it was true, as opposed to when it was believed."""
    change = next((v for v in later if v.text != version.text and not v.undone), None)
    until = version.valid_to or (
        change.valid_from if change and change.action == "replace" else None
    )
    ends = [
        f"{word} {telling.day(at, zone)}"
        for word, at in (("from", version.valid_from), ("until", until))
        if at
    ]
    return f", true {' '.join(ends)}" if ends else ""


def grounds(connection: Connection, situation: Situation, memory: Memory) -> str:
    owner, zone = situation.owner, situation.zone
    lines = [
        f"It is {memory.status}, confidence {memory.confidence:.0%}{_truth(memory, [], zone)}.",
        f"Since {telling.day(memory.at, zone)}: {telling.shown(memory.reason)}",
    ]
    who = "The assistant" if memory.suggested_by else "You"
    for span in evidence.of_version(connection, owner, memory):
        when = telling.day(span.said_at, zone)
        if span.role == "suggests":
            lines.append(f"It came of what you said on {when}: {telling.quoted(span.text)}")
        elif span.role == "supports":
            lines.append(f"{who} said on {when}: {telling.quoted(span.text)}")
            lines += [
                f"Proposed by {telling.shown(p.model)}, and accepted by you."
                for p in proposals.on_turn(connection, owner, span.turn.chat_id, span.turn.turn_id)
                if p.model and p.state == "accepted" and span in p.quotes
            ]
    lines += [
        f"Linked: {telling.quoted(telling.link(connection, owner, edge))}"
        for edge in edges.touching(connection, owner, [Node("memory", memory.id)])
        if edge.state == "promoted"
    ]
    if memory.version > 1:
        lines.append(f"It has changed: see {situation.typed(f'history #{memory.number}')}.")
    return f"**{telling.numbered(memory)}**\n\n" + "\n".join(f"- {x}" for x in dict.fromkeys(lines))
