"""Records what came of a candidate. The ledger lets a model's decision only propose."""

from contextlib import suppress

from oogway.domain.errors import InvalidInputError
from oogway.domain.proposals import Draft, Proposal
from oogway.growth.curiosity import tables
from oogway.growth.curiosity.tables import Result
from oogway.growth.curiosity.thinking.material import Candidate
from oogway.review import proposals
from oogway.review.decisions import Decision
from oogway.review.sources import Footing
from oogway.store import owners
from oogway.store.database import Connection
from oogway.store.ledger import Process

MOST_PROPOSALS = 3


def file(
    connection: Connection, owner: str, pass_id: str, candidate: Candidate, draft: Draft | None
) -> Proposal | None:
    """While the model was at work, another run may have done the same, or the owner erased."""
    process: Process = "consolidation" if candidate.route in ("merge", "state") else "curiosity"
    decision = Decision(connection, owner, process, "model")
    outcomes = [outcome for _, outcome in tables.examined(connection, owner, pass_id)]
    is_full = outcomes.count("proposed") >= MOST_PROPOSALS
    if is_full or tables.is_settled(connection, owner, candidate.key):
        return None
    footing, proposal = Footing(connection, owner), None
    if not all(footing.stands(note.source) for note in candidate.notes):
        return None
    if draft and footing.bears(draft):
        # Its words include some that were erased.
        with suppress(InvalidInputError):
            proposal = proposals.propose(decision, draft)
    note(connection, owner, pass_id, candidate, "proposed" if proposal else "nothing")
    return proposal


def note(
    connection: Connection, owner: str, pass_id: str, candidate: Candidate, outcome: Result
) -> None:
    owners.lock(connection, owner)
    nodes = [one.node for one in candidate.notes]
    tables.note(connection, owner, pass_id, candidate.key, candidate.route, outcome, nodes)
