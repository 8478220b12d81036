"""The reader of saved web pages: their text, under its headings. No link is ever fetched."""

import re
import warnings
from collections.abc import Iterator
from typing import IO

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString, PageElement

from oogway.domain.errors import InvalidInputError
from oogway.domain.reference import Chunk
from oogway.language import decoding
from oogway.language.text import storable
from oogway.reference.text_files import heading_in

# The whole page is held in memory, at many times its size.
_LARGEST_BYTES = 100_000_000
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"title", "script", "style", "template", "noscript", "svg", "iframe", "select", "button"}
_FURNITURE = {"nav", "footer", "navigation", "banner", "contentinfo"}
_STYLED_AWAY = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# What parts an element from its neighbours.
_BREAKS = (
    dict.fromkeys(("p", "pre", "blockquote", "table", "ul", "ol", "dl", "hr", *_HEADINGS), "\n\n")
    | dict.fromkeys(("section", "article", "aside", "header", "figure", "details"), "\n\n")
    | dict.fromkeys(("div", "li", "tr", "dt", "dd", "br", "caption", "summary"), "\n")
    | dict.fromkeys(("center", "address", "figcaption", "fieldset", "legend"), "\n")
    | dict.fromkeys(("td", "th"), " ")
)
_SPACE = re.compile(r"\s+")
_EXPONENT = re.compile(r"[-−+]?\d")


def sections(file: IO[bytes], note: decoding.Note) -> Iterator[Chunk]:
    data = file.read(_LARGEST_BYTES + 1)
    if len(data) > _LARGEST_BYTES:
        raise InvalidInputError("it is over 100 MB. Save it as plain text")
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = BeautifulSoup(decoding.decode(data, note), "html.parser")
    main = next((tag for tag in page.find_all("main") if not _is_unseen(tag)), page)
    title, start = _title_of(page.title) if page.title else None, 0
    # The main part may be left for a script to fill, and a menu that is never closed holds all.
    for root, left_out in ((main, _FURNITURE), (page, _FURNITURE), (page, set[str]())):
        for heading, text in _walk(root, title, left_out):
            if text:
                yield Chunk(text, start, heading)
                start += len(text) + 2
        if start:
            return
    if page.find("script"):
        raise InvalidInputError("it has no text without its scripts. Print the page to a PDF")


def _walk(root: Tag, heading: str | None, left_out: set[str]) -> Iterator[tuple[str | None, str]]:
    """Each heading with its text. There is no recursion, since unclosed tags nest deeply."""
    parts: list[str] = []
    waiting: list[PageElement | str] = [root]
    while waiting:
        node = waiting.pop()
        if type(node) is NavigableString:
            parts.append(_SPACE.sub(" ", node))
        elif type(node) is str:
            _part(parts, node)
        elif isinstance(node, Tag):
            if _is_unseen(node) or {node.name, str(node.get("role"))} & left_out:
                continue
            if node.name in _HEADINGS and (title := _title_of(node)):
                yield heading, _joined(parts)
                heading, parts = title, []
            # Otherwise ten cubed would read as 103.
            if node.name == "sup" and _is_a_power(parts, node):
                parts.append("^")
            _part(parts, gap := _BREAKS.get(node.name, ""))
            waiting += [gap, _indented(node)] if node.name == "pre" else [gap, *node.contents[::-1]]
    yield heading, _joined(parts)


def _part(parts: list[str], gap: str) -> None:
    """Two rows that meet are parted by one line break, and not by two."""
    if gap == "\n" and "".join(parts[-3:]).rstrip(" ").endswith("\n"):
        return
    if gap:
        parts.append(gap)


def _is_unseen(tag: Tag) -> bool:
    # A page may hide itself until it has loaded.
    return tag.name not in ("html", "body") and (
        tag.name in _UNSEEN
        or tag.get("hidden") not in (None, "until-found")
        or bool(_STYLED_AWAY.search(str(tag.get("style", ""))))
    )


def _is_a_power(before: list[str], raised: Tag) -> bool:
    base, first = "".join(before[-1:]), raised.next_element
    return base[-1:].isdigit() and isinstance(first, str) and bool(_EXPONENT.match(first))


def _text_of(tag: Tag) -> str:
    """What a heading or a block of code shows, with its spaces as they are."""
    parts: list[str] = []
    waiting: list[PageElement | str] = [*tag.contents[::-1]]
    while waiting:
        node = waiting.pop()
        if type(node) is NavigableString:
            parts.append(node)
        elif type(node) is str:
            _part(parts, node)
        elif isinstance(node, Tag) and {tag.name, node.name} <= _HEADINGS:
            # One that was never closed ends at the next.
            break
        # A heading that unfolds its section has its words in a button.
        elif isinstance(node, Tag) and (node.name == "button" or not _is_unseen(node)):
            _part(parts, gap := _BREAKS.get(node.name, ""))
            waiting += [gap, *node.contents[::-1]]
    return "".join(parts)


def _title_of(tag: Tag) -> str | None:
    return heading_in(storable(_text_of(tag)).replace("¶", " ¶"))


def _indented(code: Tag) -> str:
    """NUL stands for a space that must stay. Decoding has left no other."""
    text = _text_of(code).expandtabs(4)
    return re.sub(r"(?m)^ +(?=\S)", lambda found: "\0" * len(found[0]), text)


def _joined(parts: list[str]) -> str:
    lines = (" ".join(line.split()) for line in "".join(parts).split("\n"))
    return storable(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).replace("\0", " ")).strip()
