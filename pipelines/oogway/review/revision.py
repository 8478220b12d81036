"""The writing and revising of memories. Each change is a new version that names its reason."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from oogway.domain.archive import if_dated
from oogway.domain.edges import Edge, Node
from oogway.domain.errors import ConflictError, InvalidInputError
from oogway.domain.memory import CONFIDENCE, Evidence, Kind, Memory, StartingStatus, Status
from oogway.domain.proposals import Verdict
from oogway.language import omissions, similarity
from oogway.language.clauses import keys, parts_of, words_of
from oogway.language.phrases import ERASED, Span, merged
from oogway.language.similarity import subject
from oogway.language.statements import kind_of
from oogway.language.wording import without_lead_in
from oogway.recall import chains
from oogway.review import edges, proposals, repetitions
from oogway.review.decisions import Decision
from oogway.store import edges as edge_store
from oogway.store import evidence, index, jobs, memories, turns
from oogway.store import proposals as proposal_store

_FACTS = (
    *("kind", "status", "confidence", "importance", "valid_from", "valid_to"),
    *("suggested_by", "superseded_by"),
)
# What is revised: a memory, or something that was only ever said.
Target = Memory | Evidence
_NO_REASON = "No reason was given."
_ACTIONS: dict[Verdict, str] = {"refines": "refine", "replaces": "replace"}


@dataclass(frozen=True)
class Change:
    """A correction of a memory: its new words, and why."""

    text: str
    reason: str
    verdict: Verdict = "contradicts"
    # Where the new words were said, and other places that say the old ones.
    quotes: Sequence[Evidence] = ()
    outdates: Sequence[Evidence] = ()
    status: StartingStatus | None = None
    valid_from: datetime | None = None
    valid_to: datetime | None = None
    # The wording of the proposal that it comes from, which may have lost words to an erasure.
    proposed: str = ""


def remember(
    decision: Decision,
    text: str,
    *,
    kind: Kind = "fact",
    status: StartingStatus = "durable",
    said: Evidence | None = None,
) -> Memory:
    """Keep a memory. Saying the same again adds evidence to it, and makes no second one."""
    connection, owner = decision.connection, decision.owner
    text, spans = decision.statement(text), [said] if said else []
    for memory in memories.worded(connection, owner, text):
        # Asking again for what has been settled does not unsettle it.
        was = "durable" if (memory.status, status) == ("established", "durable") else memory.status
        if (memory.kind, was) == (kind, status):
            evidence.attach(connection, owner, memory, spans)
            return memory
    at = decision.at
    memory = Memory(new_id(), text, kind, status, at, at, confidence=CONFIDENCE[status])
    memory = write(decision, memory, "assert", "The owner asked for this to be remembered.", spans)
    jobs.add(connection, "compare", owner, memory.number)
    return memory


def new_id() -> str:
    return str(uuid.uuid4())


def write(
    decision: Decision, memory: Memory, action: str, reason: str, spans: Iterable[Evidence]
) -> Memory:
    """Add this as the memory's next version, with all the spans that the version points to."""
    connection, owner = decision.connection, decision.owner
    before = memories.get(connection, owner, memory.id)
    entry = decision.record(action, "memory", memory.id, _facts_of(memory))
    # A caller's clock may be behind, and versions must not overlap.
    at = max(decision.at, before.at) if before else decision.at
    memory = replace(memory, version=entry.version, at=at, reason=reason)
    memories.add_version(connection, owner, memory)
    evidence.attach(connection, owner, memory, spans := list(spans))

    versions = memories.versions(connection, owner, memory.id)
    index.put_memory(connection, owner, versions)
    spans += evidence.of_version(connection, owner, before) if before else []
    for turn in {span.turn for span in spans if span.role == "withdraws"}:
        index.put_turn(connection, owner, turns.get(connection, owner, turn))
    return versions[-1]


def carried(decision: Decision, memory: Memory) -> list[Evidence]:
    """The spans that a version hands on to one with the same words."""
    spans = evidence.of_version(decision.connection, decision.owner, memory)
    return [span for span in spans if span.role != "withdraws"]


def correct(decision: Decision, target: Target, change: Change) -> Memory:
    old = adopt(decision, target)
    text = decision.statement(change.text, old.text, change.proposed)
    if not old.is_current:
        raise ConflictError(f"#{old.number} is {old.status}. Settle it to bring it back first.")
    said_at = max((quote.said_at for quote in change.quotes), default=decision.at)
    # What was wrong was wrong all along. What has changed was true until now.
    since, until = (
        (if_dated(said_at), None)
        if change.verdict == "replaces"
        else (old.valid_from, old.valid_to)
    )
    since, until = change.valid_from or since, change.valid_to or until
    if since and until and until < since:
        raise InvalidInputError("valid_to: lies before the time from which it is true.")
    if (text, since, until) == (old.text, old.valid_from, old.valid_to):
        return old
    held = [span for span in carried(decision, old) if span.role == "supports"]
    if change.verdict == "refines" or similarity.alike(text, old.text):
        spans = [*change.quotes, *held]
    else:
        stale = [*change.outdates, *_old_value(decision, old, text, held)]
        spans = [*change.quotes, *(replace(span, role="outdates") for span in stale)]
    status = change.status or ("durable" if old.status == "disputed" else old.status)
    new = replace(_with_status(old, status), text=text, said_at=said_at, suggested_by=None)
    new = replace(new, valid_from=since, valid_to=until)
    reason = decision.remark(change.reason) or _NO_REASON
    new = write(decision, new, _ACTIONS.get(change.verdict, "correct"), reason, spans)
    proposals.overtake(decision, new, [*held, *spans])
    _end_disputes(decision, new, won=False)
    return new


def settle(decision: Decision, target: Target, reason: str = "") -> Memory:
    """Mark a memory as established. That wins its disputes, and brings it back if it was gone."""
    require_words(memory := adopt(decision, target))
    winner = chains.successor_of(decision.connection, decision.owner, memory.id)
    if memory.status != "established":
        reason = decision.remark(reason) or _NO_REASON
        memory = _restate(decision, memory, "established", "settle", reason)
    if winner and winner.id != memory.id and winner.is_current:
        supersede(decision, winner, memory, f"#{memory.number} was settled after all.")
    _end_disputes(decision, memory, won=True)
    return memory


def retire(
    decision: Decision, target: Target, reason: str = "", also: Sequence[Evidence] = ()
) -> Memory:
    """Take a memory out of recall, and with it every place where it was said or repeated."""
    memory = adopt(decision, target)
    if memory.status == "retired":
        return memory
    line = chains.behind(decision.connection, decision.owner, memory)
    places = [*repetitions.places(decision.connection, decision.owner, line), *also]
    # Of two that start at one place, only the first is stored.
    places.sort(key=lambda span: len(span.text), reverse=True)
    gone = [replace(span, role="withdraws") for span in places]
    reason = decision.remark(reason) or _NO_REASON
    spans = [*carried(decision, memory), *gone]
    memory = write(decision, _with_status(memory, "retired"), "retire", reason, spans)
    proposals.overtake(decision, memory, gone)
    _end_disputes(decision, memory, won=False)
    return memory


def dispute(decision: Decision, target: Target, other: Memory, quotes: list[Evidence]) -> Memory:
    """Keep both, each marked as disputed, until the owner settles or retires one."""
    reason = "The conflict was left open at review."
    old = _restate(decision, adopt(decision, target), "disputed", "dispute", reason)
    new = write(decision, _with_status(other, "disputed"), "dispute", reason, quotes)
    edges.assert_edge(decision, Edge(Node("memory", new.id), "contradicts", Node("memory", old.id)))
    return new


def supersede(decision: Decision, target: Target, successor: Memory, reason: str) -> None:
    old = _restate(
        decision, adopt(decision, target), "superseded", "supersede", reason, successor.id
    )
    proposals.overtake(decision, old, [])


def require_words(memory: Memory) -> None:
    if memory.text == ERASED:
        raise ConflictError(
            f"The words of #{memory.number} were erased, so it cannot come back. "
            "Say it anew with /remember."
        )


def reinstate(decision: Decision, memory_id: str, reason: str) -> None:
    """A disputed memory that nothing contradicts any more stands as it did before."""
    versions = memories.versions(decision.connection, decision.owner, memory_id)
    if not versions or versions[-1].status != "disputed" or _is_contradicted(decision, memory_id):
        return
    stood = [v.status for v in versions if v.is_current and not v.undone]
    calm = [status for status in stood if status != "disputed"]
    _restate(decision, versions[-1], calm[-1] if calm else "durable", "reinstate", reason)


def adopt(decision: Decision, target: Target) -> Memory:
    """What was only said becomes a memory first, so that the chain starts with it."""
    if isinstance(target, Memory):
        return target
    text, said = without_lead_in(target.text), replace(target, role="supports")
    memory = Memory(new_id(), text, kind_of(text), "durable", decision.at, target.said_at)
    spans = [said]
    # Where it has been proposed, the proposal knows the other places that say the same.
    for twin in proposal_store.on_turn(
        decision.connection, decision.owner, said.turn.chat_id, said.turn.turn_id
    ):
        if (
            twin.state == "pending"
            and twin.type == "memory"
            and any(map(said.overlaps, twin.quotes))
        ):
            memory = replace(memory, kind=twin.kind, topics=twin.topics, importance=twin.importance)
            if (
                similarity.subject(twin.text) <= similarity.subject(said.text)
                or said in twin.quotes
            ):
                spans += [quote for quote in twin.quotes if not quote.overlaps(said)]
    memory = write(decision, memory, "adopt", "Said in a chat.", spans)
    proposals.overtake(decision, memory, spans)
    return memory


def narrow(decision: Decision, target: Target, rest: str, reason: str) -> list[Memory]:
    """Retire what `rest` leaves out of the target, which is all of it if `rest` is empty.

    The fact becomes a retired memory of its own. So it has its own history, can be settled back,
    and stays out of recall whatever later becomes of the rest.
    """
    if not rest:
        return [retire(decision, target, reason)]
    gone = _left_out(target.text, rest)
    if isinstance(target, Evidence) and omissions.is_verbatim(target.text, gone):
        return [retire(decision, target.part(*span), reason) for span in gone]
    # Pieces such as "i am allergic to" and "shellfish" would say nothing, so they need a memory.
    memory = adopt(decision, target)
    if not memory.is_current:
        raise ConflictError(f"#{memory.number} is {memory.status} already.")
    rest = rest if isinstance(target, Memory) else without_lead_in(rest)
    rest = decision.statement(rest, memory.text)
    connection, owner = decision.connection, decision.owner
    places = repetitions.places(connection, owner, chains.behind(connection, owner, memory))
    spans, retired = carried(decision, memory), []
    for start, end in _left_out(memory.text, rest):
        fact = memory.text[start:end]
        saying = [found for place in places for found in _saying(place, fact, rest)]
        said = [s for s in saying if any(s.overlaps(o) for o in spans if o.role == "supports")]
        part = replace(memory, id=new_id(), text=fact, kind=kind_of(fact), topics=())
        part = write(decision, part, "adopt", f"It was part of #{memory.number}.", said)
        retired.append(retire(decision, part, reason, also=saying))
        spans = [piece for span in spans for piece in _apart_from(span, saying)]
    named = ", ".join(f"#{part.number}" for part in retired)
    write(decision, replace(memory, text=rest), "narrow", f"The rest was retired: {named}.", spans)
    return retired


def _facts_of(memory: Memory) -> dict[str, object]:
    return {name: getattr(memory, name) for name in _FACTS}


def _old_value(decision: Decision, old: Memory, new: str, held: list[Evidence]) -> list[Evidence]:
    dropped = similarity.subject(old.text) - similarity.subject(new)
    added = similarity.subject(new) - similarity.subject(old.text)
    return [
        span
        for span in repetitions.of(decision.connection, decision.owner, old.text, old.id, held)
        if similarity.subject(span.text) & dropped and not similarity.subject(span.text) & added
    ]


def _with_status(memory: Memory, status: Status, successor: str | None = None) -> Memory:
    confidence = CONFIDENCE.get(status, memory.confidence)
    return replace(memory, status=status, confidence=confidence, superseded_by=successor)


def _restate(
    decision: Decision,
    memory: Memory,
    status: Status,
    action: str,
    reason: str,
    successor: str | None = None,
) -> Memory:
    changed = _with_status(memory, status, successor)
    return write(decision, changed, action, reason, carried(decision, memory))


def _end_disputes(decision: Decision, memory: Memory, *, won: bool) -> None:
    connection, owner, node = decision.connection, decision.owner, Node("memory", memory.id)
    for edge in edge_store.contradictions(connection, owner):
        if node not in (edge.source, edge.target):
            continue
        versions = memories.versions(connection, owner, edge.other_end(node).id)
        if not versions or (rival := versions[-1]).status != "disputed":
            continue
        edges.put(decision, replace(edge, state="retired"), "retire")
        if won:
            reason = f"The dispute was settled for #{memory.number}."
            supersede(decision, rival, memory, reason)
        else:
            reinstate(decision, rival.id, f"The dispute with #{memory.number} has ended.")


def _is_contradicted(decision: Decision, memory_id: str) -> bool:
    open_ones = edge_store.contradictions(decision.connection, decision.owner)
    return any(Node("memory", memory_id) in (edge.source, edge.target) for edge in open_ones)


def _left_out(text: str, rest: str) -> list[Span]:
    if not (gone := omissions.left_out(text, rest)):
        raise InvalidInputError(
            "text: what is to stay must be its present words, less those to forget. "
            "To word it anew, use `/correct`."
        )
    return gone


def _saying(place: Evidence, fact: str, rest: str) -> list[Evidence]:
    """The fact's own words if the place has them, or else the parts that speak of it."""
    words, wanted = words_of(place.text), keys(words_of(fact))
    own, length = subject(fact) - subject(rest), len(wanted)
    exact = [
        (words[at].start, words[at + length - 1].end)
        for at in range(len(words))
        if keys(words[at : at + length]) == wanted
    ]
    near = [(p.start, p.end) for p in parts_of(place.text)]
    near = [(start, end) for start, end in near if subject(place.text[start:end]) & own]
    return [place.part(*span) for span in exact or near]


def _apart_from(span: Evidence, gone: list[Evidence]) -> list[Evidence]:
    cuts = merged((g.start - span.start, g.end - span.start) for g in gone if g.overlaps(span))
    if not cuts:
        return [span]
    edges = [0, *(edge for cut in cuts for edge in cut), len(span.text)]
    kept = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if parts := parts_of(span.text[start : max(start, end)]):
            piece = span.part(start + parts[0].words[0].start, start + parts[-1].words[-1].end)
            kept += [piece] if subject(piece.text) else []
    return kept
