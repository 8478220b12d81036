"""How a correction reads in full. Where its place is not clear, there are several wordings."""

import re
from difflib import SequenceMatcher

from oogway.domain.alignment import (
    MONTH,
    WEEKDAY,
    Wordings,
    aligned,
    in_place_of,
    runs,
    same_opening,
    with_part,
)
from oogway.domain.clauses import (
    OTHERS,
    Part,
    Words,
    clauses_of,
    content,
    is_sentence,
    keys,
    parts_of,
    verbs_in,
    words_of,
)
from oogway.domain.likeness import alike, subject
from oogway.domain.terms import UNSPACED
from oogway.domain.values import ORDINAL, revalued
from oogway.domain.wording import names_in, without_lead_in

_FLAGS = re.IGNORECASE | re.VERBOSE
_POINTS_BACK = re.compile(
    r"""(?:(?:it|that|this|they|he|she)(?:['’]?(?:s|re)(?<!here)|\ (?:is|was|are|were|should\ be))
        |make\ that|i\ meant)\ (?:(?:actually|really|now|called|named)\ )*""",
    _FLAGS,
)
_LEADING = re.compile(r"\A(?:(?:actually|no|sorry|oh)[,\s]+)+(?=(?:i|we|my|our|its?)\b)", _FLAGS)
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


def reworded(text: str, old: str, new: str) -> Wordings:
    """For `old -> new`, where `old` is a part of the text, or only names it, or is empty."""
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
    words = _LEADING.sub("", without_lead_in(words))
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
    is_value = not (is_sentence(said) or said[0].plain in OTHERS) and (is_short or bool(pointer))
    found = _with_value(text, new) if is_value else _with_sentence(text, new)
    if not found.is_sure and (valued := revalued(text, new)).texts:
        found = valued if valued.is_sure else Wordings.one_of([*valued.texts, *found.texts])
    # Where nothing of the old is left, it stands as it was typed.
    texts = [words if keys(words_of(t)) == keys(said) and not pointer else t for t in found.texts]
    changed = [t for t in dict.fromkeys(texts) if not alike(t, text)]
    return Wordings(changed, found.is_sure and changed[:1] == texts[:1])


def in_each_clause(text: str, words: str) -> Wordings:
    """For a fragment that may be meant for any of the clauses."""
    if (whole := amended(text, words)).is_sure:
        return Wordings([]) if alike(text, words) else whole
    found = ((clause, amended(clause.text, words).sure) for clause in clauses_of(text))
    return Wordings.one_of(text[: c.start] + new + text[c.end :] for c, new in found if new)


def points_back(words: str) -> bool:
    return _POINTS_BACK.match(words) is not None


def is_fragment(words: str) -> bool:
    """Such as "it's 24 volts", which would mean nothing as a memory."""
    said = words_of(words)
    is_a_measure = words[:1].isdigit() or any(day.match(words) for day in (WEEKDAY, MONTH))
    most = _MOST_WORDS_OF_A_VALUE if is_a_measure and not verbs_in(said) else 1
    is_short = len(words.split()) <= most
    has_pronoun = points_back(words) or (len(said) > 2 and said[0].plain in OTHERS)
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
    """For "blue, not red", where the text says red. "I am not a nurse" is no contrast."""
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
    """One for each place at which the old words stand."""
    letter = rf"[^\W{UNSPACED}]"
    pattern = re.compile(rf"(?<!{letter}){re.escape(old)}(?!{letter})", re.IGNORECASE)
    return [text[: place.start()] + new + text[place.end() :] for place in pattern.finditer(text)]


def _with_sentence(text: str, new: str) -> Wordings:
    found = aligned(text, new)
    if found.is_sure or words_of(new)[0].plain in OTHERS:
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


def _complement(part: Part) -> Words:
    verbs = [place for place, word in enumerate(part.words) if word.plain in _COPULAS]
    return part.words[verbs[-1] + 1 :] if verbs else ()


def _places(part: Part, length: int) -> list[Words]:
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
    """A slip of spelling, or a number for a number."""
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
    quantities = list(_QUANTITY.finditer(ORDINAL.sub("", value)))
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
    if old_ending := ORDINAL.match(text, end):
        new_ending = ORDINAL.search(value)
        end, number = old_ending.end(), number + (new_ending[0] if new_ending else "")
    return text[:start] + number + text[end:]
