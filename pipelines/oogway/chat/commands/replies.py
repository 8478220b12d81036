"""The Markdown in which replies show memories, proposals and decisions."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from oogway.chat.commands.command import Outcome, Situation
from oogway.context import provenance
from oogway.context.provenance import literal
from oogway.domain.edges import Edge
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Grounds, Proposal
from oogway.language.text import one_line
from oogway.recall import chains, links
from oogway.review.decisions import Decision
from oogway.review.proposals import sources_of
from oogway.store import edges, ledger, memories, proposals
from oogway.store.database import Connection
from oogway.store.ledger import Entry

_MEMORY_LINES = {
    "assert": "I will remember {new}",
    "accept": "Kept as {status}: {new}",
    "correct": "Corrected {old} to {text}",
    "replace": "Updated {old} to {text}",
    "refine": "Refined {old} to {text}",
    "narrow": "The rest stays: {new}",
    "settle": "Settled {new}",
    "retire": "Retired {new} It has left recall, with the places where it was said.",
    "dispute": "Left in dispute: {new}",
    "supersede": "Superseded {new}",
    "reinstate": "No longer in dispute: {new}",
}
_ASKING = {
    "connection": "I wonder:",
    "merge": "Merge two memories into this one?",
    "state": "Is this where things stand?",
}
_BECAME = {
    "accepted": "you kept it; `/settle` or `/forget` would decide it",
    "rejected": "you rejected it",
    "lapsed": "it lapsed",
    "pending": "it still waits",
    "overtaken": "it was overtaken",
}
_OTHER_LINES = {
    ("proposal", "reject"): "Rejected {} I will not propose it again.",
    ("proposal", "later"): "Put off for a few days: {}",
    ("proposal", "undo"): "Waiting for review again: {}",
    ("edge", "accept"): "Linked: {}",
    ("edge", "undo"): "A link is as it was before.",
    ("identity", "revise"): "My identity has a new version.",
    ("identity", "undo"): "My identity is as it was before.",
    ("chat", "close"): "This chat is private. I save nothing more from it, and recall none of it.",
    ("chat", "open"): "This chat is in memory again, but for what was said while it was private.",
    ("chat", "restore"): "The chat is back in recall.",
}


def escaped(text: str) -> str:
    return literal(one_line(text, 600))


def quoted(text: str) -> str:
    return f"“{escaped(text)}”"


def day(at: datetime, zone: tzinfo) -> str:
    return provenance.day(at, zone, month="%b")


def numbered(memory: Memory) -> str:
    return f"\\#{memory.number} {quoted(memory.text)}"


def target_line(found: Memory | Evidence, zone: tzinfo) -> str:
    if isinstance(found, Memory):
        return f"{numbered(found)} ({found.status})"
    return f"{quoted(found.text)} (said on {day(found.said_at, zone)})"


def link_text(connection: Connection, owner: str, edge: Edge) -> str:
    """An edge in plain text."""
    source, end = (
        one_line(links.label(connection, owner, node) or "something out of recall", 200)
        for node in (edge.source, edge.target)
    )
    return f"{source} → {edge.relation.replace('_', ' ')} → {end}"


def proposal_text(connection: Connection, owner: str, proposal: Proposal) -> str:
    """A proposal in plain text. A link is worded anew, so that it keeps no copy of its ends."""
    edge = edges.get(connection, owner, proposal.edge_id) if proposal.edge_id else None
    return link_text(connection, owner, edge) if edge else proposal.text


def proposal_card(connection: Connection, owner: str, item: Proposal, zone: tzinfo) -> str:
    """A proposal as the owner is asked about it, with its evidence."""
    if item.grounds:
        return "  \n".join(_wondered(connection, owner, item, item.grounds, zone))
    text = quoted(proposal_text(connection, owner, item))
    old = chains.revised_by(connection, owner, item)
    if old:
        lines = [
            "**Change a belief?**",
            f"Old: {quoted(old.text)}, from {day(old.said_at, zone)}",
            f"New: {text}",
        ]
    elif item.edge_id:
        lines = [f"**Link these?** {text}"]
    else:
        what = item.kind.replace("_", " ") if item.status == "durable" else item.status
        whose = ", the assistant's idea" if item.suggested_by else ""
        lines = [f"**Remember this?** {text} ({what}{whose})"]
    who = "the assistant" if item.suggested_by else "you"
    for quote in item.quotes[-3:]:
        words = " just that." if quote.text == item.text else f": {quoted(quote.text)}"
        lines.append(f"On {day(quote.said_at, zone)} {who} said{words}")
    if not (item.quotes or item.successor_id):
        lines.append("A model suggests this, and quotes nothing that you said.")
    lines += [f"Its reason: {quoted(item.note)}"] if item.note else []
    return "  \n".join(lines)


def _wondered(
    connection: Connection, owner: str, item: Proposal, grounds: Grounds, zone: tzinfo
) -> list[str]:
    lines = [f"**{_ASKING[item.type]}** {quoted(item.text)}"]
    if grounds.reopens and (before := proposals.get(connection, owner, grounds.reopens)):
        lines.append(f"You have said something new since I asked ({_BECAME[before.standing]}).")
    for source in sources_of(connection, owner, item):
        if not isinstance(source, Memory):
            lines.append(f"On {day(source.said_at, zone)} you said: {quoted(source.text)}")
        elif source.id == item.memory_id:
            lines.append(f"In place of {numbered(source)}, which stays in the history.")
        else:
            lines.append(f"From memory {numbered(source)}")
    lines += [f"For: {escaped(grounds.support)}", f"Against: {escaped(grounds.doubt)}"]
    lines.append(f"Wrong if: {escaped(grounds.falsifier)}")
    if item.type == "connection":
        lines.append(f"Reopened by: {escaped(grounds.reopening)}")
        lines.append(
            f"Confidence {item.confidence:.0%}, novelty {grounds.novelty:.0%}. "
            f"If you accept, I keep it as my own {item.status}."
        )
    return lines


def recap(connection: Connection, owner: str, decision_id: str) -> str:
    """What a decision did, read back from the ledger, so that it never claims more."""
    entries = ledger.of_decision(connection, owner, decision_id)
    lines = dict.fromkeys(filter(None, (_line(connection, entry) for entry in entries)))
    opening = ["Undone."] if entries and entries[0].undoes else []
    return "\n\n".join([*opening, *lines]) or "It was so already, so nothing changed."


def done(
    decision: Decision, situation: Situation, *offers: str, notes: Sequence[str] = ()
) -> Outcome:
    """The outcome of a decision, with how to undo it. `notes` say what stays."""
    told = recap(decision.connection, decision.owner, decision.id)
    if not ledger.of_decision(decision.connection, decision.owner, decision.id):
        return Outcome(told)
    closing = f"{situation.typed('undo')} takes this back."
    return Outcome("\n\n".join([told, *notes, closing]), offers=offers)


def _line(connection: Connection, entry: Entry) -> str | None:
    owner, id = entry.owner, entry.subject_id
    if entry.subject_type == "memory":
        versions = memories.versions(connection, owner, id)
        return _memory_line(entry.action, versions[: entry.version]) if versions else None
    if (entry.subject_type, entry.action) == ("chat", "undo"):
        is_out = entry.facts["private"] or entry.facts["presence"] == "deleted"
        return "The chat is out of memory again." if is_out else "The chat is no longer private."
    line = _OTHER_LINES.get((entry.subject_type, entry.action))
    if line and (item := proposals.get(connection, owner, id)):
        if entry.action == "reject" and item.grounds and item.grounds.cues:
            line = "Rejected {} Only something new from you can bring it back."
        return line.format(quoted(proposal_text(connection, owner, item)))
    if line and (edge := edges.get(connection, owner, id)):
        return line.format(quoted(link_text(connection, owner, edge)))
    return None if line is None or "{}" in line else line


def _memory_line(action: str, versions: list[Memory]) -> str | None:
    old, new = versions[-2:][0], versions[-1]
    if action == "undo" and versions[0].action == "adopt" and not new.is_current:
        is_unmade = all(version.undone for version in versions[:-1])
        if is_unmade:
            return f"In recall as it was before: {quoted(new.text)}"
    if action == "undo":
        return (
            f"Back to {numbered(new)}"
            if new.is_current
            else f"No longer believed: {quoted(new.text)}"
        )
    line = _MEMORY_LINES.get(action)
    status = "a lasting memory" if new.status == "durable" else f"a {new.status}"
    return line and line.format(
        old=numbered(old), new=numbered(new), text=quoted(new.text), status=status
    )
