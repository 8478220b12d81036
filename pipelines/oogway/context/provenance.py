"""Who said an item, when, and how far it can be trusted, in words."""

from datetime import datetime, tzinfo
from pathlib import PurePath

from oogway.domain.archive import UNDATED, ImportedFrom
from oogway.domain.items import Flag, Item

FLAGS: dict[Flag, str] = {
    "outdated": "outdated, since corrected",
    "conflict": "in conflict with another note",
    "withdrawn": "since withdrawn",
    "linked": "brought in by a link",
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


def day(at: datetime, zone: tzinfo, month: str = "%B") -> str:
    if at == UNDATED:
        return "an unknown date"
    local = at.astimezone(zone)
    return f"{local.day} {local.strftime(month)} {local.year}"


def speaker(item: Item, *, owner: str, assistant: str) -> str:
    """`owner` and `assistant` are what the reader calls the two."""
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
        return "said"
    if item.suggested_by:
        return "suggested"
    if item.flag == "correction":
        return "corrected this to"
    return "confirmed" if item.confirmed else remembered


def standing(item: Item) -> str:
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
    """Of a reference passage within its document."""
    named = {"page": item.page, "line": item.line, "chunk": item.chunk}
    return [f"{unit} {number}" for unit, number in named.items() if number is not None]
