"""What a statement's own words tell: its kind, and how a short correction reads in full."""

import re

from oogway.domain.memory import Kind

_KINDS: tuple[tuple[Kind, str], ...] = (
    ("rule", r"(?:you (?:should|must)|always|never|do not|don['’]t)\b"),
    ("identity", r"(?:my name is|i(?: am|['’]m) called|call me|i was born)\b"),
    ("preference", r"(?:i (?:prefer|like|love|hate|dislike|don['’]t like)|my favou?rite)\b"),
    ("decision", r"(?:i|we)(?: have|['’]ve)? (?:decided|chose|chosen|agreed)\b"),
    ("plan", r"(?:i|we)(?: plan| intend| (?:am|are) going to|['’](?:m|re) going to)\b"),
)
_FLAGS = re.IGNORECASE | re.VERBOSE
_HAS_CHANGED = re.compile(
    r"\b(?:now|nowadays|no\ longer|any\ ?more|since|these\ days|moved|switched|changed|stopped)\b",
    _FLAGS,
)
_LEAD_IN = re.compile(r"\A(?:(?:actually|also|anyway|btw|by\ the\ way|oh|ok|so|well),\s+)+", _FLAGS)
_POINTS_BACK = re.compile(
    r"""(?:(?:it|that|this|they|he|she)(?:['’](?:s|re)|\ (?:is|was|are|were|should\ be))
        |make\ that|i\ meant)\ (?:(?:actually|really|now|called|named)\ )*""",
    _FLAGS,
)
_TRAILING = re.compile(r"(?:,?\s+(?:now|actually|though|these\ days))*[\s.!]*\Z", _FLAGS)
_NOT_THAT = re.compile(
    r"""not\ (?P<old>.+?)(?:,?\ but|[,;]\ it['’]s|,)\ (?P<new>.+)
    | (?P<new2>.+?),?\ (?:and\ )?(?:not|instead\ of|rather\ than)\ (?P<old2>.+)""",
    _FLAGS,
)
_QUANTITY = re.compile(r"(?P<number>(?<![\w.])\d+(?:[.,:]\d+)*)(?:\ ?(?P<unit>[^\W\d]+|%))?")
_COMPLEMENT = re.compile(
    r".*\b(?:is|are|was|were|am|called|named)\ (?P<value>[^,;.]+)[.!]?\Z", _FLAGS
)
_CALENDAR = (
    r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b",
    r"\b(?:january|february|march|april|(?-i:May)|june|july|august|(?:sept|nov|dec)ember|october)\b",
)
_MOST_WORDS_OF_A_VALUE = 4


def kind_of(statement: str) -> Kind:
    return next((kind for kind, opens in _KINDS if re.match(opens, statement, re.I)), "fact")


def without_lead_in(sentence: str) -> str:
    return _LEAD_IN.sub("", sentence) or sentence


def tells_of_a_change(statement: str) -> bool:
    """As opposed to a mistake: the old words were true in their time."""
    return _HAS_CHANGED.search(statement) is not None


def points_back(words: str) -> bool:
    return _POINTS_BACK.match(words) is not None


def is_fragment(words: str) -> bool:
    """Such as "it's 24 volts", which would mean nothing as a memory."""
    is_short = len(words.split()) <= (_MOST_WORDS_OF_A_VALUE if words[:1].isdigit() else 1)
    return points_back(words) or (is_short and words.isascii())


def amended(old: str, words: str) -> str | None:
    """The whole new statement. None if the words are a fragment with no clear place in the old."""
    if not is_fragment(words):
        return words
    pointer = _POINTS_BACK.match(words)
    value = _TRAILING.sub("", words[pointer.end() if pointer else 0 :])
    if contrast := _NOT_THAT.fullmatch(value):
        value = contrast["new"] or contrast["new2"]
        wrong = contrast["old"] or contrast["old2"]
        if _QUANTITY.search(value) is None:
            return swapped(old, wrong, value)
    if not value or len(value.split()) > _MOST_WORDS_OF_A_VALUE:
        return None
    if quantities := list(_QUANTITY.finditer(value)):
        return _with_quantity(old, quantities[0]) if len(quantities) == 1 else None
    for pattern in _CALENDAR:
        if day := re.search(pattern, value, re.IGNORECASE):
            found = re.findall(pattern, old, re.IGNORECASE)
            return swapped(old, found[0], day[0]) if len(found) == 1 else None
    complement = _COMPLEMENT.match(old)
    if complement is None or _QUANTITY.search(complement["value"]):
        return None
    return old[: complement.start("value")] + value + old[complement.end("value") :]


def swapped(text: str, old: str, new: str) -> str | None:
    """None unless the old words stand in the text exactly once."""
    pattern = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)
    changed, count = pattern.subn(lambda _: new, text)
    return changed if count == 1 else None


def _with_quantity(old: str, new: re.Match[str]) -> str | None:
    unit, places = (new["unit"] or "").lower(), list(_QUANTITY.finditer(old))
    if unit:
        # "V", "volt" and "volts" are one unit.
        places = [
            place
            for place in places
            if (theirs := (place["unit"] or "").lower())
            and (theirs.startswith(unit) or unit.startswith(theirs))
        ]
    if len(places) != 1:
        return None
    return old[: places[0].start("number")] + new["number"] + old[places[0].end("number") :]
