"""Pastes in what was recalled: they are marked as such, and come with what he said of them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from oogway.domain.items import Item, Scored
from oogway.language.terms import content_terms
from oogway.store import statements
from oogway.store.database import Connection
from oogway.store.search import Within

# Of what he said around a paste, so many characters come with it.
_LONGEST_VERDICT = 360


class Pastes:
    """The pastes in the turns of some items."""

    def __init__(self, connection: Connection, within: Within, items: Iterable[Item]) -> None:
        self._connection, self._within = connection, within
        turns = {(item.chat_id, item.id) for item in items if item.role == "user"}
        self._spans = statements.pasted_in(connection, within.owner, turns) if turns else {}

    def marked(self, item: Item) -> Item:
        """The item whole, marked if a third of it is pasted."""
        pasted = sum(len(part.text) for part in self._parts(item) if part.flag == "pasted")
        return replace(item, flag="pasted") if 3 * pasted >= len(item.text) else item

    def parted(self, scored: Scored) -> list[Scored]:
        """His own words and the pasted ones as items of their own, after what he said of them."""
        parts = self._parts(scored.item)
        if not (paste := next((part for part in parts if part.flag == "pasted"), None)):
            return [scored]
        said = [Scored(item, scored.score) for item in self._verdict(paste)]
        return [*said, *(replace(scored, item=part) for part in parts)]

    def _parts(self, item: Item) -> list[Item]:
        end = item.start + len(item.text)
        held = self._spans.get((item.chat_id, item.id), []) if item.type == "turn" else []
        spans = [(max(a, item.start), min(b, end)) for a, b in held if a < end and item.start < b]
        parts = []
        for first, last in pairwise(sorted({item.start, end, *(n for s in spans for n in s)})):
            text = item.text[first - item.start : last - item.start]
            flag = "pasted" if (first, last) in spans else item.flag
            start = first + len(text) - len(text.lstrip())
            if content_terms(text):
                parts.append(replace(item, start=start, text=text.strip(), flag=flag))
        return parts

    def _verdict(self, paste: Item) -> list[Item]:
        said: list[Item] = []
        for statement in statements.around_paste(self._connection, self._within, paste):
            item = statement.item
            if sum(len(one.text) for one in [*said, item]) > _LONGEST_VERDICT:
                continue
            last = said[-1] if said else None
            if last and last.id == item.id and item.start == last.start + len(last.text) + 1:
                said[-1] = replace(last, text=f"{last.text} {item.text}")
            elif statement.label != "private":
                said.append(item)
        return said
