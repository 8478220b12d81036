"""The replay of one store's erasures in a backup that has been loaded.

It goes by ids and keyed hashes, and by what is left of the turns that lost words. It then copies
the records too, so that the restored store knows as much as the one that it replaces.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby

from oogway.domain.archive import Chat
from oogway.domain.edges import Node
from oogway.domain.errors import ConflictError
from oogway.language.phrases import ERASED, Eraser, Mark, Span, cut
from oogway.review import erasure
from oogway.review.chats import set_private
from oogway.review.decisions import Decision
from oogway.review.erasure_plan import EagerPlan
from oogway.store import chats, imports, ledger, memories, tombstones
from oogway.store.database import Connection
from oogway.store.ledger import Entry
from oogway.store.tombstones import REPLAY, OwnerTombstones, Tombstones
from oogway.transfer import undo


def in_restored(connection: Connection, gone: Tombstones) -> Counter[str]:
    """Gives what stays out. An undone import comes back, since undoing is no erasure."""
    counts: Counter[str] = Counter()
    if _is_same_store(connection, gone):
        counts["token"] = tombstones.drop_tokens(connection, gone.revoked_tokens)
        tombstones.put_tokens(connection, gone.live_tokens)
    for owner in (owner for owner in gone.owners if owner.entries or owner.marks):
        tombstones.keep_owner(connection, owner)
        counts += _Replay(connection, owner).run(_is_past_of(connection, gone, owner))
    for chat in gone.private_chats:
        if tombstones.created_at(connection, chat.owner):
            # One that is erased is out of recall already.
            with suppress(ConflictError):
                set_private(Decision(connection, chat.owner, "cli"), chat, True)
    return +counts


def in_own_copy(connection: Connection, gone: Tombstones, *, is_safety_copy: bool) -> None:
    if _is_same_store(connection, gone):
        tombstones.drop_tokens(connection, gone.revoked_tokens)
    for owner in (owner for owner in gone.owners if tombstones.created_at(connection, owner.id)):
        _Replay(connection, owner).run(is_safety_copy or _is_past_of(connection, gone, owner))
        for one in imports.listed(connection, owner.id):
            if one.state != "undone" and (one.id, one.started_at) in owner.undone_imports:
                undo.undo(Decision(connection, owner.id, "cli"), one.id)


def _is_same_store(connection: Connection, gone: Tombstones) -> bool:
    return tombstones.store_id(connection) in (None, gone.store)


def _is_past_of(connection: Connection, gone: Tombstones, owner: OwnerTombstones) -> bool:
    """Whoever empties a new store to make way for the old one's backup wants that backup whole."""
    if gone.store and gone.store == tombstones.store_id(connection):
        return True
    return tombstones.created_at(connection, owner.id) == owner.created_at


class _Replay:
    def __init__(self, connection: Connection, gone: OwnerTombstones) -> None:
        self._of, self._gone = (connection, gone.id), gone
        seen = {(e.decision, e.at) for e in ledger.of_type(*self._of, "erasure")}
        self._missed = [entry for entry in gone.entries if (entry.decision, entry.at) not in seen]
        self._counts: Counter[str] = Counter()
        # Apart, since several erasures may touch one message or memory.
        self._whole: set[Node] = set()
        self._cut: set[Node] = set()

    def run(self, may_take_all: bool) -> Counter[str]:
        """Otherwise an erasure of everything takes only the chats and memories that it names."""
        wipes = (self._decisions("owner") - self._gone.imported) if may_take_all else set()
        if wipes:
            self._take("owner", "")
        else:
            self._take_memories_and_chats()
        self._take_phrases()
        if self._missed:
            self._take_the_rest()
            self._copy_records(wipes)
        cut = Counter(node.type for node in self._cut - self._whole)
        whole = sum(node.type == "turn" for node in self._whole)
        once = {"message": whole, "cut message": cut["turn"], "cut memory": cut["memory"]}
        return +Counter(dict(self._counts) | once)

    def _take_memories_and_chats(self) -> None:
        for decision in self._decisions("memory"):
            # The first is the one that was named. The others went along with it.
            for id in self._ids("memory", decision)[:1]:
                if memories.versions(*self._of, id):
                    self._take("memory", id)
        here = {chat.id for chat in chats.listed(*self._of) if chat.state.presence != "erased"}
        for id in filter(here.__contains__, dict.fromkeys(self._ids("chat"))):
            self._take("chat", id)

    def _take_phrases(self) -> None:
        """Also those that were allowed again since, for what is gone stays gone."""
        lifted = {
            Mark(bytes.fromhex(digest), *rest)
            for entry in self._missed
            for digest, *rest in entry.facts.get("marks", [])
        }.difference(self._gone.marks)
        new = lifted.union(self._gone.marks).difference(tombstones.marks(*self._of))
        if not (new and (key := self._gone.key)):
            return
        eraser = Eraser(key, new)
        with self._sweep() as sweep:
            if tombstones.adopt_key(*self._of, key):
                tombstones.add_marks(*self._of, new)
            else:
                # The backup hashes with another key, and can be taught only the phrases it holds.
                held = {t[a:b] for t in tombstones.texts(*self._of) for a, b in eraser.spans(t)}
                tombstones.add_phrases(*self._of, list(held))
            erasure.again(sweep, eraser)
        tombstones.remove_marks(*self._of, lifted)

    def _take_the_rest(self) -> None:
        """What this backup could not tell was to go, such as the words of a memory made later."""
        remains = self._gone.remains
        ids = {type: set(self._ids(type)) for type in ("memory", "proposal", "reflection")}
        with self._sweep() as sweep:
            for memory in memories.latest(*self._of):
                if memory.id in ids["memory"]:
                    sweep.drop_memory(memory)
            sweep.drop_proposals(lambda proposal: proposal.id in ids["proposal"])
            sweep.drop_reflections(lambda reflection: reflection.id in ids["reflection"])
            for proposal in sweep.proposals():
                if cuts := _cuts(self._gone.proposals.get(proposal.id, ""), proposal.text):
                    sweep.cut_proposal(proposal, cuts)
            for turn, text in tombstones.texts_of(*self._of, list(remains)).items():
                if cuts := _cuts(remains[turn], text):
                    # It is asked about the turn's other wordings too.
                    sweep.cut_turn(turn, defaultdict(list, {text: cuts}).__getitem__)

    def _copy_records(self, wipes: set[str | None]) -> None:
        connection, owner = self._of
        # Had the identity been erased, the replay would have said so itself.
        entries = (entry for entry in self._missed if entry.subject_type != "identity")
        for (id, at, process), group in groupby(entries, lambda e: (e.decision, e.at, e.process)):
            decision = Decision(connection, owner, process, id=str(id), at=at)
            for entry in group:
                if entry.subject_type == "chat":
                    chats.ensure(connection, Chat(owner, entry.subject_id))
                # Or it would empty this store's other backups after all.
                is_of_part = entry.facts.get("scope") == "owner" and id not in wipes
                facts = entry.facts | ({"scope": "chat"} if is_of_part else {})
                decision.record(entry.action, entry.subject_type, entry.subject_id, facts)

    def _take(self, scope: erasure.Scope, what: str) -> None:
        with self._sweep() as sweep:
            erasure.take(sweep, scope, what)

    @contextmanager
    def _sweep(self) -> Iterator[EagerPlan]:
        yield (sweep := EagerPlan(Decision(*self._of, "cli")))
        sweep.finish(REPLAY)
        self._counts += sweep.tally.counts
        self._whole |= sweep.gone
        self._cut |= sweep.changed

    def _decisions(self, scope: str) -> set[str | None]:
        return {entry.decision for entry in self._missed if entry.facts.get("scope") == scope}

    def _ids(self, type: str, decision: str | None = None) -> list[str]:
        def fits(entry: Entry) -> bool:
            return entry.subject_type == type and decision in (None, entry.decision)

        return [entry.subject_id for entry in filter(fits, self._missed)]


def _cuts(remains: str, text: str) -> list[Span]:
    """Those that would leave these remains of the text. None, if they are not its remains."""
    if ERASED not in remains:
        return []
    first, *middle, last = remains.split(ERASED)
    spans, start = [], len(first)
    for piece in middle:
        if (end := text.find(piece, start + 1)) < 0:
            return []
        spans.append((start, end))
        start = end + len(piece)
    spans.append((start, len(text) - len(last)))
    fits = text != remains and start < spans[-1][1] and cut(text, spans) == remains
    return [(start, end) for start, end in spans if text[start:end] != ERASED] if fits else []
