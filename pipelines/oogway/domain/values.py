"""A correction that names a thing and its new value, as "brass is 1500" for "1200 for brass"."""

import re
from typing import NamedTuple

from oogway.domain.alignment import Edit, Wordings, edited, kind_of_value
from oogway.domain.clauses import (
    SPEAKERS,
    Word,
    Words,
    clauses_of,
    content,
    keys,
    parts_of,
    verbs_in,
    words_of,
)
from oogway.domain.wording import is_negated

_AMOUNT = re.compile(r"(?P<sign>[$€£]?)(?P<number>[-−]?\d+(?:[.,:]\d+)*)(?P<unit>\D*)")
ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


class _Value(NamedTuple):
    word: Word
    before: Words
    after: Words

    @property
    def own_unit(self) -> str:
        """As the "mg" of "5mg"."""
        amount = _AMOUNT.fullmatch(self.word.text)
        return amount["unit"].lower() if amount else ""

    @property
    def unit(self) -> str:
        """Or whatever it counts."""
        is_number = kind_of_value(self.word) == 1
        following = [w.plain for w in content(self.after[:is_number]) if not kind_of_value(w)]
        return self.own_unit or "".join(following)


class _Swap(NamedTuple):
    edit: Edit
    # The two values are of one sort, and no word around them says otherwise.
    is_like: bool


def revalued(text: str, new: str) -> Wordings:
    """Each value of `new` takes the place of one in the part that names the same thing."""
    choices = [swaps for part in parts_of(new) for swaps in _swaps_for(text, part.words)]
    if not choices or not all(choices):
        return Wordings([])
    firsts = [swaps[0].edit for swaps in choices]
    if len({edit.start for edit in firsts}) < len(firsts):
        return Wordings([])
    if len(choices) > 1:
        return Wordings([edited(text, firsts)], all(map(_is_settled, choices)))
    texts = [edited(text, [swap.edit]) for swap in choices[0]]
    return Wordings(texts[:1], is_sure=True) if _is_settled(choices[0]) else Wordings(texts)


def _is_settled(swaps: list[_Swap]) -> bool:
    return sum(swap.is_like for swap in swaps) == 1


def _swaps_for(text: str, said: Words) -> list[list[_Swap]]:
    """For each value that is said, its places, the likeliest first."""
    values = _values(said)
    if not values or said[0].plain in SPEAKERS or any(is_negated(word.text) for word in said):
        return [[]]
    name, known = {*keys(content(values[0].before))}, {*keys(words_of(text))}
    units = {value.unit for value in values}
    rest = [w for w in content(values[0].after) if not kind_of_value(w) and w.plain not in units]
    if not name & known or {*keys(rest)} - known:
        return [[]]
    homes = [
        (part, clause)
        for clause in clauses_of(text)
        for part in clause.parts
        if name & known <= {*keys(part.words)}
    ]
    is_plain = len(homes) == 1 and name <= known
    found = []
    for value in values:
        own = [
            _swap(old, value, name, is_plain=is_plain)
            for part, _ in homes
            for old in _nearest_first(part.words, name)
            if _may_replace(old, value)
        ]
        beside = [
            _swap(old, value, name, is_plain=False)
            for _, clause in homes
            for part in clause.parts
            for old in _values(part.words)
            if _may_replace(old, value)
        ]
        found.append(sorted(own or beside, key=lambda swap: not swap.is_like))
    return found


def _values(words: Words) -> list[_Value]:
    return [
        _Value(w, words[:at], words[at + 1 :]) for at, w in enumerate(words) if kind_of_value(w)
    ]


def _nearest_first(words: Words, name: set[str]) -> list[_Value]:
    at = next(place for place, word in enumerate(words) if word.key in name)
    return sorted(_values(words), key=lambda value: abs(len(value.before) - at))


def _may_replace(old: _Value, new: _Value) -> bool:
    """They are of one kind and unit, where "V", "volt" and "volts" are one."""
    agree = old.unit.startswith(new.unit) or new.unit.startswith(old.unit)
    agree |= {old.unit, new.unit} == {"am", "pm"}
    agree |= all(ORDINAL.search(value.word.text) for value in (old, new))
    return kind_of_value(old.word) == kind_of_value(new.word) and agree


def _swap(old: _Value, new: _Value, name: set[str], *, is_plain: bool) -> _Swap:
    is_like = is_plain and _is_led_alike(old, new) and _counts_alike(old, new, name)
    return _Swap(Edit(old.word.start, old.word.end, _written(old, new)), is_like)


def _is_led_alike(old: _Value, new: _Value) -> bool:
    """A time "from 9" is none "until 5", and "the van was 2000" may give a price or a year."""
    lead, was_year, is_year = new.before[-1], _is_year(old.word), _is_year(new.word)
    if any(is_negated(word.text) for word in old.before):
        return False
    if keys(old.before[-1:]) == [lead.key]:
        return was_year == is_year or (not was_year and _is_bare(lead))
    has_a_year = any(map(_is_year, [*old.before, *old.after]))
    is_as_large = len(old.word.text) == len(new.word.text) and not has_a_year
    return _is_bare(lead) and not was_year and (is_as_large or not is_year)


def _counts_alike(old: _Value, new: _Value, name: set[str]) -> bool:
    """For a bare number, as in "rex is 4"."""
    if new.unit or old.own_unit or kind_of_value(new.word) != 1:
        return True
    if old.unit:
        # "600 rpm for steel" is a measure of steel, and "2 dogs called rex" is none of rex.
        return bool(name & {*keys(old.after[:1]), *keys(content(old.after[1:3])[:1])})
    # "i take jack to football at 10" gives no number of jack's own.
    is_apart = name & {*keys(old.before)} and not name & {*keys(old.before[-2:])}
    is_apart = is_apart and not _is_bare(old.before[-1])
    return not is_apart or old.before[-1].key == new.before[-1].key


def _is_bare(lead: Word) -> bool:
    return lead.is_content or bool(verbs_in([lead]))


def _is_year(word: Word) -> bool:
    return _YEAR.fullmatch(word.text) is not None


def _written(old: _Value, new: _Value) -> str:
    """With the old one's currency and unit, unless it has its own."""
    was, now = _AMOUNT.fullmatch(old.word.text), _AMOUNT.fullmatch(new.word.text)
    if not (was and now):
        return (
            f"{new.word.text} {old.own_unit}"
            if new.word.text.isalpha() and old.own_unit
            else new.word.text
        )
    # "14th" must not become "1th".
    kept = "" if ORDINAL.search(old.word.text) else was["unit"]
    unit = "" if old.unit and not old.own_unit else now["unit"] or kept
    if kept and new.unit and not new.own_unit:
        unit = new.unit
    return (now["sign"] or was["sign"]) + now["number"] + unit
