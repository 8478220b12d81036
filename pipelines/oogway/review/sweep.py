"""The carrying out of an erasure's plan, in bulk."""

from itertools import islice

from oogway.domain.edges import Node
from oogway.review.decisions import Decision
from oogway.review.plan import Plan, Step
from oogway.store import erasing, imports, index, library, memories, turns

# So many turns are indexed one by one, which lets their untouched passages keep their vectors.
_FEW = 200


class Sweep(Plan):
    """A plan that drops things at once, for a caller who works on the store between its steps.

    Words are still cut only by `finish`.
    """

    def __init__(self, decision: Decision) -> None:
        super().__init__(decision.connection, decision.owner)
        self.decision = decision

    def then(self, step: Step) -> None:
        step(self.decision)

    def finish(self, scope: str) -> None:
        self.conclude(scope)
        carry_out(self, self.decision, scope)


def carry_out(plan: Plan, decision: Decision, scope: str) -> None:
    """The plan was made and concluded under this decision's lock."""
    connection, owner = decision.connection, decision.owner
    if len(plan.gone) + len(plan.changed) > _FEW:
        # After an import, a look-up by key may be planned to read the whole archive.
        imports.analyse(connection)
    erasing.cut_turns(connection, owner, plan.cuts)
    for step in plan.steps:
        step(decision)
    for search in plan.searches:
        erasing.scrub_other_texts(connection, owner, search)
    for share in plan.shares:
        share.take()
    # They show what was asked about, and may hold the very words.
    library.drop_excerpts(connection, owner)
    changed = (plan.changed | plan.freed) - plan.gone
    for id in {node.id for node in changed if node.type == "memory"} & plan.histories.keys():
        index.put(connection, index.of_memory(owner, memories.versions(connection, owner, id)))
    # A speaker is in the terms and the vector of every passage.
    erasing.unindex(connection, owner, plan.renamed)
    _index_anew(decision, {node for node in changed if node.type == "turn"})
    decision.record("erase", "erasure", decision.id, {"scope": scope, **plan.tally.counts})


def _index_anew(decision: Decision, changed: set[Node]) -> None:
    connection, owner = decision.connection, decision.owner
    if len(changed) > _FEW:
        plain = changed - erasing.partly_withdrawn(connection, owner)
        erasing.unindex(connection, owner, plain)
        wanted = (turn for turn in turns.every(connection, owner) if turn.node in plain)
        while batch := list(islice(wanted, erasing.BATCH)):
            index.add_turns(connection, owner, batch, "embed_past")
        changed = changed - plain
    for node in changed:
        if stored := turns.find(connection, owner, [str(node.chat_id)], node.id):
            index.put(connection, index.of_turn(connection, owner, stored))
