"""How a short correction reads in full. Where it has no clear place, there is no result."""

import re

from oogway.domain.likeness import alike, subject
from oogway.domain.terms import UNSPACED
from oogway.domain.wording import names_in, without_lead_in

_FLAGS = re.IGNORECASE | re.VERBOSE
_POINTS_BACK = re.compile(
    r"""(?:(?:it|that|this|they|he|she)(?:['’](?:s|re)|\ (?:is|was|are|were|should\ be))
        |make\ that|i\ meant)\ (?:(?:actually|really|now|called|named)\ )*""",
    _FLAGS,
)
_PRONOUN_AND_VERB = re.compile(r"(?:it|they|he|she)\ (?P<rest>(?P<verb>\w+)\ .+)", _FLAGS)
_SENTENCE = re.compile(
    r"(?:i|we)\b\S*\ \S|(?:my|our|the)\ (?:\S+\ ){1,3}(?:is|are|was|were|has|have|\w+s)\ \S", _FLAGS
)
_TRAILING = re.compile(r"(?:,?\s+(?:now|actually|though|these\ days))*[\s.!]*\Z", _FLAGS)
_NOT_THAT = re.compile(
    r"""not\ (?P<old>.+?)(?:,?\ but|[,;]\ it['’]s|,)\ (?P<new>.+)
    | (?P<new2>.+?),?\ (?:and\ )?(?:not|instead\ of|rather\ than)\ (?P<old2>.+)""",
    _FLAGS,
)
_CALENDAR = (
    re.compile(r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b", _FLAGS),
    re.compile(
        r"""\b(?:january|february|march|april|(?-i:May)|june|july|august|october
        |(?:sept|nov|dec)ember)\b""",
        _FLAGS,
    ),
    re.compile(r"(?<=\d)\ ?[ap]m\b", _FLAGS),
)
_QUANTITY = re.compile(r"(?P<number>(?<![\w.])\d+(?:[.,:]\d+)*)(?:\ ?(?P<unit>[^\W\d]+|%))?")
_COPULA = r"\b(?:is|are|was|were|am|called|named)\ "
_COMPLEMENT = re.compile(rf".*{_COPULA}(?P<value>[^,;.]+)[.!]?\Z", _FLAGS)
_MOST_WORDS_OF_A_VALUE = 4


def reworded(text: str, old: str, new: str) -> str | None:
    """For `old -> new`, where `old` is a part of the text, or only names it, or is empty."""
    text = without_lead_in(text)
    if not old or old.startswith("#") or alike(old, text):
        return amended(text, new)
    is_whole = (subject(text) - subject(old)) & subject(new) or (
        _SENTENCE.match(new) and not _SENTENCE.match(old)
    )
    if is_whole and not is_fragment(new):
        return new
    if points_back(new) or (new[:1].isdigit() and not re.search(r"\d", old)):
        return amended(text, new)
    # In "My cat is named Tom", `cat -> Felix` cannot mean a swap, and `cat -> dog` may.
    is_subject = re.match(rf"(?:my|our|the)\ {re.escape(old)}\ {_COPULA}", text, _FLAGS)
    return None if is_subject else _swapped(text, old, new)


def points_back(words: str) -> bool:
    return _POINTS_BACK.match(words) is not None


def is_fragment(words: str) -> bool:
    """Such as "it's 24 volts", which would mean nothing as a memory."""
    is_short = len(words.split()) <= (_MOST_WORDS_OF_A_VALUE if words[:1].isdigit() else 1)
    has_pronoun = points_back(words) or _PRONOUN_AND_VERB.match(words)
    return bool(has_pronoun) or (is_short and not re.search(f"[{UNSPACED}]", words))


def amended(old: str, words: str) -> str | None:
    if not is_fragment(words):
        return words
    pointer = _POINTS_BACK.match(words)
    if not pointer and (clause := _PRONOUN_AND_VERB.match(words)):
        who = re.match(rf"(?!(?:i|we)\b)(.+?\ ){clause['verb']}\ ", old, _FLAGS)
        return who[1] + clause["rest"] if who else None
    value = _TRAILING.sub("", words[pointer.end() if pointer else 0 :])
    if contrast := _NOT_THAT.fullmatch(value):
        value = contrast["new"] or contrast["new2"]
        if _QUANTITY.search(value) is None:
            return _swapped(old, contrast["old"] or contrast["old2"], value)
    if not value or len(value.split()) > _MOST_WORDS_OF_A_VALUE:
        return None
    if _QUANTITY.search(value) or any(pattern.search(value) for pattern in _CALENDAR):
        return _with_measures(old, value)
    return _with_words(old, value)


def _swapped(text: str, old: str, new: str) -> str | None:
    """None unless the old words stand in the text exactly once."""
    letter = rf"[^\W{UNSPACED}]"
    pattern = re.compile(rf"(?<!{letter}){re.escape(old)}(?!{letter})", re.IGNORECASE)
    changed, count = pattern.subn(lambda _: new, text)
    return changed if count == 1 else None


def _with_words(old: str, value: str) -> str | None:
    names = names_in(old)
    if names_in(f"is {value}") == [value] and len(names) == 1:
        return _swapped(old, names[0], value)
    complement = _COMPLEMENT.match(old)
    if complement is None or _QUANTITY.search(complement["value"]):
        return None
    return old[: complement.start("value")] + value + old[complement.end("value") :]


def _with_measures(text: str, value: str) -> str | None:
    """Each day, month and number of the value takes the place of the text's only one."""
    for pattern in _CALENDAR:
        if found := pattern.search(value):
            text, count = pattern.subn(found[0], text)
            value = value.replace(found[0], " ")
            if count != 1:
                return None
    quantities = list(_QUANTITY.finditer(value))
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
    return text[: places[0].start("number")] + number + text[places[0].end("number") :]
