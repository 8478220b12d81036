"""A run: each probe in four conditions. It writes to the probes' own tables and no others."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from oogway.domain.errors import ConflictError, NotFoundError
from oogway.domain.items import Rehearsal
from oogway.domain.probes import CONDITIONS, Answer, Condition, Probe, Run
from oogway.growth.answering import SEED, Answerer
from oogway.growth.probes import evidence, sets
from oogway.inference.model_facts import Installed
from oogway.inference.ollama import Ollama
from oogway.language.secrets import redact
from oogway.language.text import storable
from oogway.store import owners, phrases, probe_runs, probes
from oogway.store.database import Connection, Database

# What a chat gets unless its owner turns reference on, and so what the router learns from.
_USUAL = Condition(memory=True, reference=False)

Rehearse = Callable[[str, Condition], Rehearsal]


def begin(
    connection: Connection, owner: str, model: Installed, as_of: datetime | None, *, fresh: bool
) -> Run:
    """A run of the same probes, model and time that was cut off goes on."""
    owners.lock(connection, owner)
    wanted = (sets.to_run(connection, owner).id, model.name, as_of)
    for run in probe_runs.runs(connection, owner):
        if run.finished_at or (run.set_id, run.model, run.as_of) != wanted:
            continue
        if not fresh:
            _require_same_model(run, model)
            return run
        probe_runs.drop(connection, owner, run)
    now = datetime.now(UTC)
    run = Run(str(uuid.uuid4()), wanted[0], model.name, model.digest, SEED, as_of, now)
    probe_runs.add_run(connection, owner, run)
    return run


def installed(ollama: Ollama, name: str) -> Installed:
    model = ollama.find(name)
    facts = model and ollama.facts(model.name)
    if not (model and facts) or facts.embeds or facts.remote or model.remote:
        raise NotFoundError(
            f"Ollama has no local chat model called {name}. Name one that `ollama list` shows."
        )
    return model


@dataclass
class Runner:
    database: Database
    ollama: Ollama
    owner: str
    run: Run
    rehearse: Rehearse
    # Where reference adds nothing, the prompt is the same, and so must the answer be.
    _said: dict[str, str] = field(default_factory=dict)

    def answer_all(self, report: Callable[[int, int], None]) -> int:
        """Each answer is kept as it comes. Returns how many the run has."""
        answer, erasures = None, 0
        while True:
            with self.database.transaction() as connection:
                owners.lock(connection, self.owner)
                waiting, total = self._waiting(connection)
                before, erasures = erasures, probe_runs.erasures(connection, self.owner)
                # After an erasure meanwhile, the answer may say what is gone. It is asked again.
                if answer and erasures == before:
                    probe_runs.add_answer(connection, self.owner, answer)
                    done = (answer.probe_id, answer.condition)
                    waiting = [(p, c) for p, c in waiting if (p.id, c) != done]
                if not waiting:
                    probe_runs.finish(connection, self.owner, self.run)
                    return total
                probe, condition = waiting[0]
                if condition == _USUAL:
                    located = evidence.located(connection, self.owner, probe)
                    probes.note_places(connection, self.owner, located)
            report(total - len(waiting), total)
            answer = self._ask(probe, condition)

    def progress(self) -> tuple[int, int]:
        with self.database.transaction() as connection:
            waiting, total = self._waiting(connection)
        return total - len(waiting), total

    def _waiting(self, connection: Connection) -> tuple[list[tuple[Probe, Condition]], int]:
        if self.run.id not in {run.id for run in probe_runs.runs(connection, self.owner)}:
            raise ConflictError("Another command has started this run afresh. Let that one go on.")
        answers = probe_runs.answers(connection, self.owner)
        done = {(a.probe_id, a.condition) for a in answers if a.run_id == self.run.id}
        (asked,) = (s for s in sets.frozen(connection, self.owner) if s.id == self.run.set_id)
        every = [(probe, condition) for probe in asked.probes for condition in CONDITIONS]
        return [(p, c) for p, c in every if (p.id, c) not in done], len(every)

    def _ask(self, probe: Probe, condition: Condition) -> Answer:
        owner, run = self.owner, self.run
        rehearsal, given = self.rehearse(probe.question, condition), evidence.NOTHING
        with self.database.transaction() as connection:
            if condition.memory:
                given = evidence.supplied(connection, owner, rehearsal.sources, run.as_of)
            is_usual = condition == _USUAL
            held = evidence.held(connection, owner, probe, given, run.as_of) if is_usual else None
            eraser = phrases.eraser(connection, owner)
        if (prompt := repr(rehearsal.messages)) not in self._said:
            _require_same_model(run, installed(self.ollama, run.model))
            answerer = Answerer(self.ollama, run.model, rehearsal.num_ctx, run.seed)
            self._said[prompt] = answerer.answer(rehearsal.messages)
        text = self._said[prompt]
        answer = Answer(
            f"{run.id}:{probe.number}:{CONDITIONS.index(condition)}",
            *(run.id, probe.id, condition, datetime.now(UTC)),
            text=eraser.scrub(redact(storable(text)).text),
            given=given.nodes,
            identity_version=given.identity_version,
            retrieval=evidence.retrieval(probe, given),
            provenance=evidence.provenance(probe, given, rehearsal, text),
            held=held,
        )
        if is_usual and (routing := rehearsal.routing):
            return replace(answer, confidence=routing.confidence, signals=routing.signals)
        return answer


def _require_same_model(run: Run, model: Installed) -> None:
    if model.digest != run.digest:
        raise ConflictError(
            f"{run.model} has been replaced since this run began, so its answers could not be "
            "compared. Start the run again with --fresh."
        )
