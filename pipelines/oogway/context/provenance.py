"""Who said an item, when, and how far it can be trusted, in words."""

from datetime import datetime, tzinfo
from pathlib import PurePath

from oogway.domain.items import Item


def day(at: datetime, zone: tzinfo, month: str = "%B") -> str:
    local = at.astimezone(zone)
    return f"{local.day} {local.strftime(month)} {local.year}"


def speaker(item: Item, *, owner: str, assistant: str) -> str:
    """`owner` and `assistant` are what the reader calls the two."""
    if item.role == "assistant":
        return assistant
    if item.origin == "automation":
        return "an automation"
    return item.speaker or owner


def standing(item: Item) -> str:
    if item.type == "reference":
        return "reference, not a memory"
    status = f"{item.status} memory" if item.type == "memory" else "unreviewed"
    return status if item.on_branch else f"{status}, later edited or regenerated"


def document(item: Item) -> str:
    name = PurePath(item.path or "").name
    return f"{name}, {item.heading}" if item.heading else name
