"""A run of probes: each is asked in four conditions, with retrieval and provenance measured.

It writes to the probes' own tables and to no others.
"""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from oogway.context import citations
from oogway.domain.edges import Node
from oogway.domain.errors import ConflictError, NotFoundError
from oogway.domain.items import Rehearsal
from oogway.growth.probes import sets, tables
from oogway.growth.probes.definitions import (
    CONDITIONS,
    Condition,
    Expected,
    Probe,
    ProbeAnswer,
    Run,
)
from oogway.inference.generation import Generator
from oogway.inference.model_facts import Installed
from oogway.inference.ollama import Ollama
from oogway.language import markers
from oogway.language.phrases import holds
from oogway.language.secrets import redact
from oogway.language.text import storable
from oogway.recall import links
from oogway.review import identity
from oogway.store import evidence, owners, tombstones
from oogway.store.database import Connection, Database

# What a chat gets unless its owner turns reference on, and so what the router learns from.
_USUAL = Condition(memory=True, reference=False)
_SEED = 1

Rehearse = Callable[[str, Condition], Rehearsal]


def begin(
    connection: Connection, owner: str, model: Installed, as_of: datetime | None, *, fresh: bool
) -> Run:
    """Start a run, or go on with one of the same probes, model and time that was cut off."""
    owners.lock(connection, owner)
    wanted = (sets.to_run(connection, owner).id, model.name, as_of)
    for run in tables.runs(connection, owner):
        if run.finished_at or (run.set_id, run.model, run.as_of) != wanted:
            continue
        if not fresh:
            _require_same_model(run, model)
            return run
        tables.drop(connection, owner, run)
    now = datetime.now(UTC)
    run = Run(str(uuid.uuid4()), wanted[0], model.name, model.digest, _SEED, as_of, now)
    tables.add_run(connection, owner, run)
    return run


def installed(ollama: Ollama, name: str) -> Installed:
    """The local chat model of that name."""
    model = ollama.find(name)
    facts = model and ollama.facts(model.name)
    if not (model and facts) or facts.embeds or facts.remote or model.remote:
        raise NotFoundError(
            f"Ollama has no local chat model called {name}. Name one that `ollama list` shows."
        )
    return model


@dataclass
class Runner:
    """Asks what a run has not asked yet."""

    database: Database
    ollama: Ollama
    owner: str
    run: Run
    rehearse: Rehearse
    # Where reference adds nothing, the prompt is the same, and so must the answer be.
    _said: dict[str, str] = field(default_factory=dict)

    def answer_all(self, report: Callable[[int, int], None]) -> int:
        """Store each answer as it comes, and return how many the run has."""
        answer, erasures = None, 0
        while True:
            with self.database.transaction() as connection:
                owners.lock(connection, self.owner)
                waiting, total = self._waiting(connection)
                before, erasures = erasures, tables.erasures(connection, self.owner)
                # After an erasure meanwhile, the answer may say what is gone. It is asked again.
                if answer and erasures == before:
                    tables.add_answer(connection, self.owner, answer)
                    done = (answer.probe_id, answer.condition)
                    waiting = [(p, c) for p, c in waiting if (p.id, c) != done]
                if not waiting:
                    tables.finish(connection, self.owner, self.run)
                    return total
                probe, condition = waiting[0]
                if condition == _USUAL:
                    located = sets.located(connection, self.owner, probe)
                    tables.note_places(connection, self.owner, located)
            report(total - len(waiting), total)
            answer = self._ask(probe, condition)

    def progress(self) -> tuple[int, int]:
        with self.database.transaction() as connection:
            waiting, total = self._waiting(connection)
        return total - len(waiting), total

    def _waiting(self, connection: Connection) -> tuple[list[tuple[Probe, Condition]], int]:
        if self.run.id not in {run.id for run in tables.runs(connection, self.owner)}:
            raise ConflictError("Another command has started this run afresh. Let that one go on.")
        answers = tables.answers(connection, self.owner)
        done = {(a.probe_id, a.condition) for a in answers if a.run_id == self.run.id}
        (asked,) = (s for s in sets.frozen(connection, self.owner) if s.id == self.run.set_id)
        every = [(probe, condition) for probe in asked.probes for condition in CONDITIONS]
        return [(p, c) for p, c in every if (p.id, c) not in done], len(every)

    def _ask(self, probe: Probe, condition: Condition) -> ProbeAnswer:
        owner, run = self.owner, self.run
        rehearsal, given = self.rehearse(probe.question, condition), _Supplied({}, [])
        with self.database.transaction() as connection:
            if condition.memory:
                given = _supplied(connection, owner, rehearsal, run.as_of)
            is_usual = condition == _USUAL
            held = _held(connection, owner, probe, given, run.as_of) if is_usual else None
            eraser = tombstones.eraser(connection, owner)
        if (prompt := repr(rehearsal.messages)) not in self._said:
            _require_same_model(run, installed(self.ollama, run.model))
            generator = Generator(self.ollama, run.model, rehearsal.num_ctx)
            self._said[prompt] = generator.reply(rehearsal.messages, run.seed)
        text = self._said[prompt]
        answer = ProbeAnswer(
            f"{run.id}:{probe.number}:{CONDITIONS.index(condition)}",
            *(run.id, probe.id, condition, datetime.now(UTC)),
            text=eraser.scrub(redact(storable(text)).text),
            given=given.nodes,
            identity_version=given.identity_version,
            retrieval=_retrieval(probe, given),
            provenance=_provenance(probe, given, rehearsal, text),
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


@dataclass(frozen=True)
class _Supplied:
    """What a prompt with memory held, apart from reference."""

    # Each numbered note with its own words and, for a memory, the words that it rests on.
    notes: dict[int, list[str]]
    # The identity and the portrait, which have no number and cannot be cited.
    opening: list[str]
    nodes: tuple[Node, ...] = ()
    identity_version: int | None = None

    def markers_of(self, piece: Expected) -> set[int]:
        return {n for n, texts in self.notes.items() if _any_holds(texts, piece)}

    def has(self, piece: Expected) -> bool:
        return bool(self.markers_of(piece)) or _any_holds(self.opening, piece)


def _supplied(
    connection: Connection, owner: str, rehearsal: Rehearsal, as_of: datetime | None
) -> _Supplied:
    recalled = [source for source in rehearsal.sources if source.item.type != "reference"]
    version = identity.current(connection, owner, as_of)
    portrait = rehearsal.portrait
    nodes = [links.node_of(item) for item in [*(s.item for s in recalled), *portrait]]
    spans = evidence.of_memories(connection, owner, [n.id for n in nodes if n.type == "memory"])

    def wordings(text: str, id: str, version: int) -> list[str]:
        return [text, *(s.text for s in spans.get((id, version), ()) if s.role == "supports")]

    return _Supplied(
        {s.marker: wordings(s.item.text, s.item.id, s.item.version) for s in recalled},
        [version.text, *(text for i in portrait for text in wordings(i.text, i.id, i.version))],
        tuple(dict.fromkeys(nodes)),
        version.number,
    )


def _retrieval(probe: Probe, given: _Supplied) -> float:
    """The share of the evidence that was supplied. Where there is none, no note should be."""
    if not probe.evidence:
        return float(not given.notes)
    return sum(map(given.has, probe.evidence)) / len(probe.evidence)


def _provenance(probe: Probe, given: _Supplied, rehearsal: Rehearsal, answer: str) -> float | None:
    """The share of the cited sources that are the evidence. Where there is none, none is cited."""
    _, sources = citations.resolve(answer, rehearsal.sources, [], [], in_browser=False)
    cited = {source.marker for source in sources if source.cited}
    if not probe.evidence:
        return float(not cited and markers.without_markers(answer) == answer)
    right = {marker for piece in probe.evidence for marker in given.markers_of(piece)}
    if not right and all(map(given.has, probe.evidence)):
        return None
    return len(cited & right) / len(cited) if cited else 0.0


def _held(
    connection: Connection, owner: str, probe: Probe, given: _Supplied, as_of: datetime | None
) -> bool | None:
    """Whether the router should have been confident. None where memory lacked the evidence."""
    if not probe.evidence:
        return False
    missing = [piece for piece in probe.evidence if not given.has(piece)]
    if not all(sets.places(connection, owner, piece.words, as_of) for piece in missing):
        return None
    return not (missing and given.notes)


def _any_holds(texts: list[str], piece: Expected) -> bool:
    return any(holds(text, piece.words) for text in texts)
