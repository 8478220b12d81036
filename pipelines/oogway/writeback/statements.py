"""The background work of the quick reader: it is fitted, and then reads turns into statements."""

import time
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from oogway.domain.errors import UnavailableError
from oogway.domain.vectors import Space
from oogway.inference.embedder import Embedder
from oogway.language import games, pastes, reader
from oogway.language.labels import LASTING, Label, Reading, by_words
from oogway.language.reader import QuickReader
from oogway.language.sentences import Sentence
from oogway.language.statements import Statement, statements_of, to_read
from oogway.language.terms import content_terms
from oogway.store import jobs, memories, owners, statements, turns
from oogway.store.database import Connection, Database
from oogway.store.jobs import Job
from oogway.store.statements import Draft, Passage
from oogway.writeback.embedding import BATCH

# Of a longer message, the pieces in the middle are read by their words alone.
_MOST_EMBEDDED = 60
_AFTER_A_LOCK_SECONDS = 0.4
# His manner of typing is judged by so many messages, of which this share must be dictated.
_MESSAGES_JUDGED, _FEWEST_JUDGED, _USUALLY = 30, 5, 0.6
# A role-play is taken to last for two messages of his, unless he sets it up again.
_TURNS_OF_A_GAME = 4
# They are short, so a chat waits no longer for so many than for a batch of passages.
_PIECES_AT_ONCE = 4 * BATCH


@dataclass(frozen=True)
class _Text:
    """A turn or a memory that is to be read. It is empty if it is not the owner's own."""

    passages: list[Passage]
    words: str = ""
    usually_dictates: bool = False
    is_in_a_game: bool = False


class ReadingWork:
    """The worker for the queue of turns and memories that wait to be read."""

    def __init__(
        self, database: Database, embedder: Embedder, is_busy: Callable[[], bool] = bool
    ) -> None:
        self._database, self._embedder, self._is_busy = database, embedder, is_busy
        self._locked_at: dict[str, float] = {}
        self._reader: QuickReader | None = None
        # The examples that are left to embed for the reader with this id, and those that are done.
        self._fitting: tuple[str, list[tuple[Label, str]]] = ("", [])
        self._embedded: list[tuple[Label, list[float]]] = []

    def step(self) -> int:
        """Read one batch, or else go on with the fitting. Returns how much it took up."""
        try:
            space, size = self._embedder.space(), self._embedder.size()
            if size is None:
                return self._read(jobs.READING, None)
            if fitted := self._fitted(reader.id_for(space, size)):
                return self._read(jobs.READING[: 1 if self._is_busy() else None], (space, fitted))
        except UnavailableError:
            self._read(("read",), None, is_provisional=True)
            raise
        # So that what he has just said is known while the reader is being fitted.
        done = self._read(("read",), None, is_provisional=True)
        return done or self._fit_further(reader.id_for(space, size), space)

    def _fitted(self, id: str) -> QuickReader | None:
        if not (self._reader and self._reader.id == id):
            with self._database.transaction() as connection:
                found = statements.reader(connection, id)
                if self._fitting[0] != id:
                    statements.queue_read_by_others(connection, id)
            if self._fitting[0] != id:
                self._fitting, self._embedded = (id, [] if found else reader.examples()), []
            self._reader = found
        return self._reader

    def _fit_further(self, id: str, space: Space) -> int:
        with self._database.transaction() as connection:
            if self._is_busy() or not jobs.due(connection, jobs.READING, 1):
                return 0
        if batch := (left := self._fitting[1])[:_PIECES_AT_ONCE]:
            made = self._embedder.statements(space, [text for _, text in batch])
            if self._embedder.is_still(space):
                del left[: len(batch)]
                pairs = zip(batch, made, strict=True)
                self._embedded += [(e[0], v) for e, v in pairs if isinstance(v, list)]
            return len(batch)
        given, vectors = zip(*self._embedded, strict=True)
        fitted = QuickReader.fit(id, given, vectors)
        with self._database.transaction() as connection:
            statements.keep_reader(connection, fitted)
        self._fitting, self._embedded = ("", []), []
        return 1

    def _read(
        self,
        kinds: tuple[jobs.JobKind, ...],
        using: tuple[Space, QuickReader] | None,
        *,
        is_provisional: bool = False,
    ) -> int:
        reader_id = using[1].id if using else ""
        with self._database.transaction() as connection:
            waiting = jobs.due(connection, kinds, 4 * BATCH, self._passed_over())
        if not waiting:
            return 0
        # Only the reservations last while the embedder works, so that no chat waits for it.
        # The holder touches no table, or a restore would wait for it, and it for the restore.
        with self._database.transaction() as holder:
            batch = [job for job in waiting[:BATCH] if jobs.reserve(holder, job)]
            batch = batch or [job for job in waiting[BATCH:] if jobs.reserve(holder, job)]
            if not batch:
                return 0
            with self._database.transaction() as connection:
                texts = {job: _text_of(connection, job) for job in batch}
            vectors = self._embedded_pieces(texts.values(), using[0]) if using else {}
            fitted = using[1] if using else None
            read = {job: list(_drafts(text, fitted, vectors)) for job, text in texts.items()}
            if using and any(read.values()) and not self._embedder.is_still(using[0]):
                return len(batch)
            for owner, of_owner in groupby(batch, lambda job: job.owner):
                with self._database.transaction() as connection:
                    if not owners.try_lock(connection, owner):
                        self._locked_at[owner] = time.monotonic()
                        continue
                    for job in of_owner:
                        is_saved = _save(connection, job, texts[job], reader_id, read[job])
                        if is_saved and is_provisional and read[job]:
                            jobs.add(connection, "read_past", owner, job.subject)
        return len(batch)

    def _passed_over(self) -> list[str]:
        """The owners who were just found locked, as by an import, and must hold up no other."""
        since = time.monotonic() - _AFTER_A_LOCK_SECONDS
        return [owner for owner, at in self._locked_at.items() if at > since]

    def _embedded_pieces(self, texts: Iterable[_Text], space: Space) -> dict[str, list[float]]:
        wanted, vectors = list[str](), dict[str, list[float]]()
        for text in texts:
            pieces = to_read(_without_withdrawn(text))
            del pieces[_MOST_EMBEDDED // 2 : -_MOST_EMBEDDED // 2]
            wanted += pieces
        for first in range(0, len(wanted), _PIECES_AT_ONCE):
            batch = wanted[first : first + _PIECES_AT_ONCE]
            pairs = zip(batch, self._embedder.statements(space, batch), strict=True)
            vectors |= {said: vector for said, vector in pairs if isinstance(vector, list)}
        return vectors


def _drafts(
    text: _Text, fitted: QuickReader | None, vectors: dict[str, list[float]]
) -> Iterator[Draft]:
    def read(said: str) -> Reading:
        return fitted.read(said, vectors[said]) if fitted and said in vectors else by_words(said)

    words = _without_withdrawn(text)
    found = statements_of(words, read, usually_dictates=text.usually_dictates)
    if text.is_in_a_game:
        found = list(map(games.in_character, found))
    if found and text.passages[0].memory_id:
        best = max(found, key=lambda s: (s.label == "constraint", s.reading.chance(*LASTING)))
        found = [replace(best, said=Sentence(0, words))]
    starts = [passage.start for passage in text.passages]
    for statement in found:
        vector = None if statement.label == "chatter" else vectors.get(statement.core.text)
        subject = fitted.subject(vector) if fitted and vector else None
        chances = statement.reading.chance(*LASTING), statement.reading.chance(statement.label)
        for said in _still_said(statement, text):
            passage = text.passages[max(bisect_right(starts, said.start) - 1, 0)]
            yield Draft(passage, said.start, said.text, statement.label, *chances, subject)


def _text_of(connection: Connection, job: Job) -> _Text:
    if not (passages := statements.passages_with(connection, job.owner, job.subject)):
        return _Text([])
    first = passages[0]
    if first.memory_id:
        memory = memories.get(connection, job.owner, first.memory_id)
        return _Text(passages, memory.text if memory and not memory.suggested_by else "")
    turn = turns.find(connection, job.owner, [str(first.chat_id)], str(first.turn_id))
    is_typed = turn and turn.role == "user" and turn.origin != "automation"
    if not (turn and is_typed and owners.is_speaker(connection, job.owner, turn.speaker)):
        return _Text(passages)
    just_before = statements.said_just_before(connection, job.owner, first.id, _TURNS_OF_A_GAME)
    text = _Text(passages, turn.text, is_in_a_game=any(map(games.opens_one, just_before)))
    if len(turn.text) < pastes.SHORTEST_PASTE:
        return text
    before = statements.openings_before(connection, job.owner, turn.at, _MESSAGES_JUDGED)
    dictated = sum(map(pastes.is_dictated, before))
    return replace(text, usually_dictates=dictated >= _USUALLY * max(len(before), _FEWEST_JUDGED))


def _save(
    connection: Connection, job: Job, text: _Text, reader_id: str, drafts: list[Draft]
) -> bool:
    """False if the text has changed meanwhile. The job then stays, and reads what is there."""
    # A passage's words never change, so the same passages are the same text.
    now = statements.passages_with(connection, job.owner, job.subject)
    if now != text.passages or not jobs.is_due(connection, job):
        return False
    ids = [passage.id for passage in text.passages]
    statements.drop(connection, job.owner, ids)
    jobs.add(
        connection, "cue", job.owner, *statements.add(connection, job.owner, reader_id, drafts)
    )
    jobs.finish_for(connection, jobs.READING, job.owner, [job.subject, *ids])
    return True


def _without_withdrawn(text: _Text) -> str:
    """The words at their own length. Those that left recall are blanked, and end a sentence."""
    words = text.words
    for gone in (passage for passage in text.passages if passage.is_withdrawn and words):
        words = words[: gone.start] + ".".ljust(gone.end - gone.start) + words[gone.end :]
    return words


def _still_said(statement: Statement, text: _Text) -> Iterator[Sentence]:
    """The statement without what left recall. Of his own, only the part that was read is kept."""
    said, core = statement.said, statement.core
    gone = [
        p for p in text.passages if p.is_withdrawn and p.start < said.end and said.start < p.end
    ]
    starts, ends = [said.start, *(p.end for p in gone)], [*(p.start for p in gone), said.end]
    for start, end in zip(starts, ends, strict=True):
        part = Sentence(0, text.words).cut(start, end)
        if not gone or (content_terms(part.text) and start < core.end and core.start < end):
            yield part
