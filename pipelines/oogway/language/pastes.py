"""Pastes: the stretches of a message that are not the sender's own account of himself.

`speakers` finds those that marks or a lead-in announce. Others show in the writing: he dictates,
and what he pastes has capitals and full stops.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from oogway.language import speakers
from oogway.language.labels import Label, Reading
from oogway.language.sentences import Sentence, sentences

_BLANKS = re.compile(rf"{speakers.BLANK}(?:\s*{speakers.BLANK})*")
_CODE = re.compile(r"```|~~~|[ ]{4}|\t")
_STOP = re.compile(r"[.!?:…]\W*\Z")
_CAPITAL = re.compile(r"(?<=\s)[A-ZÀ-Þ]")
# Fewer characters in quotes, within a sentence of his, stay part of what he tells.
_LONGEST_QUOTE = 80
SHORTEST_PASTE = 120
# How much tidy writing must read like someone else's: beside dictation, from one who usually
# dictates, and from anyone.
_BESIDE_DICTATION, _UNLIKE_HIM, _ANYWHERE = 0.03, 0.1, 0.7
# One who dictates may take care over a line or two, but does not type so many characters.
_TOO_LONG_TO_BE_HIS = 300
_SENTENCES_JUDGED = 12


class Borrowed(NamedTuple):
    """A stretch that is pasted or make-believe. Code has no label."""

    said: Sentence
    label: Label | None


def is_dictated(text: str) -> bool:
    """Whether it is typed as he speaks: in lower case, and with no mark at its end."""
    words = text.split()
    return len(words) > 1 and words[0].isalpha() and words[0].islower() and not _STOP.search(text)


def announced(text: str) -> list[Borrowed]:
    """The stretches that structure alone shows."""
    whole, found = Sentence(0, text), []
    for blanks in _BLANKS.finditer(speakers.own_text(text)):
        said = whole.cut(*blanks.span())
        line_so_far = text[text.rfind("\n", 0, said.start) + 1 : said.start]
        is_quoted = said.text[:1] in "\"'“„«‘「" and line_so_far.strip()[-1:] not in ("", ":")
        if not said.text or (is_quoted and len(said.text) <= _LONGEST_QUOTE):
            continue
        if _CODE.match(text, blanks.start()) or (said.text[0] == "<" and line_so_far.strip()):
            found.append(Borrowed(said, None))
        elif speakers.is_make_believe(text, said.start):
            found.append(Borrowed(said, "unreal"))
        else:
            found.append(Borrowed(_without_his_ending(said), "pasted"))
    return found


def unannounced(
    own: Sentence, read: Callable[[str], Reading], *, usually_dictates: bool
) -> Iterator[Borrowed]:
    """The pastes within a stretch that `announced` has left."""
    said = sentences(own.text)
    bar = _UNLIKE_HIM if usually_dictates else _ANYWHERE
    # A lead-in runs on into the first sentence of the paste, and so gets its full stop.
    if any(is_dictated(one.text) or _lead_in(one) for one in said):
        bar = _BESIDE_DICTATION
    if said and (lead_in := _lead_in(said[0])):
        said[:1] = said[0].cut(0, lead_in), said[0].cut(lead_in)
    for is_his, group in groupby(said, lambda one: one.text.split()[0].islower()):
        tidy = list(group)
        fewest = 2 if bar == _BESIDE_DICTATION else 3
        length = tidy[-1].end - tidy[0].start
        if is_his or len(tidy) < fewest or length < SHORTEST_PASTE:
            continue
        chances = (read(one.text).chance("pasted") for one in tidy[:_SENTENCES_JUDGED])
        before = own.text[: tidy[0].start].rstrip(" \r")
        is_set_off = bar == _BESIDE_DICTATION and before.endswith("\n")
        is_unlike_him = usually_dictates and (is_set_off or length >= _TOO_LONG_TO_BE_HIS)
        if is_unlike_him or fmean(chances) >= bar:
            yield Borrowed(own.cut(tidy[0].start, tidy[-1].end), "pasted")


def _lead_in(sentence: Sentence) -> int:
    """The length of the dictated words with which a sentence opens, before any capital."""
    capital = _CAPITAL.search(sentence.text)
    before = sentence.text[: capital.start()].rstrip(" :,") if capital else ""
    return capital.start() if capital and is_dictated(before) else 0


def _without_his_ending(paste: Sentence) -> Sentence:
    """Nothing marks where a paste ends, but he may go on dictating after it."""
    *before, last = sentences(paste.text)
    is_tidy = before and _STOP.search(before[-1].text) and not before[-1].text.islower()
    return paste.cut(0, last.start) if is_tidy and is_dictated(last.text) else paste
