"""The pages of an export that people read. Text is escaped, so a viewer fetches nothing."""

import re
from collections.abc import Iterator
from datetime import tzinfo
from itertools import count
from pathlib import Path

from oogway.context import provenance
from oogway.context.provenance import literal, quotation
from oogway.domain.archive import UNDATED
from oogway.domain.memory import Memory
from oogway.language.text import one_line
from oogway.recall import links
from oogway.review import identity, sources
from oogway.store import chats, edges, evidence, memories, owners, proposals, reflections, turns
from oogway.store.chats import Listed
from oogway.store.database import Connection
from oogway.store.turns import Stored

CONTENTS = ("chats", "identity.md", "memories.md", "links.md", "proposals.md", "reflections.md")

_LONGEST_NAME = 50
_SPANS = {
    "supports": "Rests on",
    "outdates": "Corrects",
    "withdraws": "Withdraws",
    "suggests": "Came of",
}


def write(connection: Connection, owner: str, folder: Path) -> None:
    pages = _Pages(connection, owner, owners.zone(connection, owner))
    _save(folder / "identity.md", "Identity", pages.identity())
    _save(folder / "memories.md", "Memories", pages.memories())
    _save(folder / "links.md", "Links", pages.links())
    _save(folder / "proposals.md", "Proposals", pages.proposals())
    _save(folder / "reflections.md", "Reflections", pages.reflections())
    (folder / "chats").mkdir()
    taken: set[str] = set()
    for chat in chats.listed(connection, owner):
        if said := turns.of_chat(connection, owner, chat.id):
            title = one_line(chat.opening or said[0].text, 100)
            name = _file_name(title, said[0], pages.zone, taken)
            _save(folder / "chats" / name, title, pages.chat(chat, said))


def _save(file: Path, title: str, paragraphs: Iterator[str]) -> None:
    body = "\n\n".join(paragraphs) or "None."
    file.write_text(f"# {literal(title)}\n\n{body}\n", encoding="utf-8")


def _file_name(title: str, first: Stored, zone: tzinfo, taken: set[str]) -> str:
    """One that any file system takes, and that differs from the others in more than case."""
    day = "undated" if first.at == UNDATED else first.at.astimezone(zone).date().isoformat()
    words = " ".join(re.findall(r"[^_\W]+", title))
    stem = f"{day} {words[:_LONGEST_NAME]}".strip()
    names = (f"{stem} ({n}).md" if n > 1 else f"{stem}.md" for n in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


class _Pages:
    def __init__(self, connection: Connection, owner: str, zone: tzinfo) -> None:
        self._of = (connection, owner)
        self.zone = zone

    def identity(self) -> Iterator[str]:
        for version in reversed(identity.history(*self._of)):
            when = f", {provenance.day(version.at, self.zone)}" if version.number else ""
            yield from (f"## Version {version.number}{when}", quotation(version.text))
            yield literal(version.reason)

    def memories(self) -> Iterator[str]:
        for memory in sorted(memories.latest(*self._of), key=lambda memory: memory.number):
            yield f"## \\#{memory.number} {_line(memory.text)}"
            yield f"{memory.kind.replace('_', ' ').capitalize()}, {memory.status}."
            versions = memories.versions(*self._of, memory.id)
            yield "\n".join(line for version in versions for line in self._version(version))

    def links(self) -> Iterator[str]:
        for edge in edges.every(*self._of):
            source, target = (
                _line(links.label(*self._of, node) or "something out of recall")
                for node in (edge.source, edge.target)
            )
            yield f"- {source} → {edge.relation.replace('_', ' ')} → {target} ({edge.state})"

    def proposals(self) -> Iterator[str]:
        for one in proposals.every(*self._of):
            yield f"- \\#{one.number} {_line(one.text) or 'A link'} ({one.type}, {one.standing})"
            if grounds := one.grounds:
                yield from (f"  - From “{_line(s.text)}”" for s in sources.of(*self._of, one))
                yield f"  - For: {_line(grounds.support)} Against: {_line(grounds.doubt)}"
                yield f"  - Wrong if: {_line(grounds.falsifier)}"

    def reflections(self) -> Iterator[str]:
        for one in reflections.every(*self._of):
            yield f"- {provenance.day(one.at, self.zone)}, a model's own note: {_line(one.text)}"

    def chat(self, chat: Listed, said: list[Stored]) -> Iterator[str]:
        state = "private" if chat.state.private else chat.state.presence
        yield f"Chat {literal(chat.id)}. Origin: {chat.origin}. State: {state}."
        for turn in said:
            who = provenance.speaker(turn.item(0, ""), owner="You", assistant="The assistant")
            who = turn.role if turn.role in ("system", "tool") else who
            aside = "" if turn.on_branch else " (later edited or regenerated)"
            when = provenance.day(turn.at, self.zone)
            yield from (
                f"**{_line(who[:1].upper() + who[1:])}**, on {when}{aside}:",
                quotation(turn.text),
            )

    def _version(self, version: Memory) -> Iterator[str]:
        when = provenance.day(version.at, self.zone)
        yield f"- {when}, {version.status}: “{_line(version.text)}” {_line(version.reason)}"
        for span in evidence.of_version(*self._of, version):
            when = provenance.day(span.said_at, self.zone)
            yield f"  - {_SPANS[span.role]} what was said on {when}: “{_line(span.text)}”"


def _line(text: str) -> str:
    return literal(one_line(text, len(text) + 1))
