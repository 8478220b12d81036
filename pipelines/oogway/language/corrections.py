"""Corrections: how a text reads in full once a few corrected words are put into it.

Where their place is not clear, there are several wordings for the owner to choose from.
"""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from oogway.language.alignment import (
    Edit,
    Wordings,
    aligned,
    edited,
    in_place_of,
    kind_of_value,
    runs,
    same_opening,
    with_part,
)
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
from oogway.language.similarity import alike, subject
from oogway.language.terms import UNSPACED
from oogway.language.wording import names_in, without_lead_in

_FLAGS = re.IGNORECASE | re.VERBOSE
_POINTS_BACK = re.compile(
    r"""(?:(?:it|that|this|they|he|she)(?:['’]?(?:s|re)(?<!here)|\ (?:is|was|are|were|should\ be))
        |make\ that|i\ meant)\ (?:(?:actually|really|now|called|named)\ )*""",
    _FLAGS,
)
_TRAILING = re.compile(r"(?:,?\s+(?:now|actually|though|these\ days))*[\s.!。]*\Z", _FLAGS)
_NOT_THAT = re.compile(
    r"""not\ (?P<old>.+?)(?:,?\ but|[,;]?\ it['’]?s|,)\ (?P<new>.+)
    | (?P<new2>.+?),?\ (?:and\ )?(?:not|instead\ of|rather\ than)\ (?P<old2>.+)""",
    _FLAGS,
)
_CALENDAR = (WEEKDAY, MONTH, re.compile(r"(?<=\d)\ ?[ap]m\b", _FLAGS))
_QUANTITY = re.compile(r"(?P<number>(?<![\w.])\d+(?:[.,:]\d+)*)(?:\ ?(?P<unit>[^\W\d]+|%))?")
_COPULAS = ("is", "are", "was", "were", "am", "im", "called", "named")
_MOST_WORDS_OF_A_VALUE = 4
_AMOUNT = re.compile(r"(?P<sign>[$€£]?)(?P<number>[-−]?\d+(?:[.,:]\d+)*)(?P<unit>\D*)")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


def reworded(text: str, old: str, new: str) -> Wordings:
    """The text after `old -> new`, where `old` is a part of it, only names it, or is empty."""
    text, said = without_lead_in(text), words_of(new)
    if not old or old.startswith("#"):
        return amended(text, new)
    if alike(old, text):
        return Wordings([new], is_sure=True) if is_sentence(said) else amended(text, new)
    is_whole = (subject(text) - subject(old)) & subject(new) or (
        is_sentence(said) and not is_sentence(words_of(old))
    )
    if is_whole or points_back(new) or (new[:1].isdigit() and not re.search(r"\d", old)):
        return _in_the_named_clause(text, old, new)
    swaps = _swaps(text, old, new)
    # In "My cat is named Tom", `cat -> Felix` cannot mean a swap, and `cat -> dog` may.
    as_subject = rf"\b(?:my|our|the)\ (?:\w+\ )?{re.escape(old)}\ (?:is|are)\ "
    if swaps and not re.search(as_subject, text, _FLAGS):
        return Wordings(swaps, is_sure=len(swaps) == 1)
    return Wordings.one_of([*_in_the_named_clause(text, old, new).texts[:1], *swaps])


def amended(text: str, words: str) -> Wordings:
    """Changes what the words speak of, and leaves the rest of the text."""
    words = without_lead_in(words)
    if alike(text, words):
        return Wordings([words], is_sure=True)
    pointer = _POINTS_BACK.match(words)
    new = _TRAILING.sub("", words[pointer.end() if pointer else 0 :])
    if not (said := words_of(new)):
        return Wordings([])
    if (contrast := _contrast(text, new)) is not None:
        return contrast
    opens_alike = len(said) > 2 and keys(said[:2]) == keys(words_of(text)[:2])
    is_short = len(said) <= _MOST_WORDS_OF_A_VALUE and not opens_alike
    is_value = not (is_sentence(said) or said[0].plain in THIRD_PERSONS) and (
        is_short or bool(pointer)
    )
    found = _with_value(text, new) if is_value else _with_sentence(text, new)
    if not found.is_sure and (valued := _revalued(text, new)).texts:
        found = valued if valued.is_sure else Wordings.one_of([*valued.texts, *found.texts])
    # Where nothing of the old is left, it stands as it was typed.
    texts = [words if keys(words_of(t)) == keys(said) and not pointer else t for t in found.texts]
    changed = [t for t in dict.fromkeys(texts) if not alike(t, text)]
    return Wordings(changed, found.is_sure and changed[:1] == texts[:1])


def in_each_clause(text: str, words: str) -> Wordings:
    """The text with a fragment put into each clause for which it may be meant."""
    if (whole := amended(text, words)).is_sure:
        return Wordings([]) if alike(text, words) else whole
    found = ((clause, amended(clause.text, words).sure) for clause in clauses_of(text))
    return Wordings.one_of(text[: c.start] + new + text[c.end :] for c, new in found if new)


def points_back(words: str) -> bool:
    return _POINTS_BACK.match(words) is not None


def is_fragment(words: str) -> bool:
    """Whether the words, like "it's 24 volts", would mean nothing as a memory of their own."""
    said = words_of(words)
    is_a_measure = words[:1].isdigit() or any(day.match(words) for day in (WEEKDAY, MONTH))
    most = _MOST_WORDS_OF_A_VALUE if is_a_measure and not verbs_in(said) else 1
    is_short = len(words.split()) <= most
    has_pronoun = points_back(words) or (len(said) > 2 and said[0].plain in THIRD_PERSONS)
    return has_pronoun or (is_short and not re.search(f"[{UNSPACED}]", words))


def _in_the_named_clause(text: str, old: str, new: str) -> Wordings:
    named = [clause for clause in clauses_of(text) if subject(old) <= subject(clause.text)]
    if len(named) != 1 or named[0].text == text or len(clauses_of(new)) > 1:
        return amended(text, new)
    (clause,) = named
    found = amended(clause.text, new)
    texts = [text[: clause.start] + t + text[clause.end :] for t in found.texts]
    return Wordings(texts, found.is_sure)


def _contrast(text: str, words: str) -> Wordings | None:
    """Applies "blue, not red" to a text that says red. "I am not a nurse" is no contrast."""
    contrast = _NOT_THAT.fullmatch(words)
    if contrast is None:
        return None
    old, new = contrast["old"] or contrast["old2"], contrast["new"] or contrast["new2"]
    said, swaps = words_of(new), _swaps(text, old, new)
    if not (said and said[-1].is_content) or said[-1].plain in ("definitely", "still"):
        return None
    if is_sentence(said) or _QUANTITY.search(new) or subject(new) & subject(text):
        found = amended(text, new)
        if found.sure and not (swaps and _swaps(found.sure, old, new)):
            return found if swaps or _QUANTITY.search(new) else None
        if is_sentence(said):
            ending = new[said[-min(len(words_of(old)), len(said)) or -1].start :]
            return Wordings.one_of([*_swaps(text, old, ending), *found.texts]) if swaps else None
    return Wordings(swaps, is_sure=len(swaps) == 1) if swaps else None


def _swaps(text: str, old: str, new: str) -> list[str]:
    """The text with the old words replaced, once for each place at which they stand."""
    letter = rf"[^\W{UNSPACED}]"
    pattern = re.compile(rf"(?<!{letter}){re.escape(old)}(?!{letter})", re.IGNORECASE)
    return [text[: place.start()] + new + text[place.end() :] for place in pattern.finditer(text)]


def _with_sentence(text: str, new: str) -> Wordings:
    found = aligned(text, new)
    if found.is_sure or words_of(new)[0].plain in THIRD_PERSONS:
        return found
    # Nothing shows where it goes. The parts that open as it does are the likeliest.
    parts = sorted(parts_of(text), key=lambda part: -same_opening(part.words, words_of(new)))
    guesses = [with_part(text, part, new) for part in parts[:3]]
    return Wordings.one_of([*(found.texts or guesses), new])


def _with_value(text: str, value: str) -> Wordings:
    said, parts = words_of(value), parts_of(text)
    is_measure = _QUANTITY.search(value) or any(pattern.search(value) for pattern in _CALENDAR)
    if is_measure and (measured := _with_measures(text, value)):
        return Wordings([measured], is_sure=True)
    found = aligned(text, value) if subject(value) & subject(text) else Wordings([])
    if found.texts:
        return found
    names = names_in(text)
    if names_in(f"is {value}") == [value] and len(names) == len(parts) == 1 and not is_measure:
        return Wordings(swaps := _swaps(text, names[0], value), is_sure=len(swaps) == 1)
    places = [place for part in parts for place in _places(part, len(content(said)))]
    if len(said) == 1 and _QUANTITY.search(value):
        places = [[word] for word in words_of(text) if _QUANTITY.search(word.text)] or places
    places.sort(key=lambda place: -_resemblance(place, value))
    texts = [in_place_of(text, place, value) for place in places]
    complement = _complement(parts[0]) if len(parts) == 1 else ()
    is_sure = (
        bool(complement)
        and not (is_measure or verbs_in(said))
        and not _QUANTITY.search(text, complement[0].start)
        and len(content(complement)) == len(content(said))
    )
    if is_sure:
        return Wordings([in_place_of(text, complement, value)], is_sure=True)
    return Wordings.one_of(texts)


def _complement(part: ClausePart) -> Words:
    verbs = [place for place, word in enumerate(part.words) if word.plain in _COPULAS]
    return part.words[verbs[-1] + 1 :] if verbs else ()


def _places(part: ClausePart, length: int) -> list[Words]:
    """Where a value of so many words could stand: in place of another, or of its opening."""
    values = runs(_complement(part) or part.words)
    values = values[1:] if len(values) > 1 and not _complement(part) else values
    found: list[Words] = []
    for value in values:
        # The first word of "and work nights" is its verb.
        is_verb = value[0] in part.words[: 1 + part.opens_clause] and len(value) > 1
        found += [value[is_verb:], value[is_verb:][: length or None]]
    return found


def _resemblance(place: Words, value: str) -> float:
    """How like the value these words are: in spelling, and in being a number or not."""
    old = " ".join(word.text for word in place).casefold()
    spelling = SequenceMatcher(None, old, value.casefold()).ratio()
    both_count = bool(_QUANTITY.search(old)) == bool(_QUANTITY.search(value))
    return both_count + (spelling if spelling > 0.5 else 0)


def _with_measures(text: str, value: str) -> str | None:
    """Each day, month and number of the value takes the place of the text's only one."""
    for pattern in _CALENDAR:
        if found := pattern.search(value):
            text, count = pattern.subn(found[0], text)
            value = value.replace(found[0], " ")
            if count != 1:
                return None
    if subject(_QUANTITY.sub("", value)) - subject(text):
        return None
    quantities = list(_QUANTITY.finditer(_ORDINAL.sub("", value)))
    if not quantities:
        return text
    number, unit = quantities[0]["number"], (quantities[0]["unit"] or "").lower()
    places = list(_QUANTITY.finditer(text))
    if subject(unit):
        # "V", "volt" and "volts" are one unit.
        units = [(place, (place["unit"] or "?").lower()) for place in places]
        places = [p for p, theirs in units if theirs.startswith(unit) or unit.startswith(theirs)]
    if len(places) != 1 or len(quantities) > 1:
        return None
    start, end = places[0].span("number")
    # "14th" must not become "1th".
    if old_ending := _ORDINAL.match(text, end):
        new_ending = _ORDINAL.search(value)
        end, number = old_ending.end(), number + (new_ending[0] if new_ending else "")
    return text[:start] + number + text[end:]


class _Value(NamedTuple):
    """A number, day or month, with the words around it."""

    word: Word
    before: Words
    after: Words

    @property
    def own_unit(self) -> str:
        """The unit within the word, as the "mg" of "5mg"."""
        amount = _AMOUNT.fullmatch(self.word.text)
        return amount["unit"].lower() if amount else ""

    @property
    def unit(self) -> str:
        """Its own unit, or else the word for whatever it counts."""
        is_number = kind_of_value(self.word) == 1
        following = [w.plain for w in content(self.after[:is_number]) if not kind_of_value(w)]
        return self.own_unit or "".join(following)


class _Swap(NamedTuple):
    """A new value in the place of an old one."""

    edit: Edit
    # The two values are of one sort, and no word around them says otherwise.
    is_like: bool


def _revalued(text: str, new: str) -> Wordings:
    """Applies a thing and its new value, as "brass is 1500" to "1200 for brass"."""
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
    if not values or said[0].plain in FIRST_PERSONS or any(is_negated(word.text) for word in said):
        return [[]]
    name, known = {*keys(content(values[0].before))}, {*keys(words_of(text))}
    units = {value.unit for value in values}
    rest = [w for w in content(values[0].after) if not kind_of_value(w) and w.plain not in units]
    if not name & known or {*keys(rest)} - known:
        return [[]]
    targets = [
        (part, clause)
        for clause in clauses_of(text)
        for part in clause.parts
        if name & known <= {*keys(part.words)}
    ]
    is_plain = len(targets) == 1 and name <= known
    found = []
    for value in values:
        own = [
            _swap(old, value, name, is_plain=is_plain)
            for part, _ in targets
            for old in _nearest_first(part.words, name)
            if _may_replace(old, value)
        ]
        beside = [
            _swap(old, value, name, is_plain=False)
            for _, clause in targets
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
    """Whether they are of one kind and unit, where "V", "volt" and "volts" are one."""
    agree = old.unit.startswith(new.unit) or new.unit.startswith(old.unit)
    agree |= {old.unit, new.unit} == {"am", "pm"}
    agree |= all(_ORDINAL.search(value.word.text) for value in (old, new))
    return kind_of_value(old.word) == kind_of_value(new.word) and agree


def _swap(old: _Value, new: _Value, name: set[str], *, is_plain: bool) -> _Swap:
    is_like = is_plain and _is_led_alike(old, new) and _counts_alike(old, new, name)
    return _Swap(Edit(old.word.start, old.word.end, _written(old, new)), is_like)


def _is_led_alike(old: _Value, new: _Value) -> bool:
    """Whether the words before the two values give them the same role.

    "From 9" is not "until 5", and "the van was 2000" may give a price or a year.
    """
    lead, was_year, is_year = new.before[-1], _is_year(old.word), _is_year(new.word)
    if any(is_negated(word.text) for word in old.before):
        return False
    if keys(old.before[-1:]) == [lead.key]:
        return was_year == is_year or (not was_year and _is_bare(lead))
    has_a_year = any(map(_is_year, [*old.before, *old.after]))
    is_as_large = len(old.word.text) == len(new.word.text) and not has_a_year
    return _is_bare(lead) and not was_year and (is_as_large or not is_year)


def _counts_alike(old: _Value, new: _Value, name: set[str]) -> bool:
    """Whether a bare number, as in "rex is 4", counts what the old one does."""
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
    """The new value, with the old one's currency and unit unless it has its own."""
    was, now = _AMOUNT.fullmatch(old.word.text), _AMOUNT.fullmatch(new.word.text)
    if not (was and now):
        return (
            f"{new.word.text} {old.own_unit}"
            if new.word.text.isalpha() and old.own_unit
            else new.word.text
        )
    # "14th" must not become "1th".
    kept = "" if _ORDINAL.search(old.word.text) else was["unit"]
    unit = "" if old.unit and not old.own_unit else now["unit"] or kept
    if kept and new.unit and not new.own_unit:
        unit = new.unit
    return (now["sign"] or was["sign"]) + now["number"] + unit
