"""What an idea rests on, and whether the owner still stands by that."""

from functools import cached_property

from oogway.domain.ideas import Statement
from oogway.domain.items import Item, Scored
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Draft
from oogway.language.phrases import ERASED
from oogway.recall.companions import Companions
from oogway.store import chats, evidence, memories, turns
from oogway.store.database import Connection


def of(connection: Connection, owner: str, draft: Draft) -> list[Statement]:
    """As they were when it was proposed, oldest first."""
    kept = [
        version
        for id, number in (draft.grounds.memories if draft.grounds else ())
        for version in memories.versions(connection, owner, id)[number - 1 : number]
    ]
    found: list[Statement] = [*kept, *draft.quotes]
    return sorted(found, key=lambda source: source.said_at)


class Footing:
    """Asked anew each time and never stored, so that undoing a change brings an idea back."""

    def __init__(self, connection: Connection, owner: str) -> None:
        self._of = (connection, owner)

    def bears(self, draft: Draft) -> bool:
        if not draft.is_wondered:
            return True
        sources = of(*self._of, draft)
        # An import may have brought it without its sources.
        is_whole = draft.grounds and len(sources) >= (1 if draft.type == "state" else 2)
        return bool(is_whole) and all(map(self.stands, sources))

    def stands(self, statement: Statement) -> bool:
        is_there = (
            self._is_held(statement)
            if isinstance(statement, Memory)
            else self._is_in_recall(statement)
        )
        return is_there and ERASED not in statement.text and not self.is_corrected(statement)

    def is_corrected(self, statement: Statement) -> bool:
        """Recall would not give it to a model without a correction."""
        *brought, own = self._group(statement)
        if own.flag in ("outdated", "withdrawn"):
            return True
        is_the_correction = own.flag == "correction"
        return not is_the_correction and any(item.flag == "correction" for item in brought)

    def is_contested(self, statement: Statement) -> bool:
        return self._group(statement)[-1].flag == "conflict"

    def _group(self, statement: Statement) -> list[Item]:
        text, at = statement.text, statement.said_at
        if isinstance(statement, Memory):
            item = Item("memory", statement.id, text, at, statement.version)
        else:
            turn = statement.turn
            item = Item("turn", turn.turn_id, text, at, turn.version, statement.start, turn.chat_id)
        return [scored.item for scored in self._companions.group(Scored(item, 0))]

    def _is_held(self, memory: Memory) -> bool:
        now = memories.get(*self._of, memory.id)
        return now is not None and now.is_current and now.text == memory.text

    def _is_in_recall(self, span: Evidence) -> bool:
        turn = turns.find(*self._of, [span.turn.chat_id], span.turn.turn_id)
        if turn is None or turn.ref != span.turn or span.turn.chat_id in self._hidden:
            return False
        gone = (quote for quote, _ in evidence.withdrawn(*self._of, span.turn))
        is_withdrawn = any(quote in span.text or span.text in quote for quote in gone)
        return turn.on_branch and turn.text[span.start : span.end] == span.text and not is_withdrawn

    @cached_property
    def _companions(self) -> Companions:
        return Companions(*self._of)

    @cached_property
    def _hidden(self) -> set[str]:
        return set(chats.hidden(*self._of))
