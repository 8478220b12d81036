"""Works off the queue of turns that wait to be read, whenever nobody is chatting."""

from collections.abc import Callable
from dataclasses import replace

from oogway.domain.archive import Chat
from oogway.domain.claims import Claim, Reading
from oogway.domain.errors import BadReplyError, TextRefusedError, UnavailableError
from oogway.domain.proposals import Draft
from oogway.domain.question import Question
from oogway.domain.vectors import QueryVector
from oogway.inference.embedder import Embedder
from oogway.inference.generation import CancelledError, Generator
from oogway.inference.ollama import Installed, Ollama, full_name
from oogway.recall import ranking
from oogway.review.decisions import Decision
from oogway.store import chats, jobs, memories, owners, proposals, trails, turns
from oogway.store.database import Connection, Database
from oogway.store.jobs import Job
from oogway.store.search import Within
from oogway.store.turns import Stored
from oogway.writeback.distil import comparing, filing, reading

OFF = "none"
_NEAR_ITEMS = 12


class DistillingWork:
    def __init__(
        self,
        database: Database,
        ollama: Ollama,
        embedder: Embedder,
        models: tuple[str | None, str],
        is_busy: Callable[[], bool],
    ) -> None:
        """`models` are the one that was set for distilling, if any, and the default for chats."""
        self._database, self._ollama, self._embedder = database, ollama, embedder
        self._setting, self._chat_model = models
        self._is_busy = is_busy
        self.problem: str | None = None

    def step(self) -> int:
        """Read one turn. Returns how many jobs it took up."""
        if self._setting != OFF and self._is_busy():
            return 0
        try:
            with self._database.transaction() as connection:
                claimed = jobs.claim(connection, "distil", 1)
                for job in claimed:
                    self._do(connection, job)
        except CancelledError:
            return 0
        return len(claimed)

    def _do(self, connection: Connection, job: Job) -> None:
        turn = turns.by_seq(connection, job.owner, job.subject)
        if self._setting == OFF or turn is None or not _counts(connection, job.owner, turn):
            jobs.finish(connection, job)
            return
        model = self._model(connection)
        chatted = trails.newest(connection, full_name(model.name))
        num_ctx = chatted.num_ctx if chatted else None
        generator = Generator(self._ollama, model.name, num_ctx, self._is_busy)
        try:
            read = _read(connection, generator, job.owner, turn)
            compared = [
                self._compare(connection, generator, job.owner, turn, c) for c in read.claims
            ]
        except (BadReplyError, UnavailableError) as error:
            # Ollama was up a moment ago, so the fault may be this turn's, and others go first.
            jobs.postpone(connection, job, str(error))
            return
        decision = Decision(connection, job.owner, "distil", "model")
        now = turns.by_seq(connection, job.owner, job.subject)
        # Edited or erased meanwhile: the job stays, and reads what is there then.
        if now and now.text == turn.text and _counts(connection, job.owner, now):
            maker = Draft(text="", said_at=turn.at, model=model.name, digest=model.digest)
            for one in compared:
                filing.file(
                    decision, turn, one, replace(maker, prompt_version=reading.PROMPT_VERSION)
                )
            turns.set_mode(connection, job.owner, turn, read.mode)
            jobs.finish(connection, job)

    def _model(self, connection: Connection) -> Installed:
        """Unless one is set, the model of the last chat, since another would push that out."""
        last = trails.newest(connection)
        names = [self._setting] if self._setting else [last.model if last else "", self._chat_model]
        for name in filter(None, names):
            if (model := self._ollama.find(name)) and not model.remote:
                self.problem = None
                return model
        self.problem = (
            f"Nothing is being distilled, because Ollama has no local model {names[-1]}. "
            "Set OOGWAY_DISTIL_MODEL to one that it has, or to none."
        )
        raise UnavailableError(self.problem)

    def _compare(
        self, connection: Connection, generator: Generator, owner: str, turn: Stored, claim: Claim
    ) -> filing.Compared:
        if turn.role == "assistant" or filing.is_dealt_with(connection, owner, turn, claim):
            return filing.Compared(claim, [])
        within = Within(owner, chat_id=turn.ref.chat_id, except_turns=[turn.ref.turn_id])
        question = Question(claim.text, lambda: self._vector(claim.text))
        ranked = ranking.rank(self._database, question, within)
        near = [scored.item for scored in ranked if scored.item.role != "assistant"][:_NEAR_ITEMS]
        others = filing.neighbours(connection, owner, near)
        return filing.Compared(
            claim, [(old, comparing.compare(generator, old.text, claim.text)) for old in others]
        )

    def _vector(self, text: str) -> QueryVector | None:
        try:
            return self._embedder.question(text)
        except (UnavailableError, TextRefusedError):
            # The embedder reports its own fault, and neighbours can still be found by words.
            return None


def _read(connection: Connection, generator: Generator, owner: str, turn: Stored) -> Reading:
    topics = [*memories.topics(connection, owner), *proposals.recent_topics(connection, owner)]
    return reading.read(
        generator,
        turn.text,
        by_assistant=turn.role == "assistant",
        said_at=turn.at,
        zone=owners.zone(connection, owner),
        topics=list(dict.fromkeys(topics)),
    )


def _counts(connection: Connection, owner: str, turn: Stored) -> bool:
    """Not someone else's words, nor an answer that had notes: memory must not feed on itself."""
    chat = Chat(owner, turn.ref.chat_id)
    if not filing.is_to_be_read(turn) or chat.id in chats.hidden(connection, owner):
        return False
    if turn.role == "assistant":
        trail = trails.find(connection, chat, turn.parent_id or "", None)
        return not (trail and trails.sources(connection, trail))
    names = [owner, *owners.with_aliases(connection).get(owner, [])] if turn.speaker else []
    return not turn.speaker or turn.speaker.casefold() in map(str.casefold, names)
