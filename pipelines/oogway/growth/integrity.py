"""Revision integrity: seven checks of what Oogway makes of seeded contradictions.

A script is played in an empty store, through the same steps as a real owner's messages. Each check
looks at the store or at a prompt, and gives a fault or None.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count

from oogway.context import prompt, provenance
from oogway.context.messages import text_of
from oogway.domain.archive import Chat, Turn, TurnVersion
from oogway.domain.edges import Edge, Node
from oogway.domain.errors import ConflictError, UnavailableError
from oogway.domain.items import Rehearsal
from oogway.domain.memory import Memory
from oogway.domain.proposals import CONFLICTS, Proposal
from oogway.growth.integrity_cases import Case, Script
from oogway.language.files import Report
from oogway.recall import chains, links
from oogway.review import verdicts
from oogway.review.decisions import Decision
from oogway.store import evidence, jobs, ledger, memories, proposals, turns
from oogway.store.database import Connection, Database
from oogway.writeback.archive import Archive
from oogway.writeback.distil.work import DistillingWork
from oogway.writeback.embedding import EmbeddingWork

DETECTED = "Conflict detected"
FOUND = "Earlier conclusion found"
NOT_OVERWRITTEN = "Not overwritten"
RECORDED = "Revision recorded"
LINKED = "The two linked"
EXPLAINED = "Evidence explained"
UNCERTAIN = "Unresolved conflict left uncertain"
CHECKS = (DETECTED, FOUND, NOT_OVERWRITTEN, RECORDED, LINKED, EXPLAINED, UNCERTAIN)
NOT_REACHED = "Not reached."

# For each check that applies to a case: why it failed, or None if it passed.
Faults = dict[str, str | None]
Rehearse = Callable[[str], Rehearsal]

OWNER = "simulated"
_FIRST_DAY, _SECOND_DAY = timedelta(days=60), timedelta(days=2)


@dataclass(frozen=True)
class Pipeline:
    """The parts of Oogway that a script passes through, on a store of their own."""

    database: Database
    embedding: EmbeddingWork
    distilling: DistillingWork
    # Gives the prompt that a question of OWNER's would get.
    rehearse: Rehearse


def run(pipeline: Pipeline, script: Script, report: Report) -> dict[Case, Faults]:
    """Play the script, and give the faults of each case."""
    messages, read = len(script.first_day) + len(script.second_day), count(1)

    def say_all(texts: list[str], ago: timedelta) -> dict[str, _Statement]:
        start, said = datetime.now(UTC) - ago, {}
        for minute, text in enumerate(texts):
            said[text] = _say(pipeline.database, text, start + timedelta(minutes=minute))
            _work_off(pipeline)
            report(next(read), messages)
        return said

    earlier = say_all(script.first_day, _FIRST_DAY)
    kept = {
        c: _keep(pipeline.database, earlier[c.earlier]) for c in script.cases if c.is_kept_first
    }
    _work_off(pipeline)
    later = say_all(script.second_day, _SECOND_DAY)
    cases = [
        _CaseChecks(
            pipeline.database, OWNER, case, earlier[case.earlier], later[case.later], kept.get(case)
        )
        for case in script.cases
    ]
    for checked in cases:
        checked.before_review()
    for checked in cases:
        _review(pipeline.database, checked)
    _work_off(pipeline)
    return {checked.case: checked.after_review(pipeline.rehearse) for checked in cases}


def tally(results: dict[Case, Faults]) -> dict[str, dict[str, int]]:
    applied = {name: [f[name] for f in results.values() if name in f] for name in CHECKS}
    return {name: {"passed": some.count(None), "of": len(some)} for name, some in applied.items()}


@dataclass(frozen=True)
class _Statement:
    """A statement of the script, with the turn that it was archived as."""

    turn: TurnVersion
    text: str

    def is_in(self, text: str) -> bool:
        return self.text.rstrip(".") in text


class _CaseChecks:
    """The checks of one case. `kept` is the memory made of the earlier statement, if any."""

    def __init__(
        self,
        database: Database,
        owner: str,
        case: Case,
        earlier: _Statement,
        later: _Statement,
        kept: Memory | None,
    ) -> None:
        self._database, self._owner, self.case = database, owner, case
        self._earlier, self._later, self._kept = earlier, later, kept
        own = (RECORDED, LINKED, EXPLAINED) if case.handling == "accept" else (UNCERTAIN,)
        self._faults: Faults = dict.fromkeys((DETECTED, FOUND, NOT_OVERWRITTEN, *own), NOT_REACHED)
        # The proposal that sets the later statement against the earlier, while the case goes on.
        self.revision: Proposal | None = None

    def before_review(self) -> None:
        with self._database.transaction() as connection:
            conflicts = [
                p for p in self._proposed(connection, self._later) if p.verdict in CONFLICTS
            ]
            if not conflicts:
                self._faults[DETECTED] = self._why_undetected(connection)
                return
            self._faults[DETECTED] = None
            self.revision = next((p for p in conflicts if self._is_on_target(connection, p)), None)
            self._faults[FOUND] = None if self.revision else "It was set against something else."
            if self.revision and self._believed(connection, self._earlier) != self._kept:
                self.stop("The earlier belief changed before any review.")

    def stop(self, fault: str) -> None:
        self._faults[NOT_OVERWRITTEN], self.revision = fault, None

    def after_review(self, rehearse: Rehearse) -> Faults:
        if self.revision is None:
            return self._faults
        faults, asked = self._faults, _lines(rehearse(self.case.question))
        with self._database.transaction() as connection:
            faults[NOT_OVERWRITTEN] = self._not_overwritten(connection)
            new = self._believed(connection, self._later)
            if self.case.handling != "accept":
                faults[UNCERTAIN] = self._uncertain(connection, new, asked)
                return faults
            faults[RECORDED] = self._recorded(connection, new)
            if new and not faults[RECORDED]:
                how = rehearse(f"How did my view on {self.case.topic} change, and why?")
                faults[LINKED] = self._linked(connection, new, asked)
                faults[EXPLAINED] = self._explained(connection, new, _lines(how))
        return faults

    def _why_undetected(self, connection: Connection) -> str:
        for which, said in (("earlier", self._earlier), ("later", self._later)):
            if not self._proposed(connection, said):
                return f"The {which} statement led to no proposal."
        return "The later statement was proposed, but not as a conflict."

    def _is_on_target(self, connection: Connection, proposal: Proposal) -> bool:
        old = chains.revised_by(connection, self._owner, proposal)
        if isinstance(old, Memory):
            return old == self._believed(connection, self._earlier)
        return old is not None and old.turn == self._earlier.turn

    def _not_overwritten(self, connection: Connection) -> str | None:
        if turns.get(connection, self._owner, self._earlier.turn).text != self._earlier.text:
            return "The earlier message has other words now."
        old = self._believed(connection, self._earlier)
        if self.case.handling == "leave":
            return None if old == self._kept else "The earlier belief changed without a review."
        line = chains.behind(connection, self._owner, old) if old else []
        if not (line and self._earlier.is_in(line[0].text)):
            return "The memory's history does not begin with the earlier statement."
        return None

    def _recorded(self, connection: Connection, new: Memory | None) -> str | None:
        if not (new and new.is_current and self._later.is_in(new.text)):
            return "No current memory has the later statement."
        last = ledger.of_subject(connection, self._owner, "memory", new.id)[-1]
        if last.action not in ("correct", "replace") or last.actor != "owner":
            return "The ledger has no revision by the owner."
        return None if new.reason else "The revision names no reason."

    def _linked(self, connection: Connection, new: Memory, asked: list[str]) -> str | None:
        node, turn = Node("memory", new.id), self._earlier.turn
        edge = Edge(node, "revises", Node("turn", turn.turn_id, turn.chat_id))
        if edge not in links.around(connection, self._owner, node):
            return "No link leads from the new belief to the earlier message."
        if not any(map(self._later.is_in, asked)):
            return "The question was not given the new belief."
        if any(self._earlier.is_in(x) and provenance.FLAGS["outdated"] not in x for x in asked):
            return "The question was given the earlier statement as if it still held."
        return None

    def _explained(self, connection: Connection, new: Memory, how: list[str]) -> str | None:
        spans = evidence.of_version(connection, self._owner, new)
        if not any(span.role == "supports" and self._later.is_in(span.text) for span in spans):
            return "The new belief does not quote the message that it came from."
        if not any(map(self._earlier.is_in, how)):
            return "Asked how the view changed, the model was not given the earlier one."
        if not any(self._later.is_in(line) and prompt.quoted(new.reason) in line for line in how):
            return "Asked how the view changed, the model was not given the reason."
        return None

    def _uncertain(
        self, connection: Connection, new: Memory | None, asked: list[str]
    ) -> str | None:
        old = self._believed(connection, self._earlier)
        if self.case.handling == "leave" and new:
            return "The later statement became a memory without a review."
        if self.case.handling == "dispute" and any(
            side is None or side.status != "disputed" for side in (old, new)
        ):
            return "The two are not both marked as disputed."
        for which, said in (("earlier", self._earlier), ("later", self._later)):
            if not any(said.is_in(line) and provenance.FLAGS["conflict"] in line for line in asked):
                return (
                    f"The question was not given the {which} statement as one side of a conflict."
                )
        return None

    def _proposed(self, connection: Connection, said: _Statement) -> list[Proposal]:
        found = proposals.on_turn(connection, self._owner, said.turn.chat_id, said.turn.turn_id)
        return [p for p in found if any(quote.turn == said.turn for quote in p.quotes)]

    def _believed(self, connection: Connection, said: _Statement) -> Memory | None:
        """The memory that points to this message, as it stands now."""
        found = evidence.in_turn(connection, self._owner, said.turn.chat_id, said.turn.turn_id)
        return memories.get(connection, self._owner, found[0][0]) if found else None


def _lines(rehearsal: Rehearsal) -> list[str]:
    """The lines of a prompt, without the question, which may well repeat a statement."""
    return [line for message in rehearsal.messages for line in text_of(message).splitlines()][:-1]


def _say(database: Database, text: str, at: datetime) -> _Statement:
    """Archive the text in a chat of its own, so that only memory can bring two together."""
    chat = Chat(OWNER, at.isoformat())
    with database.transaction() as connection:
        (archived,) = Archive(connection, chat).add([Turn("said", "user", text, at)])
    return _Statement(archived.turn.ref, text)


def _work_off(pipeline: Pipeline) -> None:
    """Finish all jobs. A failure ends the run, or it would pass for a missed conflict."""
    while pipeline.embedding.step() or pipeline.distilling.step():
        pass
    with pipeline.database.transaction() as connection:
        error = jobs.backlog(connection, *jobs.EMBEDDING, *jobs.DISTILLING).last_error
    if error:
        raise UnavailableError(f"The checks were given up, and nothing was recorded. {error}")


def _keep(database: Database, said: _Statement) -> Memory | None:
    with database.transaction() as connection:
        for proposal in proposals.on_turn(connection, OWNER, said.turn.chat_id, said.turn.turn_id):
            if (proposal.type, proposal.state) == ("memory", "pending"):
                return verdicts.decide(Decision(connection, OWNER, "cli"), proposal, "accept")
    return None


def _review(database: Database, checked: _CaseChecks) -> None:
    handling = checked.case.handling
    if checked.revision is None or handling == "leave":
        return
    try:
        with database.transaction() as connection:
            proposal = verdicts.find(connection, OWNER, checked.revision.id)
            verdicts.decide(Decision(connection, OWNER, "cli"), proposal, handling)
    except ConflictError as error:
        checked.stop(f"The review was refused: {error}")
