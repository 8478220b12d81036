"""The alignment of a correction with the text that it corrects, word by word.

What the correction does not mention is kept.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from oogway.language.clauses import (
    FIRST_PERSONS,
    THIRD_PERSONS,
    ClausePart,
    Word,
    Words,
    clauses_of,
    content,
    is_sentence,
    keys,
    parts_of,
    verbs_in,
    words_of,
)
from oogway.language.dates import MONTH, WEEKDAY
from oogway.language.negation import is_negated
from oogway.language.wording import NUMBER

_KINDS = (re.compile(r"[-−$€£]?\d.*"), NUMBER, WEEKDAY, MONTH)


class Wordings(NamedTuple):
    """How a text may read after a change, the likeliest first."""

    texts: list[str]
    # The first is what was meant, and the owner need not be asked.
    is_sure: bool = False

    @classmethod
    def one_of(cls, texts: Iterable[str]) -> "Wordings":
        return cls(list(dict.fromkeys(texts)))

    @property
    def sure(self) -> str | None:
        return self.texts[0] if self.is_sure else None


class Edit(NamedTuple):
    """New text for a span of the old."""

    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    for start, end, new in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        text = text[:start] + new + text[end:]
    return text


def in_place_of(text: str, words: Words, new: str) -> str:
    return edited(text, [Edit(words[0].start, words[-1].end, new)])


def runs(words: Words) -> list[list[Word]]:
    """The values: each run of content words."""
    return [list(run) for is_content, run in groupby(words, lambda w: w.is_content) if is_content]


def aligned(text: str, new: str) -> Wordings:
    """The text with each part of `new` laid over the part that has most of its words."""
    olds, news = parts_of(text), parts_of(new)
    if not (olds and news):
        return Wordings([])
    targets = [_targets(text, part) for part in news]
    if len(olds) == 1:
        targets = [olds, *([] for _ in news[1:])]
    if len(news) == 1:
        found = [_applied(text, new, [(news[0], target)]) for target in targets[0]]
        if len(found) == 1:
            return found[0]
        return Wordings.one_of(wordings.texts[0] for wordings in found)
    if not targets[0]:
        return Wordings([])
    pairs = [(part, next(iter(some), None)) for part, some in zip(news, targets, strict=True)]
    taken = [target for _, target in pairs if target]
    if len(set(taken)) < len(taken):
        return Wordings([])
    laid = _applied(text, new, pairs)
    return Wordings(laid.texts, laid.is_sure and all(len(some) <= 1 for some in targets))


def with_part(text: str, part: ClausePart, new: str) -> str:
    """The text with a part replaced. In place of "with two dogs", a sentence gains an "and"."""
    connective = "" if part.is_joined or part.opens_clause else "and "
    return in_place_of(text, part.words, connective + new)


def same_opening(one: Words, other: Words) -> int:
    """How many words the two have in common at their start."""
    pairs = list(zip(keys(one), keys(other), strict=False))
    return next((place for place, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _targets(text: str, new: ClausePart) -> list[ClausePart]:
    """The parts of the text that a part of a correction fits best.

    In "my laptop has 16gb and runs ubuntu", the second part has the first one's subject too.
    """
    fits = {}
    for clause in clauses_of(text):
        subject = new.words[: same_opening(clause.parts[0].words, new.words)]
        for old in clause.parts:
            shared = [word for word in new.words if word.key in keys(old.words)]
            shared = list({*shared, *subject}) if content(shared) else []
            has_the_topic = bool(set(content(new.words)[:1]) & set(shared))
            fits[old] = (len(content(shared)), has_the_topic, len(shared))
    most = max(fit[0] for fit in fits.values())
    best = [old for old, fit in fits.items() if fit[0] == most > 0]
    return sorted(best, key=fits.__getitem__, reverse=True)


def _applied(text: str, new: str, pairs: list[tuple[ClausePart, ClausePart | None]]) -> Wordings:
    """Applies each part to its target. One without a target is added after the one before it."""
    targets = [target for _, target in pairs if target]
    clauses = [c for c in clauses_of(text) if set(c.parts) & set(targets)]
    edits: list[Edit] = []
    is_sure, reads_well, last, said_to = True, True, targets[0], 0
    for part, target in pairs:
        if target:
            clause = next(clause for clause in clauses if target in clause.parts)
            unnamed = [p for p in clause.parts if p.start > target.start and p not in targets]
            overlay = _Overlay(new, part.words, target, clause.parts[0])
            overlay.lay()
            edits += overlay.edits
            is_sure &= overlay.is_sure and not overlay.unsettles(unnamed)
            reads_well &= overlay.reads_well
            last = target
        else:
            after = last.words[-1].end
            edits.append(Edit(after, after, new[said_to : part.words[-1].end]))
            is_sure &= not unnamed
        said_to = part.words[-1].end
    result = edited(text, edits)
    if is_sure and reads_well and keys(words_of(result)) != keys(words_of(text)):
        return Wordings([result], is_sure=True)
    others = []
    if is_sentence(words_of(new)):
        whole = [word for clause in clauses for part in clause.parts for word in part.words]
        others = [with_part(text, targets[0], new)] * (len(targets) == 1)
        others += [in_place_of(text, whole, new)] * (len(clauses) == 1)
    if not reads_well:
        added = f"{text.rstrip('.!')}, {new}"
        return Wordings.one_of([*_without_its_verb(text, new, pairs), added, *others])
    return Wordings.one_of([result, *others] if targets[0].opens_clause else [*others, result])


def _without_its_verb(
    text: str, new: str, pairs: list[tuple[ClausePart, ClausePart | None]]
) -> list[str]:
    """Tries again without the verb, so "the tablet is at night" fits "the tablet at noon"."""
    (part, target), *others = pairs
    words = [word for word in part.words if not verbs_in([word])]
    if others or target is None or not 0 < len(words) < len(part.words):
        return []
    overlay = _Overlay(new, words, target, target)
    overlay.lay()
    return [edited(text, overlay.edits)] if overlay.reads_well else []


@dataclass
class _Overlay:
    """One part of a correction, over one part of the text."""

    source: str
    new: Words
    target: ClausePart
    # The first part of its clause.
    head: ClausePart
    edits: list[Edit] = field(default_factory=list)
    # Words were changed only where nothing else could be meant.
    is_sure: bool = True
    # No words were put into the middle of a statement in which they have no place.
    reads_well: bool = True
    _keeps_a_phrase: bool = False
    _only_like_for_like: bool = True
    _changes_the_end: bool = False

    def lay(self) -> None:
        old, new = self.target.words, self.new
        if self.target != self.head and is_sentence(new):
            if _denies(new) or _denies(old):
                self._put(old, new, connective="" if self.target.is_joined else "and ")
                self.is_sure = self.target.is_joined and {*keys(content(old))} <= {*keys(new)}
                self.is_sure &= self._has_its_subject()
                return
            new = self._without_subject()
        steps = SequenceMatcher(None, keys(old), keys(new), autojunk=False).get_opcodes()
        step, _, j, _, m = steps[0]
        is_turned_round = step in ("insert", "delete") and verbs_in([*old[:j], *new[:m]])
        if is_turned_round and is_sentence(old) and is_sentence(new):
            # As "leo is my nephew" for "my son is leo", which cannot be laid word on word.
            self._put(old, new)
            self.is_sure = False
            return
        # It starts at a word such as "brass", which need not be the subject of the old words.
        is_midway = step == "delete" or self.target != self.head
        for step, i, j, k, m in steps:
            if step in ("insert", "replace") and k:
                self._weigh(old[i:j], new[k:m], new[:k], is_midway=is_midway)
            if step == "equal":
                self._inflect(old[i:j], new[k:m])
            elif step == "insert":
                self._insert(new[k:m], i, new[k - 1])
            elif step == "delete":
                self._skip(i, j)
            elif i == 0:
                self._open(old[:j], new[k:m], is_anchored=j < len(old))
            else:
                self._replace(old[i:j], new[k:m])
                self._changes_the_end = j == len(old)

    def unsettles(self, following: list[ClausePart]) -> bool:
        """Whether words that stay, as "and chips" after "curry", may not hold of the new ones."""
        if self._keeps_a_phrase and not self._only_like_for_like:
            return True
        if not following:
            return False
        is_turned = is_sentence(self.new) and _denies(self.new) != _denies(self.target.words)
        is_listed = following[0].is_joined and len(content(following[0].words)) == 1
        is_new_value = self._changes_the_end and not self._only_like_for_like
        return (is_turned and self.target == self.head) or (is_listed and is_new_value)

    def _weigh(self, old: Words, new: Words, shared: Words, *, is_midway: bool) -> None:
        """Notes a doubt where unlike words are swapped without a subject and a verb in common."""
        if verbs_in(shared) and not verbs_in(new):
            return
        if not is_midway:
            ends_both = old[-1:] == self.target.words[-1:] or new[-1] != self.new[-1]
            self.is_sure &= ends_both or verbs_in(new) <= verbs_in(old)
        elif old and _shape(old) == _shape(new):
            is_named_only = len(shared) == len(content(shared)) == 1 and shared[0] == self.new[0]
            self.is_sure &= not is_named_only or any(map(kind_of_value, new))
        elif old or self.target == self.head or verbs_in(new) < len(new) or new[-1] == self.new[-1]:
            self.is_sure = False
            self.reads_well &= self.new[0].plain in FIRST_PERSONS or len(content(shared)) > 1
            self.reads_well &= verbs_in(new) <= verbs_in(old)

    def _has_its_subject(self) -> bool:
        """Whether both have one subject: "i work days" is not about "my sister works nights"."""
        own = self.target if self.target.words[0].plain in FIRST_PERSONS else self.head
        return (self.new[0].plain in FIRST_PERSONS) == (own.words[0].plain in FIRST_PERSONS) or (
            self.new[0].plain not in FIRST_PERSONS
            and content(self.new)[0].key in keys(self.target.words)
        )

    def _without_subject(self) -> Words:
        """The correction less the subject that a part such as "… and work nights" inherits."""
        old, new = self.target.words, self.new
        self.is_sure &= self._has_its_subject()
        inherited = same_opening(self.head.words, new)
        for at, word in enumerate(new[:-1]):
            if word.key in keys(old) or (word.is_content and at >= inherited):
                break
            new = self.new[at + 1 :]
        return new

    def _open(self, old: Words, new: Words, *, is_anchored: bool) -> None:
        if len(new) == 1 and new[0].plain in THIRD_PERSONS and is_anchored:
            return
        # The "steel" of "steel is 500 rpm" would stand twice in "… 600 rpm for steel".
        self.reads_well &= not {*keys(content(new))} & {*keys(self.target.words[len(old) :])}
        if is_sentence(self.new) and self.target.opens_clause:
            self._put(old, new)
            self.is_sure &= len(content(old)) <= len(content(new))
            self._only_like_for_like &= not content(old)
            return
        # A fragment such as "april 14" changes what stands just before the words that it shares.
        value = runs(old)[-1] if old[-1].is_content else []
        is_like = _are_alike(old[-len(new) :], new)
        is_word = len(value) == len(new) and not any(map(kind_of_value, [*value, *new]))
        self._put(old[-len(new) :], new)
        self.is_sure &= is_anchored and (is_like or (is_word and not is_sentence(self.new)))

    def _replace(self, old: Words, new: Words) -> None:
        values, wanted = runs(old), content(new)
        if values and _are_alike(values[0][: len(wanted)], wanted):
            changed = values[0][: len(wanted)]
            self._put(changed if new[0].is_content else old[: old.index(changed[-1]) + 1], new)
            # "in april" does not fit "march 14".
            self.is_sure &= changed == values[0] or new[0].is_content or not old[0].is_content
            return
        self._only_like_for_like &= not values
        is_name = len(values) == 1 and all(word.text[0].isupper() for word in values[0])
        is_covered = len(values) <= len(runs(new)) and len(content(old)) <= len(wanted)
        if is_covered or (is_name and wanted):
            self._put(old, new)
            return
        self.is_sure = False
        changed = values[0] if len(values) > 1 else values[0][: len(wanted) or None]
        like = [
            v
            for v in values
            if wanted and bool(kind_of_value(v[0])) == bool(kind_of_value(wanted[0]))
        ]
        like = [[word] for word in old if _are_alike([word], wanted)] or like
        if like and like[0] != values[0]:
            self._put(like[0], new[new.index(wanted[0]) :])
        else:
            self._put(old[: old.index(changed[-1]) + 1], new)

    def _inflect(self, old: Words, new: Words) -> None:
        """Takes the new form of a word whose stem stays, as "dogs" for "dog"."""
        for was, word in zip(old, new, strict=True):
            if was.plain != word.plain:
                self._put([was], [word])

    def _insert(self, new: Words, at: int, after: Word) -> None:
        if self.target != self.head and verbs_in(new) == len(new):
            # As the "is" of "the dog is called max", in "… and a dog called rex".
            return
        old, self._only_like_for_like = self.target.words, False
        if at < len(old):
            self.edits.append(Edit(old[at].start, old[at].start, self._said(new) + " "))
        else:
            self.edits.append(Edit(old[-1].end, old[-1].end, self._said(new, after.end)))

    def _skip(self, first: int, last: int) -> None:
        """Words that the correction passes over stay, unless they deny it."""
        words, old = self.target.words, self.target.words[first:last]
        if first == 0 or last == len(words):
            self.is_sure &= not (_denies(old) and is_sentence(self.new))
        elif _denies(old):
            self.edits.append(Edit(old[0].start, words[last].start, ""))
            self.is_sure &= len(content(old)) <= 1
        else:
            self._keeps_a_phrase |= 0 < len(content(old)) < len(old) or bool(verbs_in(old))

    def _put(self, old: Words, new: Words, connective: str = "") -> None:
        self.edits.append(Edit(old[0].start, old[-1].end, connective + self._said(new)))

    def _said(self, words: Words, start: int | None = None) -> str:
        return self.source[words[0].start if start is None else start : words[-1].end]


def _denies(words: Words) -> bool:
    return any(is_negated(word.text) for word in words)


def kind_of_value(word: Word) -> int:
    """1 for a number, in digits or not; 2 for a day; 3 for a month; else 0."""
    return next((max(n, 1) for n, kind in enumerate(_KINDS) if kind.fullmatch(word.text)), 0)


def _shape(words: Words) -> list[tuple[bool, int, int]]:
    """Its runs of small words, verbs, other words and values of each kind."""
    sorts = ((word.is_content, kind_of_value(word), verbs_in([word])) for word in words)
    return [sort for sort, _ in groupby(sorts)]


def _are_alike(old: Words, new: Words) -> bool:
    kinds = list(map(kind_of_value, new))
    return bool(kinds) and all(kinds) and kinds == list(map(kind_of_value, old))
