"""An item's provenance in words: who said it, when, and how far it can be trusted.

The prompt and the tools use the single phrases. `card` puts them together for the source that is
shown under an answer.
"""

import re
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from pathlib import PurePath
from urllib.parse import quote

from oogway.domain.archive import UNDATED, ImportedFrom
from oogway.domain.items import Flag, Item, Source
from oogway.language.text import one_line

FLAGS: dict[Flag, str] = {
    "outdated": "outdated, since corrected",
    "conflict": "in conflict with another note",
    "withdrawn": "since withdrawn",
    "linked": "brought in by a link",
    "pasted": "someone else's words",
    "later": "said later than another note on this",
}
SOURCES: dict[ImportedFrom | None, str] = {
    "chatgpt": "ChatGPT",
    "claude": "Claude",
    "webui": "Open WebUI",
    "webui-memory": "Open WebUI's own memory",
    "transcript": "a transcript",
    "note": "a note",
}
# What made a version of a memory.
ACTIONS = {
    "assert": "remembered",
    "accept": "accepted",
    "adopt": "said",
    "correct": "corrected to",
    "replace": "changed to",
    "refine": "refined to",
    "narrow": "narrowed to",
    "settle": "settled",
    "retire": "retired",
    "dispute": "disputed",
    "supersede": "superseded",
    "reinstate": "reinstated",
    "undo": "put back to",
}
# No closing bracket is escaped, because Open WebUI reads "\[ … \]" as mathematics.
_MARKUP = re.compile(
    r"[\\`*_\[<#|~$&]|:(?=//)|(?<=www)\.|^[ \t]*(?:[-+=:>]|\d+(?=[.)]))", re.MULTILINE
)
_NOT_GIVEN = (
    "Not given to the model, which answered as well without it in a test. "
    "If this answer is wrong, a thumb down brings the passage back."
)


@dataclass(frozen=True)
class Card:
    """A source as it is shown under an answer."""

    title: str
    markdown: str


def card(source: Source, zone: tzinfo, sky_link: str | None = None) -> Card:
    item = source.item
    use = "used" if source.cited else "not used"
    if item.type == "reference":
        title, about = _reference_card(item)
    else:
        who = speaker(item, owner="You", assistant="The assistant")
        who = one_line(who[:1].upper() + who[1:], 60)
        said = verb(item, remembered="asked to remember")
        when = day(item.at, zone, month="%b")
        dateline = "Undated" if item.at == UNDATED else when
        title = f"{dateline} · {who} {said} “{one_line(item.text, 80)}”"
        deed = "made this correction" if item.flag == "correction" else f"{said} this"
        about = f"{literal(who)} {deed} on {when}{_hour(item, zone)}"
    fate = f"Given to the model, and {use}."
    if not source.is_in_prompt:
        use, fate = "known to the model", _NOT_GIVEN
    facts = f"{about}.  \nStatus: {standing(item)}. {fate}"
    star = sky_link and f"[See it in the observatory]({sky_link})"
    return Card(
        f"{title} · {use}",
        "\n\n".join(filter(None, [quotation(item.text), facts, _link_to_origin(item), star])),
    )


def day(at: datetime, zone: tzinfo, month: str = "%B") -> str:
    if at == UNDATED:
        return "an unknown date"
    local = at.astimezone(zone)
    return f"{local.day} {local.strftime(month)} {local.year}"


def speaker(item: Item, *, owner: str, assistant: str) -> str:
    """Who said it. `owner` and `assistant` are what the reader calls the two."""
    if item.role == "assistant" or item.suggested_by:
        return assistant
    if item.origin == "automation":
        return "an automation"
    if item.role == "unknown" and not item.speaker:
        is_written = item.imported_from in ("note", "webui-memory")
        return SOURCES[item.imported_from] if is_written else "an unknown speaker"
    return item.speaker or owner


def verb(item: Item, *, remembered: str) -> str:
    if item.type != "memory":
        return "pasted" if item.flag == "pasted" else "said"
    if item.suggested_by:
        return "suggested"
    if item.flag == "correction":
        return "corrected this to"
    return "confirmed" if item.confirmed else remembered


def standing(item: Item) -> str:
    """The item's status and flag, in words."""
    if item.type == "reference":
        known = ", known to the model" if item.flag == "internalised" else ""
        return f"reference, not a memory{known}"
    status = f"{item.status} memory" if item.type == "memory" else "unreviewed"
    if item.flag in FLAGS:
        status = f"{status}, {FLAGS[item.flag]}"
    return status if item.on_branch else f"{status}, later edited or regenerated"


def standing_for_a_model(item: Item) -> str:
    advice = "; ask the user which is right" if item.flag == "conflict" else ""
    return standing(item) + advice


def document(item: Item) -> str:
    name = PurePath(item.path).name if item.path else item.library
    heading = None if item.heading in (name, item.path) else item.heading
    return ", ".join(filter(None, [name, heading, *place(item)]))


def place(item: Item) -> list[str]:
    """Where a reference passage is within its document."""
    named = {"page": item.page, "line": item.line, "chunk": item.chunk}
    return [f"{unit} {number}" for unit, number in named.items() if number is not None]


def literal(text: str) -> str:
    """Markdown that shows this text as it is, and makes a browser fetch nothing."""
    return _MARKUP.sub(_escape, text)


def quotation(text: str) -> str:
    return "  \n".join(f"> {line.strip()}" for line in literal(text).splitlines())


def _reference_card(item: Item) -> tuple[str, str]:
    position = place(item)
    # However long the names, the page stays in sight.
    names = document(replace(item, page=None, line=None, chunk=None))
    title = ", ".join([one_line(names, 80), *(one_line(part, 50) for part in position)])
    within = [item.heading and f"under “{item.heading}”", *position]
    if item.start or not item.library:
        within.append(f"from character {item.start + 1:,}")
    holder = (
        f"the library “{item.library}”" if item.library else f"the collection “{item.collection}”"
    )
    where = ", ".join(filter(None, [item.path, *within]))
    return f"Reference · {title}", f"From {literal(one_line(f'{holder}: {where}', 2000))}"


def _hour(item: Item, zone: tzinfo) -> str:
    # A text file gives a day at most, and a memory does not say what its words were read from.
    is_from_a_file = item.origin == "import" and (
        item.type == "memory" or item.imported_from in ("transcript", "note")
    )
    return "" if is_from_a_file or item.at == UNDATED else f" at {item.at.astimezone(zone):%H:%M}"


def _link_to_origin(item: Item) -> str | None:
    if source := SOURCES.get(item.imported_from):
        title = f": “{literal(item.chat_title)}”" if item.chat_title else "."
        return f"Imported from {source}{title}"
    if item.chat_id and item.origin in ("browser", "automation"):
        return f"[Open that chat](/c/{quote(item.chat_id, safe='')})"
    return "It came through the API, so there is no chat to open." if item.origin == "api" else None


def _escape(match: re.Match[str]) -> str:
    found = match[0]
    return f"{found}\\" if found[-1].isdigit() else f"{found[:-1]}\\{found[-1]}"
