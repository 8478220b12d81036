"""The claims in one turn: rules pick sentences, a model labels each, and code builds them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime, time, tzinfo

from oogway.domain.archive import UNDATED, if_dated
from oogway.domain.proposals import Claim, Extraction, Mode
from oogway.inference.generation import Generator
from oogway.language import claims, dates
from oogway.language.terms import content_terms, terms
from oogway.language.wording import CERTAINTIES, certainty
from oogway.writeback.distil import prompts
from oogway.writeback.distil.prompts import Finding

_MOST_TOPICS = 3
_TOPIC = re.compile(r"[^\W_]+(?:[ -][^\W_]+){0,2}")
_LONGEST_TOPIC = 30


# Raise it with any change to the prompts or the rules that would give other claims.
PROMPT_VERSION = 3

_IMPORTANCE = {"low": 0.3, "medium": 0.6, "high": 0.9}
# A model's own estimate of its confidence says little, so it follows from how the thing was said.
_CONFIDENCE = {"durable": 0.8, "hypothesis": 0.5, "speculation": 0.3}
# For a claim whose subject the model supplied.
_GUESSED_SUBJECT = 0.75
_TOPICS_SHOWN = 20


def extract(
    generator: Generator,
    text: str,
    *,
    by_assistant: bool,
    said_at: datetime,
    zone: tzinfo,
    topics: Sequence[str],
) -> Extraction:
    """The claims in a text. `topics` are the owner's existing ones, the most used first."""
    prompt = prompts.IDEA_PROMPT if by_assistant else prompts.STATEMENT_PROMPT
    candidates = claims.candidates(text, by_assistant=by_assistant)
    shown = _topics_to_show(topics, " ".join(c.sentence.text for c in candidates))
    today = (if_dated(said_at) or datetime.now(zone)).astimezone(zone).date()
    found: list[Claim] = []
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
            found.append(_dated(claim, today, zone))
            modes[finding.mode] += finding.mode != "unsure"
    return Extraction(max(+modes, key=modes.__getitem__, default="unsure"), tuple(found))


def _topics_to_show(topics: Sequence[str], text: str) -> list[str]:
    """The most used, and those that the text names. In a fixed order, to keep Ollama's cache."""
    words = set(content_terms(text))
    ranked = sorted(topics, key=lambda topic: words.isdisjoint(content_terms(topic)))
    return sorted(ranked[:_TOPICS_SHOWN])


def _claim(
    candidate: claims.CandidateSentence, finding: Finding, topics: Sequence[str]
) -> Claim | None:
    if finding.about != "personal":
        return None
    sentence, before = candidate.sentence, candidate.leans_on
    text = (
        claims.completed(sentence.text, finding.subject, before.text) if before else sentence.text
    )
    if text is None:
        return None
    # A hedge in the sentence before covers this one too: "I might get a dog. It will be small."
    hedges = (certainty(span.text) for span in (sentence, before) if span)
    status = max(finding.status, *hedges, key=CERTAINTIES.index)
    things = finding.things if "things" in finding.model_fields_set else claims.evident_things(text)
    return Claim(
        text=" ".join(text.split()),
        start=(before or sentence).start,
        end=sentence.end,
        kind=finding.kind,
        status=status,
        confidence=round(_CONFIDENCE[status] * (_GUESSED_SUBJECT if before else 1), 2),
        importance=_IMPORTANCE[finding.importance],
        topics=_topics_among(finding.topics, topics),
        things=claims.things_in(text, things),
    )


def _topics_among(offered: Iterable[str], existing: Sequence[str]) -> tuple[str, ...]:
    """Short labels. One that differs from an existing topic only in form becomes that topic."""
    known = {tuple(terms(topic)): topic for topic in existing}
    labels = (" ".join(topic.lower().replace("_", " ").split()) for topic in offered)
    usable = (t for t in labels if len(t) <= _LONGEST_TOPIC and _TOPIC.fullmatch(t))
    return tuple(dict.fromkeys(known.get(tuple(terms(t)), t) for t in usable))[:_MOST_TOPICS]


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
