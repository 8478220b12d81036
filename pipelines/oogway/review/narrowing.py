"""Narrowing: one fact of a memory or a sentence is retired, and its other facts stay.

The fact becomes a retired memory of its own. So it has its own history, can be settled back, and
stays out of recall whatever later becomes of the rest.
"""

from dataclasses import replace

from oogway.domain.errors import ConflictError, InvalidInputError
from oogway.domain.memory import Evidence, Memory
from oogway.language import omissions
from oogway.language.clauses import keys, parts_of, words_of
from oogway.language.phrases import Span, merged
from oogway.language.similarity import subject
from oogway.language.wording import kind_of, without_lead_in
from oogway.recall import chains
from oogway.review import repetitions, revision
from oogway.review.decisions import Decision
from oogway.review.memories import carried, new_id, write
from oogway.review.revision import Target


def narrow(decision: Decision, target: Target, rest: str, reason: str) -> list[Memory]:
    """Retires what `rest` leaves out of the target, which is all of it if `rest` is empty."""
    if not rest:
        return [revision.retire(decision, target, reason)]
    gone = _left_out(target.text, rest)
    if isinstance(target, Evidence) and omissions.is_verbatim(target.text, gone):
        return [revision.retire(decision, target.part(*span), reason) for span in gone]
    # Pieces such as "i am allergic to" and "shellfish" would say nothing, so they need a memory.
    memory = revision.adopt(decision, target)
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
        retired.append(revision.retire(decision, part, reason, also=saying))
        spans = [piece for span in spans for piece in _apart_from(span, saying)]
    named = ", ".join(f"#{part.number}" for part in retired)
    write(decision, replace(memory, text=rest), "narrow", f"The rest was retired: {named}.", spans)
    return retired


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
