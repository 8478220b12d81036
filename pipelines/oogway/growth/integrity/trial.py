"""Lives through a script in an empty store, by the same steps as a real owner's messages take."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count

from oogway.domain.archive import Chat, Turn
from oogway.domain.errors import ConflictError, UnavailableError
from oogway.domain.items import Rehearsal
from oogway.domain.memory import Memory
from oogway.growth.integrity.cases import Case, Script
from oogway.growth.integrity.checks import Faults, Inquiry, Said
from oogway.language.files import Report
from oogway.review import verdicts
from oogway.review.decisions import Decision
from oogway.store import jobs, proposals
from oogway.store.database import Database
from oogway.writeback.archive import Archive
from oogway.writeback.distil.work import DistillingWork
from oogway.writeback.embedding import EmbeddingWork

OWNER = "simulated"
_FIRST_DAY, _SECOND_DAY = timedelta(days=60), timedelta(days=2)


@dataclass(frozen=True)
class Bench:
    database: Database
    embedding: EmbeddingWork
    distilling: DistillingWork
    # Gives the prompt that a question of OWNER's would get.
    rehearse: Callable[[str], Rehearsal]


def run(bench: Bench, script: Script, report: Report) -> dict[Case, Faults]:
    messages, read = len(script.first_day) + len(script.second_day), count(1)

    def live(texts: list[str], ago: timedelta) -> dict[str, Said]:
        start, said = datetime.now(UTC) - ago, {}
        for minute, text in enumerate(texts):
            said[text] = _say(bench.database, text, start + timedelta(minutes=minute))
            _work_off(bench)
            report(next(read), messages)
        return said

    earlier = live(script.first_day, _FIRST_DAY)
    kept = {c: _keep(bench.database, earlier[c.earlier]) for c in script.cases if c.is_kept_first}
    _work_off(bench)
    later = live(script.second_day, _SECOND_DAY)
    inquiries = [
        Inquiry(
            bench.database, OWNER, case, earlier[case.earlier], later[case.later], kept.get(case)
        )
        for case in script.cases
    ]
    for inquiry in inquiries:
        inquiry.before_review()
    for inquiry in inquiries:
        _review(bench.database, inquiry)
    _work_off(bench)
    return {inquiry.case: inquiry.after_review(bench.rehearse) for inquiry in inquiries}


def _say(database: Database, text: str, at: datetime) -> Said:
    """Each in a chat of its own, so that only memory can bring two together."""
    chat = Chat(OWNER, at.isoformat())
    with database.transaction() as connection:
        (archived,) = Archive(connection, chat).add([Turn("said", "user", text, at)])
    return Said(archived.turn.ref, text)


def _work_off(bench: Bench) -> None:
    """A part that is down would pass for one that sees no conflicts, so that ends the trial."""
    while bench.embedding.step() or bench.distilling.step():
        pass
    with bench.database.transaction() as connection:
        error = jobs.backlog(connection, *jobs.EMBEDDING, *jobs.DISTILLING).last_error
    if error:
        raise UnavailableError(f"The checks were given up, and nothing was recorded. {error}")


def _keep(database: Database, said: Said) -> Memory | None:
    with database.transaction() as connection:
        for proposal in proposals.on_turn(connection, OWNER, said.turn.chat_id, said.turn.turn_id):
            if (proposal.type, proposal.state) == ("memory", "pending"):
                return verdicts.decide(Decision(connection, OWNER, "cli"), proposal, "accept")
    return None


def _review(database: Database, inquiry: Inquiry) -> None:
    handling = inquiry.case.handling
    if inquiry.revision is None or handling == "leave":
        return
    try:
        with database.transaction() as connection:
            proposal = verdicts.find(connection, OWNER, inquiry.revision.id)
            verdicts.decide(Decision(connection, OWNER, "cli"), proposal, handling)
    except ConflictError as error:
        inquiry.stop(f"The review was refused: {error}")
