"""Erasure: what goes with a phrase, a memory, a chat or an owner. It cannot be undone.

Each `_plan_*` function adds to a plan what one scope takes. The rows that go with that are found
by the declarations of the kinds of record.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from oogway.domain.edges import Node
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Proposal
from oogway.language import similarity
from oogway.language.clauses import clauses_of, parts_of, words_of
from oogway.language.phrases import ERASED, Eraser, Mark, Span, cut, holds, merged, words
from oogway.language.sentences import sentences
from oogway.language.similarity import draws_on, subject
from oogway.recall import chains
from oogway.review import identity, repetitions
from oogway.review.decisions import Decision, id_for
from oogway.review.erasure_plan import FEWEST_DISTINCTIVE_WORDS, Plan, carry_out
from oogway.review.erasure_preview import Tally
from oogway.store import chats, edges, erasure, index, ledger, memories, tombstones, turns
from oogway.store.database import Connection
from oogway.store.erasure import PhraseSearch, ScrubbedText
from oogway.store.ledger import Entry
from oogway.store.turns import Stored

Scope = Literal["phrase", "memory", "chat", "owner"]
ALWAYS_BEYOND_REACH = (
    "the backups and exports that you made yourself, the files that you imported, and your "
    "reference documents. Oogway's own backups are all kept, and lose the same words."
)
BEYOND_REACH = (
    "Beyond Oogway's reach: Open WebUI's own copy of your chats, with the sources under old "
    f"answers; {ALWAYS_BEYOND_REACH}"
)
CHAT_ERASED = "The chat that it came from was erased."


def preview(
    connection: Connection, owner: str, scope: Scope, what: str, fact_of: str = ""
) -> Tally:
    """What `erase` would take; it only reads. `fact_of` is the memory that a phrase is part of."""
    return _planned(connection, owner, scope, what, fact_of).tally


def erase(decision: Decision, scope: Scope, what: str, fact_of: str = "") -> Tally:
    plan = _planned(decision.connection, decision.owner, scope, what, fact_of)
    cut = (node for node in plan.changed if node.type == "turn")
    plan.then(lambda _: _record_reach(decision, scope, plan.phrases, cut))
    carry_out(plan, decision, scope)
    index.follow_quotations(decision.connection, decision.owner)
    return plan.tally


def take(plan: Plan, scope: Scope, what: str) -> None:
    """Add to the plan all that goes with a phrase, a memory, a chat or the owner."""
    steps = {
        "phrase": _plan_phrase,
        "memory": _plan_memory,
        "chat": _plan_chat,
        "owner": _plan_owner,
    }
    steps[scope](plan, what)


def again(plan: Plan, eraser: Eraser) -> None:
    """Add an earlier erasure of phrases to the plan, of which only the hashes are known."""
    _plan_search(plan, PhraseSearch(eraser))


def allow(decision: Decision, text: str) -> bool:
    """Let the erased phrases in this text be saved again from now on. What is gone stays gone."""
    lifted = tombstones.remove_phrases_in(decision.connection, decision.owner, text)
    if lifted:
        # A backup from before the erasure must still lose them.
        marks = [[mark.digest.hex(), mark.length, mark.head] for mark in lifted]
        decision.record("allow", "erasure", decision.id, {"phrases": len(lifted), "marks": marks})
    return bool(lifted)


def _planned(connection: Connection, owner: str, scope: Scope, what: str, fact_of: str) -> Plan:
    plan = Plan(connection, owner)
    if fact_of:
        _plan_fact(plan, fact_of, what)
    else:
        take(plan, scope, what)
    plan.conclude(scope)
    return plan


def _record_reach(
    decision: Decision, scope: str, phrases: Iterable[str], cut: Iterable[Node]
) -> None:
    """Record what Open WebUI's copy of the chats is to lose, however much later.

    Only the preview in a chat promises that, so other erasures leave the copy alone.
    """
    if decision.process != "chat":
        return
    key = tombstones.erasure_key(decision.connection, decision.owner)
    facts = {
        "scope": scope,
        "phrases": [tombstones.mark_hint(Mark.of(key, phrase)) for phrase in phrases],
        "turns": [] if scope == "phrase" else sorted([str(n.chat_id), n.id] for n in cut),
    }
    decision.record(tombstones.REACH, "erasure", decision.id, facts)


def _plan_owner(plan: Plan, _: str) -> None:
    connection, owner = plan.connection, plan.owner
    for versions in list(plan.histories.values()):
        plan.drop_memory(versions[-1])
    plan.drop_proposals(lambda _: True)
    plan.drop_reflections(lambda _: True)
    plan.drop_chats([c.id for c in chats.listed(connection, owner) if c.state.presence != "erased"])
    plan.gone.update(edges.things(connection, owner))
    plan.then(lambda decision: decision.record("erase", "identity", "identity", {}))
    plan.then(lambda _: erasure.erase_rows(connection, owner, "owner"))


def _plan_phrase(plan: Plan, phrase: str) -> None:
    """A phrase takes its words wherever they stand, and whatever says nothing else."""
    if not words(phrase.replace(ERASED, "")):
        raise InvalidInputError("text: has no letters or digits. Say which words to erase.")
    _plan_phrases(plan, [phrase])


def _plan_phrases(plan: Plan, wanted: list[str]) -> None:
    """Erase these phrases, and keep them out of whatever is saved later."""
    if wanted:
        plan.phrases += wanted
        plan.then(lambda _: tombstones.add_phrases(plan.connection, plan.owner, wanted))
        longest = [max(words(phrase), key=len) for phrase in wanted]
        _plan_search(plan, PhraseSearch(Eraser.of(wanted), longest))


def _plan_search(plan: Plan, search: PhraseSearch) -> None:
    connection, owner, eraser = plan.connection, plan.owner, search.eraser
    for turn, text in erasure.turns_that_may_hold(connection, owner, search.words):
        if spans := eraser.spans(text):
            plan.cut(turn, text, spans)
    for name, said in erasure.spoken_by(connection, owner, eraser).items():
        plan.changed.update(said)
        plan.renamed.update(said)
        plan.tally.show("other", name, eraser.scrub(name))
        plan.then(partial(_rename, connection, owner, name, eraser.scrub(name)))
    _from_memories(plan, eraser)
    plan.drop_proposals(partial(_is_spent, plan, eraser))
    things = edges.things(connection, owner)
    plan.gone.update(thing for thing, name in things.items() if eraser.spans(name))
    for held in erasure.other_texts(connection, owner, search):
        _note(plan, held)
    plan.searches.append(search)


def _rename(connection: Connection, owner: str, old: str, new: str, _: object) -> None:
    turns.rename_speaker(connection, owner, old, new)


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


def _note(plan: Plan, text: ScrubbedText) -> None:
    """Count a scrubbed text, unless it is counted already or goes with what it belongs to."""
    type = text.table.entry.type if text.table.entry else ""
    if plan.is_dropped(type, text.subject) or text.turn in plan.changed:
        return
    match type, text.column:
        case "memory", "text":
            return
        case "proposal", "text":
            plan.reworded_proposals.add(text.subject)
            plan.tally.show("proposal", text.before, text.after)
            return
        case "memory", "reason":
            plan.changed.add(Node("memory", text.subject))
        case "identity", "text":
            plan.changed_identities.add(text.subject)
    if text.table.recall and text.turn:
        plan.reindexed.add(text.turn)
    plan.tally.counts["other text"] += 1
    plan.tally.show("other", text.before, text.after)


def _plan_memory(plan: Plan, memory_id: str) -> None:
    """A memory takes every wording that it has had, wherever that was said or repeated."""
    versions = _versions(plan, memory_id)
    line = [*chains.behind(plan.connection, plan.owner, versions[-1]), *versions]
    line = [_without_other_facts(plan, version, line) for version in line]
    wordings = sorted({version.text for version in line if words(version.text)})
    own, repeated = _places(plan, line)
    for id in dict.fromkeys(version.id for version in reversed(line)):
        plan.drop_memory(plan.histories[id][-1])
    plan.drop_reflections(lambda r: any(similarity.draws_on(r.text, text) for text in wordings))

    said = _cut_where_said(plan, wordings, own, repeated)
    # A command that made, changed or asked after it names it in the owner's own words.
    quoted = {span.turn for span in [*own, *repeated]}
    for turn in turns.commands(plan.connection, plan.owner):
        whole = turn.span(0, turn.text)
        is_about_it = turn.ref in quoted or any(_names(turn.text, text) for text in wordings)
        if is_about_it and not _others_on(plan, whole):
            plan.cut_out(whole)
    _plan_phrases(plan, said)


def _plan_fact(plan: Plan, memory_id: str, fact: str) -> None:
    """Erase one clause of a memory, which stays with its others."""
    memory = _versions(plan, memory_id)[-1]
    own = [s for s in plan.evidence[memory.id, memory.version] if s.role == "supports"]
    every = repetitions.of(plan.connection, plan.owner, fact, memory_id, own)
    repeated = [span for span in every if not any(map(span.overlaps, own))]
    sources = [span for span in own if subject(span.text) & subject(fact)]
    _plan_phrases(plan, sorted({fact, *_cut_where_said(plan, [fact], sources, repeated)}))


def _versions(plan: Plan, memory_id: str) -> list[Memory]:
    if memory_id not in plan.histories:
        raise NotFoundError("memory_id: this owner has no such memory.")
    return plan.histories[memory_id]


def _cut_where_said(
    plan: Plan, wordings: list[str], own: list[Evidence], repeated: list[Evidence]
) -> list[str]:
    """Cut these places, and give the words that are distinctive enough to look for everywhere."""
    said = set(wordings)
    for span in dict.fromkeys([*own, *repeated]):
        parts = _saying(span.text, wordings, _others_on(plan, span), is_source=span in own)
        plan.cut_out(span, parts)
        said.update(span.text[start:end] for start, end in parts)
    for proposal in plan.proposals():
        if any(plan.left_of(span) != span.text for span in proposal.evidence):
            parts = _saying(proposal.text, wordings, set(), is_source=True)
            taken = [proposal.text[start:end] for start, end in parts]
            left = subject(" ".join(map(plan.left_of, proposal.quotes)))
            if any(_lacks_words_of(text, left, wordings) for text in taken):
                plan.cut_proposal(proposal, parts)
    return [text for text in sorted(said) if len(words(text)) >= FEWEST_DISTINCTIVE_WORDS]


def _without_other_facts(plan: Plan, version: Memory, line: list[Memory]) -> Memory:
    """An edit at review starts from the whole sentence, of which it may keep one clause."""
    kept = [other.text for other in line if other.action != "adopt"]
    said = [s for s in plan.evidence[version.id, version.version] if s.role == "supports"]
    most = max((len(clauses_of(text)) for text in kept), default=0)
    if version.action != "adopt" or not said or not 0 < most < len(clauses_of(version.text)):
        return version
    clauses = repetitions.bearing_on(said[-1], " ".join(kept))
    return replace(version, text=", ".join(clause.text for clause in clauses))


def _places(plan: Plan, line: list[Memory]) -> tuple[list[Evidence], list[Evidence]]:
    """Where it was said, and where it was repeated."""
    spans = [span for version in line for span in plan.evidence[version.id, version.version]]
    own = [span for span in spans if span.role == "supports"]
    every = repetitions.places(plan.connection, plan.owner, line)
    # Without the memory, what it withdrew would return to recall.
    withdrawn = [span for span in spans if span.role == "withdraws"]
    return own, [*withdrawn, *(span for span in every if not any(map(span.overlaps, own)))]


def _others_on(plan: Plan, span: Evidence) -> set[str]:
    """What the memories that stay, and that rest on these words too, are about."""
    return {
        term
        for versions in plan.histories.values()
        for version in versions
        if any(
            other.role == "supports" and other.overlaps(span)
            for other in plan.evidence[version.id, version.version]
        )
        for term in subject(version.text)
    }


def _saying(text: str, wordings: list[str], others: set[str], *, is_source: bool) -> list[Span]:
    """The parts of a sentence that say one of the wordings. All of it, if it says nothing else."""
    parts = [
        ((part.start, part.end), subject(text[part.start : part.end])) for part in parts_of(text)
    ]
    chosen: list[Span] = []
    for wording in wordings:
        wanted = subject(wording)
        if is_source and (as_worded := Eraser.of([wording]).spans(text)):
            chosen += as_worded
            continue
        missing = set(wanted)
        for span, terms in sorted(parts, key=lambda part: len(part[1] & wanted), reverse=True):
            # "my son is leo" does not take "my son plays chess", but an echo may say it twice.
            shared = terms & (wanted if not is_source else missing)
            if shared or 2 * len(terms & wanted) > len(terms):
                is_shared = bool(terms & others - wanted)
                chosen.append(_narrowed(text, span, wanted) if is_shared else span)
                missing -= terms
    # It was put in other words, so only what another memory says is known to be something else.
    chosen = merged(chosen or (span for span, terms in parts if not terms & others))
    return chosen if chosen and subject(cut(text, chosen)) else [(0, len(text))]


def _narrowed(text: str, span: Span, wanted: frozenset[str]) -> Span:
    found = [word for word in words_of(text[slice(*span)], span[0]) if subject(word.text) & wanted]
    return (found[0].start, found[-1].end) if found else span


def _lacks_words_of(text: str, left: frozenset[str], wordings: Iterable[str]) -> bool:
    """Whether a proposal says something of the memory that its quotes no longer do."""
    return any(subject(text) & subject(wording) - left for wording in wordings)


def _names(command: str, wording: str) -> bool:
    name, _, rest = command.strip().partition(" ")
    asked = subject(rest.partition(" because ")[0])
    return name.startswith("/") and bool(asked) and asked <= subject(wording)


def _plan_chat(plan: Plan, chat_id: str) -> None:
    """A chat takes its turns, and whatever has no other source."""
    connection, owner = plan.connection, plan.owner
    if not chats.exists(connection, owner, chat_id):
        raise NotFoundError("chat_id: this owner has no such chat.")
    said = turns.of_chat(connection, owner, chat_id)
    for turn in said[:3]:
        plan.tally.show("message", turn.text)
    wordings = defaultdict(set)
    for version in plan.resting_on(lambda span: span.turn.chat_id == chat_id):
        wordings[version.id].add(version.text)
    decided = list(_decided_in(plan, said))
    _take_from_identity(plan, [t.text for t, entry in decided if entry.subject_type == "identity"])
    for turn, entry in decided:
        if entry.subject_type == "memory" and (typed := _typed_in(plan, turn, entry)):
            wordings[entry.subject_id].add(typed)

    statements = [text for turn in said for _, text in sentences(turn.text)]
    statements += [text for texts in wordings.values() for text in texts]
    sources = [*(turn.node for turn in said), *(Node("memory", id) for id in wordings)]
    for span in repetitions.taken_up(turns.answers_given(connection, owner, sources), statements):
        plan.cut_out(span)
    for id, texts in wordings.items():
        plan.take_wordings(id, texts, CHAT_ERASED)
    # A proposal's words may be those of any of its quotes.
    plan.drop_proposals(lambda p: any(span.turn.chat_id == chat_id for span in p.evidence))
    distinctive = [text for text in statements if len(words(text)) >= FEWEST_DISTINCTIVE_WORDS]
    # One that a model made with a tool may quote nothing, and is known only by its words.
    plan.drop_proposals(
        lambda p: (
            p.process == "tool" and not p.evidence and any(draws_on(p.text, s) for s in distinctive)
        )
    )
    plan.drop_reflections(
        lambda r: r.chat_id == chat_id or any(holds(r.text, s) for s in distinctive)
    )
    plan.drop_chats([chat_id])


def _decided_in(plan: Plan, said: list[Stored]) -> Iterator[tuple[Stored, Entry]]:
    for turn in said:
        if turn.is_command:
            for entry in ledger.of_decision(plan.connection, plan.owner, id_for(turn.ref)):
                yield turn, entry


def _typed_in(plan: Plan, turn: Stored, entry: Entry) -> str | None:
    """Takes the reason that the command gave. Returns the wording, if it gave that too."""
    versions = memories.versions(plan.connection, plan.owner, entry.subject_id)
    for version in versions[entry.version - 1 : entry.version]:
        if version.reason in turn.text:
            plan.then(partial(_take_reason, version))
            plan.changed.add(Node("memory", version.id))
            plan.tally.counts["reason"] += 1
        is_worded_here = entry.action in ("accept", "correct", "replace", "refine")
        return version.text if is_worded_here and version.text in turn.text else None
    return None


def _take_reason(version: Memory, decision: Decision) -> None:
    memories.erase_reason(decision.connection, decision.owner, version)


def _take_from_identity(plan: Plan, commands: list[str]) -> None:
    connection, owner = plan.connection, plan.owner
    history = identity.history(connection, owner)[1:]
    typed = {
        line
        for version in history
        for line in version.text.splitlines()
        if words(line) and any(line in c for c in commands) and line not in identity.DEFAULT.text
    }
    for line in sorted(typed):
        plan.tally.counts["line of the identity"] += 1
        plan.tally.show("other", line)
        plan.changed_identities.update(v.number for v in history if line in v.text)

    def take(decision: Decision) -> None:
        for line in sorted(typed, key=len, reverse=True):
            identity.erase_line(connection, owner, line)
        rest = [x for x in identity.current(connection, owner).text.splitlines() if x != ERASED]
        identity.revise(decision, "\n".join(rest).strip() or identity.DEFAULT.text, CHAT_ERASED)

    if commands:
        plan.then(take)
