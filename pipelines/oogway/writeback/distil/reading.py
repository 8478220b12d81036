"""Reads one turn: rules pick sentences, a model labels each, and code builds the claims."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, tzinfo

from oogway.domain.archive import UNDATED, if_dated
from oogway.domain.claims import Claim, Mode, Reading
from oogway.domain.terms import content_terms
from oogway.inference.generation import Generator
from oogway.language import dates
from oogway.writeback.distil import checks, idea_prompt, rules, statement_prompt
from oogway.writeback.distil.statement_prompt import Finding
from oogway.writeback.distil.wording import CERTAINTIES, certainty

# Raise it with any change to the prompts or the rules that would give other claims.
PROMPT_VERSION = 1

_IMPORTANCE = {"low": 0.3, "medium": 0.6, "high": 0.9}
# A model's own estimate of its confidence says little, so it follows from how the thing was said.
_CONFIDENCE = {"durable": 0.8, "hypothesis": 0.5, "speculation": 0.3}
# For a claim whose subject the model supplied.
_GUESSED_SUBJECT = 0.75
_TOPICS_SHOWN = 20


def read(
    generator: Generator,
    text: str,
    *,
    by_assistant: bool,
    said_at: datetime,
    zone: tzinfo,
    topics: Sequence[str],
) -> Reading:
    """`topics` are the owner's existing ones, the most used first."""
    prompt = idea_prompt.PROMPT if by_assistant else statement_prompt.PROMPT
    candidates = rules.candidates(text, by_assistant=by_assistant)
    shown = _topics_to_show(topics, " ".join(c.sentence.text for c in candidates))
    today = (if_dated(said_at) or datetime.now(zone)).astimezone(zone).date()
    claims: list[Claim] = []
    modes: Counter[Mode] = Counter()
    for candidate in candidates:
        data = {"before": candidate.leans_on.text} if candidate.leans_on else {}
        data["sentence"] = candidate.sentence.text
        finding = generator.ask(prompt, data, {"known topics": shown} if shown else None)
        if by_assistant:
            status = max(finding.status, "hypothesis", key=CERTAINTIES.index)
            finding = finding.model_copy(update={"status": status, "importance": "low"})
        claim = _claim(candidate, finding, topics)
        # Without a date of its own, a message's "yesterday" cannot be placed.
        if claim and (said_at != UNDATED or dates.anchored(claim.text, today) == claim.text):
            claims.append(_dated(claim, today, zone))
            modes[finding.mode] += finding.mode != "unsure"
    return Reading(max(+modes, key=modes.__getitem__, default="unsure"), tuple(claims))


def _topics_to_show(topics: Sequence[str], text: str) -> list[str]:
    """The most used, and those that the text names. In a fixed order, to keep Ollama's cache."""
    words = set(content_terms(text))
    ranked = sorted(topics, key=lambda topic: words.isdisjoint(content_terms(topic)))
    return sorted(ranked[:_TOPICS_SHOWN])


def _claim(candidate: rules.Candidate, finding: Finding, topics: Sequence[str]) -> Claim | None:
    if finding.about != "personal":
        return None
    sentence, before = candidate.sentence, candidate.leans_on
    text = (
        checks.completed(sentence.text, finding.subject, before.text) if before else sentence.text
    )
    if text is None:
        return None
    # A hedge in the sentence before covers this one too: "I might get a dog. It will be small."
    hedges = (certainty(span.text) for span in (sentence, before) if span)
    status = max(finding.status, *hedges, key=CERTAINTIES.index)
    things = finding.things if "things" in finding.model_fields_set else checks.evident_things(text)
    return Claim(
        text=" ".join(text.split()),
        start=(before or sentence).start,
        end=sentence.end,
        kind=finding.kind,
        status=status,
        confidence=round(_CONFIDENCE[status] * (_GUESSED_SUBJECT if before else 1), 2),
        importance=_IMPORTANCE[finding.importance],
        topics=checks.topics_among(finding.topics, topics),
        things=checks.things_in(text, things),
    )


def _dated(claim: Claim, today: date, zone: tzinfo) -> Claim:
    start = end = None
    for mention in dates.mentions(claim.text, today):
        period = mention.period
        if mention.role == "until":
            end = period.end
        elif start is None:
            start = period.start
            # An event is over with its day. A state that began then goes on.
            if mention.role == "during" and (claim.kind in ("event", "plan") or start > today):
                end = end or period.end
    if start and end and end <= start:
        start = end = None
    valid_from, valid_to = (datetime.combine(d, time(), zone) if d else None for d in (start, end))
    return replace(
        claim, text=dates.anchored(claim.text, today), valid_from=valid_from, valid_to=valid_to
    )
