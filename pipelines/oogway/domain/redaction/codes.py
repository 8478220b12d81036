"""PINs, and the codes of devices and cards: short numbers that only their sentence gives away.

The combination of a gate or a padlock is left alone: it is told in order to be remembered.
"""

import re
from collections.abc import Iterator

from oogway.domain.redaction import sentences, vocabulary
from oogway.domain.redaction.languages import ENGLISH
from oogway.domain.redaction.secret import Secret
from oogway.domain.redaction.sentences import ARTICLES, Tie, Word

_DEVICE = r"alarme?|alarma|disarm|voicemail|i?phone|ipad|tablet|sim|2fa|otp|verification|parental"
_DEVICES = re.compile(rf"\b(?:{_DEVICE})\b")
_CUE = re.compile(
    r"""(?<![\w/$.])(?:(?P<pin>pin(?:[ -]?(?:code|number|no))?s?|puk|passcode|пин(?:-код)?
        |geheimzahl|pincode)
      | (?P<card>cv[vc]2?|(?:digits|numbers)\ on\ the\ back|security\ (?:code|number))
      | (?P<code>code|clave|código|codigo|codice|unlocks?\ with)
    )(?![\w/(-])""",
    re.VERBOSE,
)
_DIGIT = "(?:zero|oh|nought|one|two|three|four|five|six|seven|eight|nine|double)"
_CODE = re.compile(
    rf"""(?:\d\d?(?:[ ,-]\ ?\d\d?){{2,7}} | \d{{3,4}}[ -]\d{{3,4}} | [*\#]?\d{{3,10}}[*\#]?
    | (?=(?:[A-Z]*\d){{3}})[A-Z\d]{{4,8}} | (?i:{_DIGIT}(?:[ ,-]\ ?{_DIGIT}){{3,7}}))
    (?![\w%°/-]|[.,:]\d)""",
    re.VERBOSE,
)
_ANY_CODE = re.compile(rf"\d(?:[ ,a-z-]{{0,2}}\d){{2}}|{_DIGIT}[ ,-]+{_DIGIT}")
_TOLD_FIRST = re.compile(
    rf"(\d(?<![\w.].)\d{{3,7}}) is (?:my|the|our) (?:(?:\w+ )?pin|(?:{_DEVICE}) code)\b"
)
_UNIT = re.compile(
    r"""\ ?(?:[mck]m|m|in(?:ch(?:es)?)?(?!\ \w)|ft|feet|k?g|lbs?|[km]?[vaw]|volts?|ohms?|[km]?hz|rpm
    |psi|quid|pounds?|euros?|dollars?|bucks|years?|miles|yards|met(?:er|re)s?|hours|hrs|steel
    |lines|times|degrees|microns?|grams?)\b""",
    re.VERBOSE | re.IGNORECASE,
)


def find(text: str, lowered: str) -> Iterator[Secret]:
    for match in _TOLD_FIRST.finditer(lowered):
        yield Secret(*match.span(1), "PIN", is_sure=False)
    for cue, reach in sentences.reaches(_CUE, lowered):
        # The next cue may belong to this one: "the PIN or security code is X".
        end = min(reach + 20, cue.end() + 120)
        if _ANY_CODE.search(lowered, cue.end(), end):
            yield from _after(text, cue, sentences.words_after(text, cue.end(), end, ENGLISH))


def _after(text: str, cue: re.Match[str], words: list[Word]) -> Iterator[Secret]:
    before = sentences.words_before(text, cue.start(), 10)
    if not sentences.is_head(words) and vocabulary.rank(words[0].text) is not None:
        return
    for word in words:
        # Dictated without its verb: "pin for the card X".
        is_near = cue["pin"] and word.tie is Tie.LOOSE and word is words[-1] and len(words) < 6
        is_tied = word.tie in (Tie.LINKED, Tie.ADJACENT)
        code = _CODE.match(text, word.start) if is_tied or is_near else None
        if code and not _UNIT.match(text, code.end()):
            around = " ".join([*before, cue.string[cue.end() : word.start]])
            if _fits(cue, before, around, word, code):
                is_named = bool(cue["pin"]) and (cue[0] != "pin" or _is_a_pin(text, cue, around))
                is_sure = is_named or (bool(cue["code"]) and word.tie is Tie.LINKED)
                yield Secret(*code.span(), "PIN", is_sure)


def _fits(
    cue: re.Match[str], before: list[str], around: str, word: Word, code: re.Match[str]
) -> bool:
    is_short = code[0].isdigit() and len(code[0]) == 3
    if cue["card"]:
        return code[0].isdigit() and (len(code[0]) <= 4 or "security" in cue[0])
    if cue["pin"]:
        following = re.compile(r" ([a-z]+)").match(cue.string, code.end())
        is_last = not following or vocabulary.is_among(1000, following[1])
        # A circuit has "pins 12 13 14" and "pin GPIO17".
        is_plain = not re.search(r"[A-Z,]|\d\d \d\d? ", code[0])
        is_last = is_last and (word.tie is not Tie.LOOSE or not cue[0].isascii())
        return not is_short and is_plain and (is_last or _is_a_pin(code.string, cue, around))
    # Only a device's code: neither "the error code" nor "the alarm shows code".
    nearest = before[-1] if before else "the"
    is_bare = nearest in ARTICLES or nearest in ("new", "le", "la", "el", "il", "der")
    return not is_short and bool(
        _DEVICES.fullmatch(nearest) or (is_bare and _DEVICES.search(around))
    )


def _is_a_pin(text: str, cue: re.Match[str], around: str) -> bool:
    """And not one of steel."""
    is_owned = re.search(r"\b(?:my|her|his|card|bank|debit|credit)\b", around)
    return text[cue.start() : cue.start() + 3] == "PIN" or bool(is_owned or _DEVICES.search(around))
