"""What goes with a phrase: its words wherever they stand, and whatever says nothing else."""

from functools import partial

from oogway.domain.edges import Node
from oogway.domain.errors import InvalidInputError
from oogway.domain.proposals import Proposal
from oogway.language.phrases import ERASED, Eraser, words
from oogway.language.similarity import subject
from oogway.review.plan import Plan
from oogway.store import edges, erasing, phrases
from oogway.store.database import Connection
from oogway.store.erasing import Held, Search


def plan_phrase(plan: Plan, phrase: str) -> None:
    if not words(phrase.replace(ERASED, "")):
        raise InvalidInputError("text: has no letters or digits. Say which words to erase.")
    plan_phrases(plan, [phrase])


def plan_phrases(plan: Plan, wanted: list[str]) -> None:
    """They are also kept out of whatever is saved later."""
    if wanted:
        plan.phrases += wanted
        plan.then(lambda _: phrases.add(plan.connection, plan.owner, wanted))
        longest = [max(words(phrase), key=len) for phrase in wanted]
        plan_search(plan, Search(Eraser.of(wanted), longest))


def plan_search(plan: Plan, search: Search) -> None:
    connection, owner, eraser = plan.connection, plan.owner, search.eraser
    for turn, text in erasing.turns_that_may_hold(connection, owner, search.words):
        if spans := eraser.spans(text):
            plan.cut(turn, text, spans)
    for name, said in erasing.spoken_by(connection, owner, eraser).items():
        plan.changed.update(said)
        plan.renamed.update(said)
        plan.tally.show("other", name, eraser.scrub(name))
        plan.then(partial(_rename, connection, owner, name, eraser.scrub(name)))
    _from_memories(plan, eraser)
    plan.drop_proposals(partial(_is_spent, plan, eraser))
    things = edges.things(connection, owner)
    plan.gone.update(thing for thing, name in things.items() if eraser.spans(name))
    for held in erasing.other_texts(connection, owner, search):
        _note(plan, held)
    plan.searches.append(search)


def _rename(connection: Connection, owner: str, old: str, new: str, _: object) -> None:
    erasing.speaker(connection, owner, old, new)


def _from_memories(plan: Plan, eraser: Eraser) -> None:
    unfounded = {(v.id, v.text) for v in plan.resting_on(plan.empties)}
    disputes = edges.contradictions(plan.connection, plan.owner)
    said = {Node("memory", id): versions[-1].text for id, versions in plan.histories.items()}
    for id, versions in list(plan.histories.items()):
        memory, node = versions[-1], Node("memory", id)
        rest = eraser.scrub(memory.text)
        others = (edge.other_end(node) for edge in disputes if node in (edge.source, edge.target))
        rivals = [subject(said[other]) for other in others if other in said]
        is_spent = rest != memory.text and (
            not subject(rest)
            or any(subject(rest) <= rival and subject(memory.text) - rival for rival in rivals)
        )
        if (is_spent or (id, memory.text) in unfounded) and plan.holds_nothing_back(memory):
            plan.drop_memory(memory)
        elif cut := [v.text for v in reversed(versions) if eraser.spans(v.text)]:
            plan.reword_memory(id, eraser.scrub)
            plan.reworded_memories.add(id)
            for text in cut:
                plan.tally.show("memory", text, eraser.scrub(text))


def _is_spent(plan: Plan, eraser: Eraser, proposal: Proposal) -> bool:
    if proposal.grounds:
        return any(map(eraser.spans, proposal.texts))
    rest = eraser.scrub(proposal.text)
    return rest != proposal.text and not subject(rest)


def _note(plan: Plan, held: Held) -> None:
    """Unless it is counted already, or goes with what it belongs to."""
    match held.table, held.column:
        case "memory_versions", column if column == "text" or plan.is_dropped("memory", held.of):
            return
        case "proposal_texts", _ if plan.is_dropped("proposal", held.of):
            return
        case "reflections", _ if plan.is_dropped("reflection", held.of):
            return
        case "trails", _ if Node("turn", *held.of) in plan.changed:
            return
        case "proposal_texts", "text":
            plan.reworded_proposals.add(held.of)
            plan.tally.show("proposal", held.before, held.after)
            return
        case "memory_versions", "reason":
            plan.changed.add(Node("memory", held.of))
        case "identity_versions", "text":
            plan.changed_identities.add(held.of)
    plan.tally.counts["other text"] += 1
    plan.tally.show("other", held.before, held.after)
