"""`/why`: the trail of the chat's last answer, or the grounds of one memory."""

from oogway.chat import browsing, telling
from oogway.chat.situation import Outcome, Situation
from oogway.context import provenance
from oogway.domain.items import Route, Source
from oogway.language.text import one_line
from oogway.store import memories, outcomes, trails
from oogway.store.database import Connection
from oogway.store.trails import Trail

_ROUTES: dict[Route, str] = {
    "direct": "I answered without my memory.",
    "supply": "I used what I found.",
    "wider": "I searched again, more widely.",
    "admit": "I was to say that I do not remember.",
}
_OUTCOMES: dict[outcomes.Kind, str] = {
    "up": "You gave it a thumb up.",
    "down": "You gave it a thumb down.",
    "corrected": "You corrected it.",
}


def why(connection: Connection, situation: Situation, words: str) -> Outcome:
    if words:
        return browsing.why(connection, situation, words)
    trail = trails.last_answered(connection, situation.chat)
    given = trails.sources(connection, trail) if trail else []
    hint = situation.typed("why #12")
    told = [
        _search(trail) if trail else "",
        "My last answer was given these:"
        if given
        else f"No answer here drew on memory just now. For a memory's grounds: {hint}.",
        *(_source(connection, situation, source) for source in given),
        " ".join(_OUTCOMES[kind] for kind in outcomes.of_trail(connection, trail)) if trail else "",
    ]
    return Outcome("\n\n".join(filter(None, told)))


def _search(trail: Trail) -> str:
    if trail.route is None or trail.confidence is None:
        return ""
    what = f" for {telling.quoted(one_line(trail.query, 120))}" if trail.query else ""
    how = ", by words only" if trail.by_words_only else ""
    chance = min(max(trail.confidence, 0.01), 0.99)
    return (
        f"I searched{what}{how}, and put the chance that I knew it at {chance:.0%}. "
        f"So {_ROUTES[trail.route]}"
    )


def _source(connection: Connection, situation: Situation, source: Source) -> str:
    item, use = source.item, "Cited" if source.cited else "Not cited"
    use = use if source.is_in_prompt else "Not given"
    if item.type == "memory" and (memory := memories.get(connection, situation.owner, item.id)):
        return f"{use}: {browsing.grounds(connection, situation, memory)}"
    when = telling.day(item.at, situation.zone)
    if item.type == "reference":
        when = provenance.literal(one_line(provenance.document(item), 200))
    return f"{use}: {telling.quoted(item.text)} ({when}, {provenance.standing(item)})"
