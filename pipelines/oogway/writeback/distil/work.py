"""The worker that distils queued turns and checks new memories, whenever nobody is chatting."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from oogway.domain.archive import Chat
from oogway.domain.errors import BadReplyError, TextRefusedError, UnavailableError
from oogway.domain.memory import Memory
from oogway.domain.proposals import Draft, Extraction
from oogway.domain.vectors import QueryVector
from oogway.inference.embedder import Embedder
from oogway.inference.generation import CancelledError, Generator
from oogway.inference.model_facts import Installed
from oogway.inference.ollama import Ollama
from oogway.recall import pipeline
from oogway.review import targets
from oogway.review.decisions import Decision
from oogway.store import chats, jobs, memories, owners, proposals, statements, trails, turns
from oogway.store.database import Connection, Database
from oogway.store.jobs import Job
from oogway.store.search import Within
from oogway.store.turns import Stored
from oogway.writeback.distil import drafts, extraction
from oogway.writeback.distil.drafts import is_to_be_read
from oogway.writeback.distil.model_choice import OFF, Models, NoModelError, choose
from oogway.writeback.distil.verdicts import compare

_NEAR_ITEMS = 12
# Each may hold one job, so looking at this many finds a free one.
_MOST_WORKERS = 8


class DistillingWork:
    def __init__(
        self,
        database: Database,
        ollama: Ollama,
        embedder: Embedder,
        models: Models,
        is_busy: Callable[[], bool],
        past_must_wait: Callable[[], bool] = bool,
    ) -> None:
        self._database, self._ollama, self._embedder = database, ollama, embedder
        self._setting, self._models = models[0], models
        self._is_busy, self._past_must_wait = is_busy, past_must_wait
        self.problem: str | None = None

    def step(self) -> int:
        """Do one job. Returns how many it took up."""
        if self._setting != OFF and self._is_busy():
            return 0
        kinds = jobs.DISTILLING
        if self._setting == OFF or not self._past_must_wait():
            kinds += ("distil_past",)
        with self._database.transaction() as connection:
            waiting = jobs.due(connection, kinds, _MOST_WORKERS)
        # Only the reservation lasts while the model works. Each query has its own transaction.
        with suppress(CancelledError), self._database.transaction() as holder:
            for job in waiting:
                if jobs.reserve(holder, job):
                    self._do(job)
                    return 1
        return 0

    def _do(self, job: Job) -> None:
        with self._database.transaction() as connection:
            if not jobs.is_due(connection, job):
                return
            subject = None if self._setting == OFF else _subject_of(connection, job)
            if subject is None:
                jobs.finish(connection, job)
                return
            model, generator = self._choose(connection)
        said_at = subject.said_at if isinstance(subject, Memory) else subject.at
        maker = Draft(text="", said_at=said_at, model=model.name, digest=model.digest)
        maker = replace(maker, prompt_version=extraction.PROMPT_VERSION)
        try:
            if isinstance(subject, Memory):
                self._check(generator, job, subject, maker)
            else:
                self._distil(generator, job, subject, maker)
        except (BadReplyError, UnavailableError) as error:
            # Ollama was up a moment ago, so the fault may be this text's, and others go first.
            with self._database.transaction() as connection:
                jobs.postpone(connection, job, str(error))

    def _distil(self, generator: Generator, job: Job, turn: Stored, maker: Draft) -> None:
        read = self._read(generator, job.owner, turn)
        with self._database.transaction() as connection:
            key = (turn.ref.chat_id, turn.ref.turn_id)
            # The quick reader knows pastes that the words alone do not show.
            pastes = statements.pasted_in(connection, job.owner, [key]).get(key, [])
            own = [c for c in read.claims if not any(a < c.end and c.start < b for a, b in pastes)]
            new = [c for c in own if not drafts.is_dealt_with(connection, job.owner, turn, c)]
        within = Within(job.owner, chat_id=turn.ref.chat_id, except_turns=[turn.ref.turn_id])
        is_owners = turn.role == "user"
        compared = [
            drafts.Compared(
                claim, self._compare(generator, within, claim.text) if is_owners else []
            )
            for claim in new
        ]
        with self._database.transaction() as connection:
            decision = Decision(connection, job.owner, "distil", "model")
            now = _subject_of(connection, job)
            # Edited or erased meanwhile: the job stays, and reads what is there then.
            if now and now.text == turn.text:
                for one in compared:
                    drafts.file(decision, turn, one, maker)
                turns.set_mode(connection, job.owner, turn, read.mode)
                jobs.finish(connection, job)

    def _check(self, generator: Generator, job: Job, memory: Memory, maker: Draft) -> None:
        verdicts = self._compare(generator, Within(job.owner), memory.text, memory.id)
        with self._database.transaction() as connection:
            decision = Decision(connection, job.owner, "distil", "model")
            drafts.file_conflict(decision, memory, verdicts, maker)
            jobs.finish(connection, job)

    def _read(self, generator: Generator, owner: str, turn: Stored) -> Extraction:
        with self._database.transaction() as connection:
            zone = owners.zone(connection, owner)
            topics = [
                *memories.topics(connection, owner),
                *proposals.recent_topics(connection, owner),
            ]
        return extraction.extract(
            generator,
            turn.text,
            by_assistant=turn.role == "assistant",
            said_at=turn.at,
            zone=zone,
            topics=list(dict.fromkeys(topics)),
        )

    def _choose(self, connection: Connection) -> tuple[Installed, Generator]:
        try:
            chosen = choose(connection, self._ollama, self._models, self._is_busy)
        except NoModelError as error:
            self.problem = f"Nothing is being distilled, because {error}"
            raise UnavailableError(self.problem) from error
        self.problem = None
        return chosen

    def _compare(
        self, generator: Generator, within: Within, text: str, own_id: str = ""
    ) -> drafts.Verdicts:
        alike = pipeline.nearest(self._database, text, lambda: self._vector(text), within)
        near = [item for item in alike if item.role != "assistant" and item.id != own_id]
        with self._database.transaction() as connection:
            others = drafts.neighbours(connection, within.owner, near[:_NEAR_ITEMS])
        return [(old, compare(generator, old.text, text)) for old in others]

    def _vector(self, text: str) -> QueryVector | None:
        try:
            return self._embedder.question(text)
        except (UnavailableError, TextRefusedError):
            # The embedder reports its own fault, and neighbours can still be found by words.
            return None


def _subject_of(connection: Connection, job: Job) -> Stored | Memory | None:
    """None if it is gone, or there is nothing to do for it."""
    if job.kind == "compare":
        memory = targets.numbered(connection, job.owner, str(job.subject))
        return memory if memory and memory.is_current and memory.version == 1 else None
    turn = turns.by_seq(connection, job.owner, job.subject)
    origins = ("import",) if job.kind == "distil_past" else drafts.LIVE
    is_wanted = turn and drafts.is_to_be_read(turn, origins)
    return turn if turn and is_wanted and _counts(connection, job.owner, turn) else None


def _counts(connection: Connection, owner: str, turn: Stored) -> bool:
    """Not someone else's words, nor an answer that had notes: memory must not feed on itself."""
    chat = Chat(owner, turn.ref.chat_id)
    if chat.id in chats.hidden(connection, owner):
        return False
    if turn.role == "assistant":
        trail = trails.find(connection, chat, turn.parent_id or "", None)
        return not (trail and trails.sources(connection, trail))
    return owners.is_speaker(connection, owner, turn.speaker)


def queue_imported(connection: Connection, owner: str, since: datetime) -> int:
    """The owner's own messages that have not been read. Returns how many wait in all."""
    hidden = chats.hidden(connection, owner)
    unread = [
        turn.seq
        for turn in turns.imported_and_unread(connection, owner, since)
        if turn.ref.chat_id not in hidden
        and owners.is_speaker(connection, owner, turn.speaker)
        and is_to_be_read(turn, ("import",))
    ]
    jobs.add(connection, "distil_past", owner, *unread)
    jobs.retry_now(connection, "distil_past", owner)
    return jobs.backlog(connection, "distil_past", owner=owner).waiting
