"""One pass: curiosity, and then consolidation. Each candidate is saved once it is examined."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import get_args

from oogway.domain.errors import BadReplyError
from oogway.domain.ideas import IdeaRoute, Route, TidyingRoute
from oogway.domain.proposals import Proposal
from oogway.growth.curiosity import filing, survey, tables
from oogway.growth.curiosity.filing import MOST_PROPOSALS
from oogway.growth.curiosity.survey import Survey
from oogway.growth.curiosity.tables import Pass, Result
from oogway.growth.curiosity.thinking import examining, link_prompt
from oogway.growth.curiosity.thinking.material import Candidate, Earlier
from oogway.inference.embedder import Embedder
from oogway.inference.generation import Generator
from oogway.inference.model_facts import Installed
from oogway.inference.ollama import Ollama
from oogway.review import sources
from oogway.store import owners
from oogway.store.database import Connection, Database
from oogway.writeback.distil.model_choice import Models, choose

# Each costs at most one call of the model.
MOST_PAIRS, MOST_TIDIED = 8, 3
# Old ideas must leave room for a new one.
MOST_REOPENED = 2
# After this, an interrupted pass belongs to another night.
_RESUMABLE = timedelta(hours=18)


@dataclass(frozen=True)
class Report:
    survey: Survey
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
) -> Report:
    with database.transaction() as connection:
        model, generator = choose(connection, ollama, models, cancelled)
    with database.transaction() as connection:
        this = _resumed_or_new(connection, owner)
    found = survey.take(database, embedder, owner, this.seed, cancelled)
    work = _Work(database, owner, this, model, generator, found)
    # Ideas never run out, so one place is kept for tidying.
    room = MOST_PROPOSALS - bool(found.untidy)
    work.through(found.returning, ("reopening",), MOST_REOPENED, room)
    work.through(found.drawn, get_args(IdeaRoute), MOST_PAIRS, room)
    work.through(found.untidy, get_args(TidyingRoute), MOST_TIDIED, MOST_PROPOSALS)
    outcomes = [outcome for _, outcome in work.done()]
    with database.transaction() as connection:
        tables.finish(connection, owner, this.id)
    failed = outcomes.count("failed")
    return Report(found, work.proposals, len(outcomes) - failed, failed)


def _resumed_or_new(connection: Connection, owner: str) -> Pass:
    owners.lock(connection, owner)
    last = tables.latest(connection, owner)
    if last and not last.finished and datetime.now(UTC) - last.at < _RESUMABLE:
        return last
    return tables.begin(connection, owner)


class _Work:
    def __init__(
        self,
        database: Database,
        owner: str,
        this: Pass,
        model: Installed,
        generator: Generator,
        found: Survey,
    ) -> None:
        self._database, self._owner, self._id = database, owner, this.id
        self._model, self._generator, self._material = model, generator, found.material
        with database.transaction() as connection:
            seen = tables.seen(connection, owner)
        self._failed = {key for key, outcome in seen.items() if outcome == "failed"}
        self.proposals: list[Proposal] = []

    def through(
        self, candidates: list[Candidate], routes: Container[str], most: int, room: int
    ) -> None:
        """The counts are read from the store, so that they hold across an interruption."""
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
        return examining.can_say_no(self._generator)

    def _examine(self, candidate: Candidate, *, is_spared: bool) -> None:
        """One text that a working model fails on, again, does not fail the pass again."""
        try:
            draft = examining.examine(self._generator, self._material, candidate)
        except BadReplyError:
            with self._database.transaction() as connection:
                filing.note(connection, self._owner, self._id, candidate, "failed")
            if is_spared:
                return
            raise
        if draft:
            draft = replace(draft, model=self._model.name, digest=self._model.digest)
            draft = replace(draft, prompt_version=link_prompt.VERSION)
        with self._database.transaction() as connection:
            proposal = filing.file(connection, self._owner, self._id, candidate, draft)
            cited = tuple(sources.of(connection, self._owner, proposal)) if proposal else ()
        if proposal:
            self.proposals.append(proposal)
            earlier = (*self._material.earlier, Earlier(proposal, cited))
            self._material = replace(self._material, earlier=earlier)
