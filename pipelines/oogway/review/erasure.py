"""Erasure: what goes with a phrase, a memory, a chat or an owner. It cannot be undone."""

from typing import Literal

from oogway.language.phrases import Eraser
from oogway.review import copies
from oogway.review.chat_erasure import plan_chat
from oogway.review.chats import follow_quotations
from oogway.review.decisions import Decision
from oogway.review.memory_erasure import plan_fact, plan_memory
from oogway.review.phrase_erasure import plan_phrase, plan_search
from oogway.review.plan import Plan
from oogway.review.sweep import carry_out
from oogway.review.tally import Tally
from oogway.store import chats, edges, erasing, phrases
from oogway.store.database import Connection
from oogway.store.erasing import Search

Scope = Literal["phrase", "memory", "chat", "owner"]

ALWAYS_BEYOND_REACH = (
    "the backups and exports that you made yourself, the files that you imported, and your "
    "reference documents. Oogway's own backups are all kept, and lose the same words."
)
BEYOND_REACH = (
    "Beyond Oogway's reach: Open WebUI's own copy of your chats, with the sources under old "
    f"answers; {ALWAYS_BEYOND_REACH}"
)


def preview(
    connection: Connection, owner: str, scope: Scope, what: str, fact_of: str = ""
) -> Tally:
    """It only reads, and takes no lock. `fact_of` is the memory that a phrase is a clause of."""
    return _planned(connection, owner, scope, what, fact_of).tally


def erase(decision: Decision, scope: Scope, what: str, fact_of: str = "") -> Tally:
    plan = _planned(decision.connection, decision.owner, scope, what, fact_of)
    cut = (node for node in plan.changed if node.type == "turn")
    plan.then(lambda _: copies.note(decision, scope, plan.phrases, cut))
    carry_out(plan, decision, scope)
    follow_quotations(decision.connection, decision.owner)
    return plan.tally


def take(plan: Plan, scope: Scope, what: str) -> None:
    """Add all that goes with it to the plan."""
    steps = {"phrase": plan_phrase, "memory": plan_memory, "chat": plan_chat, "owner": _everything}
    steps[scope](plan, what)


def again(plan: Plan, eraser: Eraser) -> None:
    """As for a phrase, where only the hashes of an earlier erasure are known."""
    plan_search(plan, Search(eraser))


def allow(decision: Decision, text: str) -> bool:
    """Let the erased phrases in this text be saved again from now on. What is gone stays gone."""
    lifted = phrases.remove_those_in(decision.connection, decision.owner, text)
    if lifted:
        # A backup from before the erasure must still lose them.
        marks = [[mark.digest.hex(), mark.length, mark.head] for mark in lifted]
        decision.record("allow", "erasure", decision.id, {"phrases": len(lifted), "marks": marks})
    return bool(lifted)


def _planned(connection: Connection, owner: str, scope: Scope, what: str, fact_of: str) -> Plan:
    plan = Plan(connection, owner)
    if fact_of:
        plan_fact(plan, fact_of, what)
    else:
        take(plan, scope, what)
    plan.conclude(scope)
    return plan


def _everything(plan: Plan, _: str) -> None:
    connection, owner = plan.connection, plan.owner
    for versions in list(plan.histories.values()):
        plan.drop_memory(versions[-1])
    plan.drop_proposals(lambda _: True)
    plan.drop_reflections(lambda _: True)
    plan.drop_chats([c.id for c in chats.listed(connection, owner) if c.state.presence != "erased"])
    plan.gone.update(edges.things(connection, owner))
    plan.then(lambda decision: decision.record("erase", "identity", "identity", {}))
    plan.then(lambda _: erasing.account(connection, owner))
