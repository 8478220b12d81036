"""How a source looks under an answer."""

import re
from dataclasses import dataclass
from datetime import tzinfo
from urllib.parse import quote

from oogway.context import provenance
from oogway.domain.items import Item, Source
from oogway.domain.text import one_line

# No closing bracket is escaped, because Open WebUI reads "\[ … \]" as mathematics.
_MARKUP = re.compile(
    r"[\\`*_\[<#|~$&]|:(?=//)|(?<=www)\.|^[ \t]*(?:[-+=:>]|\d+(?=[.)]))", re.MULTILINE
)


@dataclass(frozen=True)
class Card:
    title: str
    markdown: str


def literal(text: str) -> str:
    """Markdown that shows this text as it is, and makes a browser fetch nothing."""
    return _MARKUP.sub(_escape, text)


def quotation(text: str) -> str:
    return "  \n".join(f"> {line.strip()}" for line in literal(text).splitlines())


def card(source: Source, zone: tzinfo) -> Card:
    item = source.item
    use = "cited" if source.cited else "not cited"
    if item.type == "reference":
        title = f"Reference · {one_line(provenance.document(item), 90)}"
        about = f"From {literal(item.path or '')}"
    else:
        who = provenance.speaker(item, owner="You", assistant="The assistant")
        who = one_line(who[:1].upper() + who[1:], 60)
        verb = provenance.verb(item, remembered="asked to remember")
        when = provenance.day(item.at, zone, month="%b")
        title = f"{when} · {who} {verb} “{one_line(item.text, 80)}”"
        deed = "made this correction" if item.flag == "correction" else f"{verb} this"
        about = f"{literal(who)} {deed} on {when} at {item.at.astimezone(zone):%H:%M}"
    facts = f"{about}.  \nStatus: {provenance.standing(item)}. Given to the model, and {use}."
    return Card(
        f"{title} · {use}",
        "\n\n".join(filter(None, [quotation(item.text), facts, _way_back(item)])),
    )


def _way_back(item: Item) -> str | None:
    if item.chat_id and item.origin in ("browser", "automation"):
        return f"[Open that chat](/c/{quote(item.chat_id, safe='')})"
    return "It came through the API, so there is no chat to open." if item.origin == "api" else None


def _escape(match: re.Match[str]) -> str:
    found = match[0]
    return f"{found}\\" if found[-1].isdigit() else f"{found[:-1]}\\{found[-1]}"
