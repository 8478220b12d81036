"""How a source looks under an answer."""

import re
from dataclasses import dataclass, replace
from datetime import tzinfo
from urllib.parse import quote

from oogway.context import provenance
from oogway.domain.archive import UNDATED
from oogway.domain.items import Item, Source
from oogway.domain.text import one_line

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
    title: str
    markdown: str


def literal(text: str) -> str:
    """Markdown that shows this text as it is, and makes a browser fetch nothing."""
    return _MARKUP.sub(_escape, text)


def quotation(text: str) -> str:
    return "  \n".join(f"> {line.strip()}" for line in literal(text).splitlines())


def card(source: Source, zone: tzinfo, sky_link: str | None = None) -> Card:
    item = source.item
    use = "cited" if source.cited else "not cited"
    if item.type == "reference":
        title, about = _reference(item)
    else:
        who = provenance.speaker(item, owner="You", assistant="The assistant")
        who = one_line(who[:1].upper() + who[1:], 60)
        verb = provenance.verb(item, remembered="asked to remember")
        when = provenance.day(item.at, zone, month="%b")
        dateline = "Undated" if item.at == UNDATED else when
        title = f"{dateline} · {who} {verb} “{one_line(item.text, 80)}”"
        deed = "made this correction" if item.flag == "correction" else f"{verb} this"
        about = f"{literal(who)} {deed} on {when}{_hour(item, zone)}"
    fate = f"Given to the model, and {use}."
    if not source.is_in_prompt:
        use, fate = "known to the model", _NOT_GIVEN
    facts = f"{about}.  \nStatus: {provenance.standing(item)}. {fate}"
    star = sky_link and f"[See it in the observatory]({sky_link})"
    return Card(
        f"{title} · {use}",
        "\n\n".join(filter(None, [quotation(item.text), facts, _way_back(item), star])),
    )


def _reference(item: Item) -> tuple[str, str]:
    place = provenance.place(item)
    # However long the names, the page stays in sight.
    names = provenance.document(replace(item, page=None, line=None, chunk=None))
    title = ", ".join([one_line(names, 80), *(one_line(part, 50) for part in place)])
    within = [item.heading and f"under “{item.heading}”", *place]
    if item.start or not item.library:
        within.append(f"from character {item.start + 1:,}")
    shelf = (
        f"the library “{item.library}”" if item.library else f"the collection “{item.collection}”"
    )
    where = ", ".join(filter(None, [item.path, *within]))
    return f"Reference · {title}", f"From {literal(one_line(f'{shelf}: {where}', 2000))}"


def _hour(item: Item, zone: tzinfo) -> str:
    # A text file gives a day at most, and a memory does not say what its words were read from.
    is_from_a_file = item.origin == "import" and (
        item.type == "memory" or item.imported_from in ("transcript", "note")
    )
    return "" if is_from_a_file or item.at == UNDATED else f" at {item.at.astimezone(zone):%H:%M}"


def _way_back(item: Item) -> str | None:
    if source := provenance.SOURCES.get(item.imported_from):
        title = f": “{literal(item.chat_title)}”" if item.chat_title else "."
        return f"Imported from {source}{title}"
    if item.chat_id and item.origin in ("browser", "automation"):
        return f"[Open that chat](/c/{quote(item.chat_id, safe='')})"
    return "It came through the API, so there is no chat to open." if item.origin == "api" else None


def _escape(match: re.Match[str]) -> str:
    found = match[0]
    return f"{found}\\" if found[-1].isdigit() else f"{found[:-1]}\\{found[-1]}"
