"""Text and Markdown files: a chat that was copied from a browser, or else a note.

They have no ids, so those that they get here only hold their place until they are compared.
"""

import re
from datetime import datetime, tzinfo
from itertools import dropwhile
from pathlib import PurePath

from oogway.domain.archive import UNDATED, Role
from oogway.language.speakers import Label, labels_in
from oogway.transfer import chat_exports
from oogway.transfer.conversation import (
    BrokenError,
    Conversation,
    ForeignMessage,
    arranged,
    in_a_row,
    name_of,
)

_LONGEST_NOTE = 2_000_000
_FRONT_MATTER = re.compile(r"\A\s*---\n[\w-]+:.*\n(?>(?:[\w-]+:|[ \t-]).*\n)*?---(?:\n|\Z)")
_DAY = r"(?<!\d)((?:19|20)\d\d)[-_.](\d\d)[-_.](\d\d)(?!\d)"
_STATED_DAY = re.compile(
    rf"^[*_]*(?:date|created)[*_]*:[*_ \"']*{_DAY}", re.IGNORECASE | re.MULTILINE
)
_LINES_OF_A_HEADER = 12

_SIDEBAR = re.compile(
    r"^(?:Skip to content|Chat history|New chat|Search chats|(?:Open|Close) sidebar|Recents)$",
    re.IGNORECASE | re.MULTILINE,
)
_FOOTER = re.compile(
    r"^(?:ChatGPT|Claude|Gemini)(?: is AI and)? (?:can|may) (?:make mistakes|produce inaccurate)\b",
    re.MULTILINE,
)
# Buttons and status lines, which a page shows before and after a message.
_CONTROLS = re.compile(
    r"""copy|edit|share|retry|regenerate(?:\ response)?|read\ aloud|(?:top|bottom)\ of\ form
    |(?:1\ ?/\ ?[2-9]|2\ ?/\ ?[2-9]|3\ ?/\ ?[3-9]|([4-9])\ ?/\ ?\1)|[-*_]{3,}|""",
    re.IGNORECASE | re.VERBOSE,
)
_OF_AN_ANSWER = re.compile(
    r"""sources|show\ thinking|(?:good|bad)\ response|memory\ updated|updated\ saved\ memory|chatgpt
    |is\ this\ conversation\ helpful\ so\ far\?|do\ you\ like\ this\ personality\?
    |(?:thought|reasoned)\ (?:for|about)\ .{0,60}(?:\d[sm]|seconds?|minutes?)|searched\ \d+\ sites?
    |(?:gpt-?)?(?:4o|o[134])(?:[ -]mini)?""",
    re.IGNORECASE | re.VERBOSE,
)
# Of the box in which one types, at the bottom of the page.
_OF_THE_BOX = re.compile(
    r"""search|attach|tools|voice|reason|ask\ anything|(?:no\ file\ chosen\ ?)+|message\ chatgpt
    |reply\ to\ claude\W*""",
    re.IGNORECASE | re.VERBOSE,
)
_COPY_BUTTON = re.compile(r"^(?:Copy code|Copy\s*Edit)\n", re.MULTILINE)
_SYSTEM = re.compile(r"^[#*_ ]*system(?: prompt)?[*_]*(?::|$)", re.IGNORECASE | re.MULTILINE)
_OF_A_HEADER = re.compile(r"#|---|[*_]*+[\w ]{1,20}[*_]*+:")
_BULLET = re.compile(r"\s*(?:[-*•]|\d+\.) +\S")
_SENTENCE = re.compile(r"(?<!\S)(?:\S++ ){3}\S*[.?!](?!\S)")


def read(path: str, text: str, zone: tzinfo, *, mine: bool = False) -> Conversation:
    """Reads a transcript or a note. With `mine`, a note is taken for the owner's own words."""
    name = PurePath(path).stem
    labels = labels_in(text)
    if labels and _is_a_note_after_all(text, labels):
        labels = []
    header = text[: labels[0].start] if labels else text
    at = _day_of(name, "\n".join(header.split("\n", _LINES_OF_A_HEADER)[:_LINES_OF_A_HEADER]), zone)
    if labels:
        messages = in_a_row([_preamble(header), *_messages(text, labels)])
        return Conversation(path, "transcript", name_of(name), arranged(messages, begun=at))
    if len(text) > _LONGEST_NOTE:
        raise BrokenError(
            f"it is too long for a note, whose limit is {_LONGEST_NOTE:,} characters. "
            "Split it, or add it with `oogway reference add`"
        )
    role: Role = "user" if mine else "unknown"
    note = ForeignMessage("note", None, role, _FRONT_MATTER.sub("", text), at)
    return Conversation(path, "note", name_of(name), arranged([note]))


def _is_a_note_after_all(text: str, labels: list[Label]) -> bool:
    """Whether the labels are only a journal's headings, such as "Me" and "AI"."""
    if len(labels) > 3 or not all(one.is_common_word for one in labels if one.role != "user"):
        return False
    before = _FRONT_MATTER.sub("", text[: labels[0].start]).split("\n")
    return any(line.strip() and not _OF_A_HEADER.match(line) for line in before)


def _day_of(name: str, header: str, zone: tzinfo) -> datetime:
    """The day in the file's header or name. Its own time tells only when it was last copied."""
    found = _STATED_DAY.search(header) or re.search(_DAY, name)
    try:
        # Noon is the same day in nearly every time zone.
        return (
            datetime(int(found[1]), int(found[2]), int(found[3]), 12, 0, 0, 0, zone)
            if found
            else UNDATED
        )
    except ValueError:
        return UNDATED


def _preamble(text: str) -> ForeignMessage:
    """The sentences before the first label, where copying may have begun. Nobody knows whose."""
    text = _SYSTEM.split(text, 1)[0]
    lines = [] if _SIDEBAR.search(text) else _FRONT_MATTER.sub("", text).split("\n")
    sentences = [
        line
        for line in lines
        if _BULLET.match(line) or (_SENTENCE.search(line) and not line.startswith("#"))
    ]
    return ForeignMessage("preamble", None, "unknown", "\n".join(sentences))


def _messages(text: str, labels: list[Label]) -> list[ForeignMessage]:
    ends = [*(label.start for label in labels[1:]), len(text)]
    return [
        ForeignMessage(
            str(label.start),
            None,
            label.role,
            _without_controls(text[label.end : end], label.role, is_last=end == len(text)),
            speaker=label.name if label.role == "unknown" else None,
        )
        for label, end in zip(labels, ends, strict=True)
    ]


def _without_controls(text: str, role: Role, *, is_last: bool) -> str:
    kinds = [_CONTROLS]
    if role != "user":
        text = _COPY_BUTTON.sub("", chat_exports.WEBUI_DETAILS.sub("", text))
        kinds.append(_OF_AN_ANSWER)
    if is_last:
        # The box is known by the footer under it, or by a line that nobody would type.
        cut = _without_footer(text)
        if role != "user" or cut != text or "Ask anything" in text:
            kinds.append(_OF_THE_BOX)
        text = cut

    def is_a_control(line: str) -> bool:
        return any(kind.fullmatch(line.strip()) for kind in kinds)

    first, *rest = text.strip().split("\n")
    lines = [first, *reversed(list(dropwhile(is_a_control, reversed(rest))))]
    # The owner may have typed no more than "Retry", and an answer may be "1/2".
    said = [] if role == "user" else list(dropwhile(is_a_control, lines))
    return "\n".join(said or lines)


def _without_footer(text: str) -> str:
    """The text without the page's footer, unless a sentence follows, which makes it a quotation."""
    lines = text.split("\n")
    said = next((n for n in reversed(range(len(lines))) if _SENTENCE.search(lines[n])), 0)
    footer = _FOOTER.search(text, sum(len(line) + 1 for line in lines[:said]))
    return text[: footer.start()] if footer else text
