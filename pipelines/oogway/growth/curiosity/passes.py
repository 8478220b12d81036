"""One pass of curiosity: it reopens old ideas, looks for new ones, and then tidies the memories.

Each candidate is saved once it is examined, so a pass that is cut off goes on where it stopped.
"""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import get_args

from oogway.domain.errors import BadReplyError, InvalidInputError
from oogway.domain.proposals import Draft, IdeaRoute, Proposal, Route, TidyingRoute
from oogway.growth.curiosity import shortlist, tables
from oogway.growth.curiosity.shortlist import Shortlist
from oogway.growth.curiosity.tables import Pass, Result
from oogway.growth.curiosity.thinking import consolidation, ideas, prompts
from oogway.growth.curiosity.thinking.material import CandidateNotes, EarlierProposal
from oogway.inference.embedder import Embedder
from oogway.inference.generation import Generator
from oogway.inference.model_facts import Installed
from oogway.inference.ollama import Ollama
from oogway.review import proposals
from oogway.review.decisions import Decision
from oogway.review.proposals import SourceCheck
from oogway.store import owners
from oogway.store.database import Connection, Database
from oogway.store.ledger import Process
from oogway.writeback.distil.model_choice import OFF, Models, choose

# The limits of a pass. Each candidate costs at most one call of the model.
MOST_PAIRS, MOST_TIDIED = 8, 3
# Old ideas must leave room for a new one.
MOST_REOPENED = 2
# After this, an interrupted pass belongs to another night.
_RESUMABLE = timedelta(hours=18)

MOST_PROPOSALS = 3


@dataclass(frozen=True)
class PassSummary:
    """What a pass looked at, and what came of it."""

    shortlist: Shortlist
    proposals: list[Proposal]
    examined: int
    # Candidates that the model gave no usable answer on.
    failed: int


def run(
    database: Database,
    ollama: Ollama,
    embedder: Embedder,
    models: Models,
    owner: str,
    cancelled: Callable[[], bool],
) -> PassSummary:
    with database.transaction() as connection:
        model, generator = choose(connection, ollama, models, cancelled)
    with database.transaction() as connection:
        this = _resumed_or_new(connection, owner)
    found = shortlist.make(database, embedder, owner, this.seed, cancelled)
    work = _Work(database, owner, this, model, generator, found)
    # Ideas never run out, so one place is kept for tidying.
    room = MOST_PROPOSALS - bool(found.consolidations)
    work.through(found.reopened, ("reopening",), MOST_REOPENED, room)
    work.through(found.pairs, get_args(IdeaRoute), MOST_PAIRS, room)
    work.through(found.consolidations, get_args(TidyingRoute), MOST_TIDIED, MOST_PROPOSALS)
    outcomes = [outcome for _, outcome in work.done()]
    with database.transaction() as connection:
        tables.finish(connection, owner, this.id)
    failed = outcomes.count("failed")
    return PassSummary(found, work.proposals, len(outcomes) - failed, failed)


def run_nightly(
    database: Database,
    ollama: Ollama,
    embedder: Embedder,
    models: Models,
    owner: str,
    cancelled: Callable[[], bool],
) -> None:
    """The nightly task: a pass, unless distilling is off."""
    if models[0] != OFF:
        run(database, ollama, embedder, models, owner, cancelled)


def _resumed_or_new(connection: Connection, owner: str) -> Pass:
    owners.lock(connection, owner)
    last = tables.latest(connection, owner)
    if last and not last.finished and datetime.now(UTC) - last.at < _RESUMABLE:
        return last
    return tables.begin(connection, owner)


class _Work:
    """The examination of one pass's candidates, within the limits of a pass."""

    def __init__(
        self,
        database: Database,
        owner: str,
        this: Pass,
        model: Installed,
        generator: Generator,
        found: Shortlist,
    ) -> None:
        self._database, self._owner, self._id = database, owner, this.id
        self._model, self._generator, self._material = model, generator, found.material
        with database.transaction() as connection:
            seen = tables.seen(connection, owner)
        self._failed = {key for key, outcome in seen.items() if outcome == "failed"}
        self.proposals: list[Proposal] = []

    def through(
        self, candidates: list[CandidateNotes], routes: Container[str], most: int, room: int
    ) -> None:
        """Examine candidates up to these limits. The counts are stored, and outlast a restart."""
        for candidate in sorted(candidates, key=lambda one: one.key in self._failed):
            done = self.done()
            answered = sum(route in routes and outcome != "failed" for route, outcome in done)
            if answered >= most or sum(outcome == "proposed" for _, outcome in done) >= room:
                return
            if candidate.is_firm or self._can_say_no:
                self._examine(candidate, is_spared=answered > 0 and candidate.key in self._failed)

    def done(self) -> list[tuple[Route, Result]]:
        with self._database.reading() as connection:
            return tables.examined(connection, self._owner, self._id)

    @cached_property
    def _can_say_no(self) -> bool:
        return ideas.can_say_no(self._generator)

    def _examine(self, candidate: CandidateNotes, *, is_spared: bool) -> None:
        """Examine and save one candidate. `is_spared` lets the pass go on if the model fails."""
        examine = consolidation.examine if candidate.is_consolidation else ideas.examine
        try:
            draft = examine(self._generator, self._material, candidate)
        except BadReplyError:
            with self._database.transaction() as connection:
                _note(connection, self._owner, self._id, candidate, "failed")
            if is_spared:
                return
            raise
        if draft:
            draft = replace(draft, model=self._model.name, digest=self._model.digest)
            draft = replace(draft, prompt_version=prompts.VERSION)
        with self._database.transaction() as connection:
            proposal = _save(connection, self._owner, self._id, candidate, draft)
            cited = (
                tuple(proposals.sources_of(connection, self._owner, proposal)) if proposal else ()
            )
        if proposal:
            self.proposals.append(proposal)
            earlier = (*self._material.earlier, EarlierProposal(proposal, cited))
            self._material = replace(self._material, earlier=earlier)


def _save(
    connection: Connection, owner: str, pass_id: str, candidate: CandidateNotes, draft: Draft | None
) -> Proposal | None:
    """Propose the draft, unless another pass or an erasure came first while the model worked."""
    process: Process = "consolidation" if candidate.is_consolidation else "curiosity"
    decision = Decision(connection, owner, process, "model")
    outcomes = [outcome for _, outcome in tables.examined(connection, owner, pass_id)]
    is_full = outcomes.count("proposed") >= MOST_PROPOSALS
    if is_full or tables.is_settled(connection, owner, candidate.key):
        return None
    sources, proposal = SourceCheck(connection, owner), None
    if not all(sources.stands(note.source) for note in candidate.notes):
        return None
    if draft and sources.bears(draft):
        # A draft that holds erased words is refused.
        with suppress(InvalidInputError):
            proposal = proposals.propose(decision, draft)
    _note(connection, owner, pass_id, candidate, "proposed" if proposal else "nothing")
    return proposal


def _note(
    connection: Connection, owner: str, pass_id: str, candidate: CandidateNotes, outcome: Result
) -> None:
    owners.lock(connection, owner)
    nodes = [one.node for one in candidate.notes]
    tables.note(connection, owner, pass_id, candidate.key, candidate.route, outcome, nodes)
