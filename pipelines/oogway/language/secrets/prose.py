"""Secrets that are told in a sentence: passwords, passphrases, keys and PINs.

Each search starts from a cue, such as "password". The weaker the cue, or its tie to a value, the
less like an ordinary word the value must be.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import takewhile

from oogway.language.secrets import cues, values
from oogway.language.secrets.cues import ARTICLES, JOINTS, PREPOSITIONS, CueWord, Tie
from oogway.language.secrets.values import ANY_PASSWORD, ENGLISH, Secret, Shape
from oogway.language.sentences import first_sentence, open_sentence
from oogway.language.terms import UNSPACED

# Passwords


_PASSWORD_CUE = re.compile(
    rf"(?<![\w/$.=])(?P<name>{ANY_PASSWORD})(?P<plural>s)?(?![\w/()\]}}@-]|\.\w)"
)
_UNSPACED = re.compile(
    rf"""(?:密[码碼]|口令|パスワード|暗証番号|비밀번호|비번|รหัสผ่าน)[{UNSPACED}\ ]{{0,10}}?
    (?P<link>[是为為はの:：=는은]|改成)?\ ?["“「]?
    (?P<value>[!#-~]{{4,100}}+)(?<![.,])(?!\ ?[位个個年文桁자])""",
    re.VERBOSE,
)
_LINK_AND_ARTICLE = re.compile(
    r" (?:is|was|as|for|ist|es|est|that'?s)(?: now| still)?"
    r" (?:my|the|our|his|her|its|their|mein|mi|mon) "
)
# "X is my password", up to the cue. Not "X is where my password lives".
_PASSWORD_FIRST = re.compile(
    rf"""(?<!\S)["'“`]?(?P<value>[^\s"'“”`,]{{6,100}}+)["'”`]?,?{_LINK_AND_ARTICLE.pattern}"""
    r"(?:[\w'’-]{1,20} ){0,3}\Z",
    re.IGNORECASE,
)
_HAS_USER = re.compile(r"\b(?:user(?:name)?|login|account|ssid|admin|root) \S|\bas \S+ with$")
_INDEFINITE = frozenset(["a", "an", "any", "every", "each", "no", "whose", "which", "what"])

# "Four random words" describes a passphrase, and is none.
_COUNTED = re.compile("(?:character|char|letter|digit|number|word|symbol|name|birthday|date)s?")
# So many words are too common to be part of a passphrase, unless it was called a phrase.
_COMMONEST = 120


class _Verdict(Enum):
    """Whether a word is a password. A doubtful one is redacted only where it stands."""

    NO = auto()
    DOUBTFUL = auto()
    SURE = auto()


def passwords(text: str, lowered: str) -> Iterator[Secret]:
    """Passwords in a sentence that calls them so."""
    for cue, end in cues.with_reach(_PASSWORD_CUE, lowered):
        yield from _password_after(text, cue, end)
        yield from _password_before(text, cue)
    for match in _UNSPACED.finditer(text) if not text.isascii() else ():
        shape = values.shape_of(match["value"])
        if shape in (Shape.MIXED, Shape.NUMBER) or (match["link"] and shape is Shape.COINED):
            yield Secret(*match.span("value"), "password")


def _password_after(text: str, cue: re.Match[str], end: int) -> Iterator[Secret]:
    language = values.language_of_name(cue.string, *cue.span("name"))
    words = cues.words_after(text, cue.end(), end, language)
    before = cues.words_before(text, cue.start(), 4)
    is_head, is_phrase = cues.is_head(words), "phrase" in cue[0]
    is_general = cue["plural"] or (language is ENGLISH and _is_general(before))
    is_particular = is_head and not is_general
    for place, word in enumerate(words):
        following = words[place + 1] if place + 1 < len(words) else None
        is_told = word.tie is Tie.LINKED and is_particular
        is_shown = word.tie is Tie.ADJACENT and is_phrase and 3 < len(words) < 9
        last = (is_told or is_shown) and _end_of_passphrase(is_told and is_phrase, words[place:])
        if last:
            verdict = _Verdict.SURE if is_told else _Verdict.DOUBTFUL
        elif word.tie is Tie.LINKED and is_head:
            verdict = _verdict_if_linked(word, following, is_particular)
        elif word.tie is Tie.ADJACENT:
            verdict = _verdict_if_adjacent(word, following, before)
        else:
            verdict = _doubtful_if(place and _is_near(words[place - 1], word, following))
        if verdict is not _Verdict.NO:
            # "pwd" is also a command.
            is_sure = verdict is _Verdict.SURE and cue[0] != "pwd"
            yield Secret(word.start, (last or word).end, "password", is_sure)


def _password_before(text: str, cue: re.Match[str]) -> Iterator[Secret]:
    start = max(0, cue.start() - 100)
    has_link = _LINK_AND_ARTICLE.search(cue.string, max(0, cue.start() - 60), cue.start())
    match = has_link and _PASSWORD_FIRST.search(text, start, cue.start())
    if not match:
        return
    if not cues.is_head(cues.words_after(text, cue.end(), cue.end() + 20, ENGLISH)):
        return
    value = match["value"]
    shape = values.shape_of(value)
    is_mixed = shape is Shape.MIXED and value[0].isalpha() and bool(re.search(r"[a-z]{3}", value))
    if is_mixed or (shape is Shape.COINED and value.islower() and len(value) > values.LONG_COINED):
        yield Secret(*match.span("value"), "password", is_sure=values.is_like_a_password(value))


def _end_of_passphrase(is_expected: bool, words: list[CueWord]) -> CueWord | None:
    """The last word of the passphrase that the words begin with, if they begin with one."""
    run: list[CueWord] = []
    for word in takewhile(lambda word: word.text.isalnum() and not word.is_quoted, words):
        is_joint = word.lower in PREPOSITIONS or word.lower in JOINTS or word.lower == "i"
        is_grammar = not is_expected and values.is_among(_COMMONEST, word.text)
        if is_joint or is_grammar or (run and word.previous != run[-1].lower):
            break
        run.append(word)
        if word.stop:
            break
    while run and values.is_grammar(run[-1].text):
        run.pop()
    if len(run) < 3 or run[0].language is not ENGLISH:
        return None
    said = [word.lower for word in run]
    if re.search("(?:[^e]ed|ing|ly)$|^(?:not|never|too)$", said[0]):
        return None
    if any(map(_COUNTED.fullmatch, said)) or values.shape_of(said[0]) in (
        Shape.MIXED,
        Shape.COINED,
    ):
        return None
    nouns = [word for word in said if values.shape_of(word) is Shape.WORD]
    is_bare = not any(map(values.is_grammar, said))
    return run[-1] if len(nouns) >= (1 if is_expected and is_bare else 2) else None


def _is_general(before: list[str]) -> bool:
    """Whether the cue names no particular password, as in "a strong password is X"."""
    for place in reversed(range(len(before))):
        if before[place] in ARTICLES or before[place] in _INDEFINITE:
            is_object = place > 0 and before[place - 1] in ("with", "about", "of", "to", "than")
            return before[place] in _INDEFINITE or is_object
    return False


def _ends_clause(word: CueWord, following: CueWord | None) -> bool:
    if word.stop or word.text.endswith("!") or not following:
        return True
    return following.lower != "of" and values.is_grammar(following.text, word.language)


def _verdict_if_linked(word: CueWord, following: CueWord | None, is_particular: bool) -> _Verdict:
    if word.is_quoted:
        is_adjective = word.text.isalpha() and values.describes(word.text)
        is_remark = is_adjective or re.match("(?i)(?:too|not|in) ", word.text)
        return _sure_if(len(word.text) > 2 and values.is_literal(word.text) and not is_remark)
    shape, is_last = values.shape_of(word.text, word.language), _ends_clause(word, following)
    if shape in (Shape.MIXED, Shape.NUMBER):
        return _sure_if(shape is Shape.MIXED or len(word.text) > 5 or is_last)
    # "Change the password to match" and "Password: Use a long one" go on with a verb.
    is_verb = word.previous == "to" and values.is_verb(word.lower)
    is_heading = word.previous == ":" and following and not word.stop
    if shape is Shape.COINED and is_particular and not (is_heading and word.text.istitle()):
        is_sure = is_last or values.pieces(word.text, word.language)
        return _Verdict.SURE if is_sure else _Verdict.DOUBTFUL
    if not (is_particular and is_last):
        return _Verdict.NO
    if shape is Shape.WORD and not (is_verb or is_heading):
        return _Verdict.SURE if word.language is ENGLISH else _Verdict.DOUBTFUL
    # A capital makes a name of an adjective: "my password is Fluffy".
    return _doubtful_if(word.previous == "is" and re.fullmatch("[A-Z][a-z]{2,}[^l]y", word.text))


def _verdict_if_adjacent(word: CueWord, following: CueWord | None, before: list[str]) -> _Verdict:
    shape, is_last = values.shape_of(word.text, word.language), _ends_clause(word, following)
    if word.is_quoted:
        is_value = shape is not Shape.OTHER or word.text.count(" ") >= 2
        return _doubtful_if(is_value and values.is_literal(word.text))
    if shape is Shape.MIXED or (shape is Shape.NUMBER and is_last):
        return _Verdict.SURE if values.is_like_a_password(word.text) else _Verdict.DOUBTFUL
    # "User admin password marmalade."
    has_user = _HAS_USER.search(" ".join(before))
    if shape is not Shape.COINED:
        return _doubtful_if(shape is Shape.WORD and has_user and not following)
    if word.language is not ENGLISH:
        # Among words of another script, it stands out.
        return _doubtful_if(word.language.code == "ru" if word.text.isascii() else has_user)
    # Not "password autofill" or "password look-up".
    is_long = len(word.text) >= values.LONG_COINED and not re.search("^auto|[-/]", word.lower)
    return _doubtful_if(has_user or (is_long and is_last) or (values.pieces(word.text) or 0) > 2)


def _sure_if(holds: object) -> _Verdict:
    return _Verdict.SURE if holds else _Verdict.NO


def _doubtful_if(holds: object) -> _Verdict:
    return _Verdict.DOUBTFUL if holds else _Verdict.NO


def _is_near(earlier: CueWord, word: CueWord, following: CueWord | None) -> bool:
    if word.tie is Tie.GOVERNED:
        # "I changed the password from X to Y", "they sent a password of X".
        is_old = word.previous == "from" and following and following.tie is Tie.LINKED
        is_given = word.previous in ("of", "like") and values.stands_out(word.text)
        return is_given or (bool(is_old) and values.shape_of(word.text) is Shape.MIXED)
    # Dictated without its verb: "password for plex X".
    is_last = earlier.tie is Tie.GOVERNED and _ends_clause(word, following) and len(word.text) > 10
    is_made_up = values.stands_out(word.text) or (is_last and values.is_like_a_password(word.text))
    return word.tie is not Tie.APART and is_made_up


# Weak cues


_WEAK_CUE = re.compile(
    r"(?<![\w/$.-])(?:pass|key|secret|(?:\w{1,9}-)?(?:auth)?token|master"
    r"|creds|credentials|wi-?fi|clave|apikey"
    r"|(?P<login>log(?:ged|ging)?[ -]?[io]n(?:to|s)?|sign(?:ed)?[ -]?in|unlocks?"
    r"|opens(?= with)|user(?:name)?))"
    r"(?![\w/(-]|\.\w)"
)
_PAIR = re.compile(r"[\w.@+-]{2,60}[:/](?P<value>[^\s/]{6,})")
_PUBLIC = re.compile(r"public|pub\b|fingerprint|gpg|pgp|host key|primary|foreign|cache|address")
_ACCOUNT = re.compile("user|login|wi-?fi|ssid|admin|root|api|account|router")


def after_weak_cues(text: str, lowered: str) -> Iterator[Secret]:
    """Secrets after a word that mostly means something else: "pass", "key", "secret", "login"."""
    for cue, end in cues.with_reach(_WEAK_CUE, lowered):
        yield from _after_weak_cue(text, cue, end)


def _after_weak_cue(text: str, cue: re.Match[str], end: int) -> Iterator[Secret]:
    words = cues.words_after(text, cue.end(), end, ENGLISH)
    near = cue.string[max(0, cue.start() - 30) : cue.start()]
    is_key = cue[0].endswith(("key", "secret", "token"))
    for place, word in enumerate(words):
        is_tied = word.tie in (Tie.LINKED, Tie.ADJACENT)
        may_be_key = is_key and word.tie is not Tie.APART
        if may_be_key and values.is_like_a_key(word.text, 12 if is_tied else 16):
            if not _PUBLIC.search(near + cue.string[cue.start() : word.start]):
                yield Secret(word.start, word.end, "key", is_sure=is_tied)
        elif cue["login"] or cue[0].startswith("cred"):
            yield from _of_login(cue[0], words[:place], word, words[place:])
        elif is_tied and cues.is_head(words) and _is_value_of_weak_cue(cue[0], near, word):
            is_sure = bool(_ACCOUNT.search(near)) and values.is_like_a_password(word.text)
            yield Secret(word.start, word.end, "key" if is_key else "password", is_sure)
        elif cue[0].startswith("wi") and place and words[place - 1].text == "/":
            yield from _of_login(cue[0], words[:place], word, words[place:])


def _is_value_of_weak_cue(cue: str, near: str, word: CueWord) -> bool:
    # "The wifi is X" gives its name.
    if len(word.text) < values.LONG_COINED or cue.startswith("wi") or _PUBLIC.search(near):
        return False
    if values.is_like_a_password(word.text):
        return not re.fullmatch(r"[a-z]+(?:[_-][a-z]+)*[_-][a-z]*\d+|\d.*", word.text)
    is_coined = word.tie is Tie.LINKED and values.shape_of(word.text, word.language) is Shape.COINED
    return is_coined and (bool(_ACCOUNT.search(near)) or (values.pieces(word.text) or 0) > 2)


def _of_login(
    cue: str, earlier: list[CueWord], word: CueWord, rest: list[CueWord]
) -> Iterator[Secret]:
    """The password that follows a user name: "admin / X", "admin:X", "as martin with X"."""
    if (pair := _PAIR.fullmatch(word.text)) and word.tie not in (Tie.LOOSE, Tie.APART):
        if values.is_literal(word.text) and values.shape_of(pair["value"]) in (
            Shape.MIXED,
            Shape.COINED,
        ):
            yield Secret(word.start + pair.start("value"), word.end, "password", is_sure=False)
        return
    if not earlier or any(one.stop.strip(",:") for one in earlier):
        return
    joint, shape = earlier[-1].lower, values.shape_of(word.text)
    name = earlier[-2] if len(earlier) > 1 else None
    has_name = name and (
        name.tie is Tie.LINKED or "@" in name.text or name.previous in ("as", "with")
    )
    if joint == "/" or (joint in ("with", "and", "using") and has_name):
        is_long = shape is Shape.COINED and len(word.text) >= values.LONG_COINED
        if values.is_like_a_password(word.text) or (is_long and joint != "and"):
            yield Secret(word.start, word.end, "password", is_sure=False)
    elif joint in ("with", "using"):
        last = _end_of_passphrase(False, rest) if cue.startswith(("unlock", "open")) else None
        if last or values.stands_out(word.text):
            yield Secret(word.start, (last or word).end, "password", is_sure=False)


# Values with no tie to a cue


# A word with a digit or a symbol in it, by itself or after a user's name.
_CANDIDATE = re.compile(
    r"""(?<!\S)["'“‘(*]{0,2}+(?:[a-z]{2,20}[/:])?+(?=[^\s\d!#$%&*]{0,60}+[\d!#$%&*])
    (?P<value>[^\s"'“”‘’`]{7,100}(?<![.,;:?)*]))["'”’.,;:?)*]{0,3}(?!\S)""",
    re.VERBOSE,
)
_ACCESS = re.compile(
    rf"\b(?:{values.ANY_PASSWORD}|creds|credentials|logins?|unlock\w*|wi-?fi"
    r"|(?:log|sign|ssh|get|let)\w{0,4}(?: (?:you|me|us))? ?(?:in|into))\b"
)
_AS_KEY = re.compile(r""" (?:is|as) (?:my|the|our) (?:\w+ ){0,2}(?:key|token|secret)\b""")
_REACH = 100
# What comes after these is a name, or what the password is for.
_NAMING = re.compile(
    r"""\b(?:an?|the|my|our|his|her|for|on|in|into|to|of|from|at|as|by|called|named|join|version
    |(?:user|\w*name|ssid|host|wi-?fi|network|id|email|model|group|account|server)
     (?:\ is|:)?)\W+\Z""",
    re.VERBOSE,
)
# The names of most products are shorter: "ubuntu2404", "yubikey5".
_SHORTEST_STEM = 8


def near_logins(text: str, lowered: str) -> Iterator[Secret]:
    """Plainly made-up values anywhere in a sentence about logging in. None of them is sure."""
    for match in _CANDIDATE.finditer(text):
        start, end = match.span("value")
        if _AS_KEY.match(lowered, match.end()) and values.is_like_a_key(match["value"]):
            yield Secret(start, end, "key", is_sure=False)
        elif values.is_like_a_password(match["value"]):
            before = open_sentence(lowered[max(0, start - _REACH) : match.start()])
            after = first_sentence(lowered[end : end + _REACH])
            if _ACCESS.search(f"{before} {after}") and _is_made_up(match["value"], before):
                yield Secret(start, end, "password", is_sure=False)


def _is_made_up(value: str, before: str) -> bool:
    if re.search(r"[!#$%&*]", value) and re.search(r"\d", value):
        return True
    # A login is as often the user's name.
    if _NAMING.search(before[-30:]) or re.search(r"\b(?:login|logon)(?: is|:)? \Z", before[-30:]):
        return False
    stem = re.match(r"[^\W\d_]*", value)
    if not stem or re.search(r"-|\w@\w|\d[gG]\Z", value):
        return False
    is_coined = len(stem[0]) >= _SHORTEST_STEM and values.rank(stem[0]) is None
    return is_coined or bool(re.search(r"\d[a-z]{3}|[a-z]_\d\d|[a-z]{3}[A-Z][a-z]{2,}\d\d", value))


# PINs


_DEVICE = r"alarme?|alarma|disarm|voicemail|i?phone|ipad|tablet|sim|2fa|otp|verification|parental"
_DEVICES = re.compile(rf"\b(?:{_DEVICE})\b")
_PIN_CUE = re.compile(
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
_PIN_FIRST = re.compile(
    rf"(\d(?<![\w.].)\d{{3,7}}) is (?:my|the|our) (?:(?:\w+ )?pin|(?:{_DEVICE}) code)\b"
)
_UNIT = re.compile(
    r"""\ ?(?:[mck]m|m|in(?:ch(?:es)?)?(?!\ \w)|ft|feet|k?g|lbs?|[km]?[vaw]|volts?|ohms?|[km]?hz|rpm
    |psi|quid|pounds?|euros?|dollars?|bucks|years?|miles|yards|met(?:er|re)s?|hours|hrs|steel
    |lines|times|degrees|microns?|grams?)\b""",
    re.VERBOSE | re.IGNORECASE,
)


def pins(text: str, lowered: str) -> Iterator[Secret]:
    """PINs, and the codes of devices and cards.

    The combination of a gate or a padlock is left alone: it is told in order to be remembered.
    """
    for match in _PIN_FIRST.finditer(lowered):
        yield Secret(*match.span(1), "PIN", is_sure=False)
    for cue, reach in cues.with_reach(_PIN_CUE, lowered):
        # The next cue may belong to this one: "the PIN or security code is X".
        end = min(reach + 20, cue.end() + 120)
        if _ANY_CODE.search(lowered, cue.end(), end):
            yield from _pin_after(text, cue, cues.words_after(text, cue.end(), end, ENGLISH))


def _pin_after(text: str, cue: re.Match[str], words: list[CueWord]) -> Iterator[Secret]:
    before = cues.words_before(text, cue.start(), 10)
    if not cues.is_head(words) and values.rank(words[0].text) is not None:
        return
    for word in words:
        # Dictated without its verb: "pin for the card X".
        is_near = cue["pin"] and word.tie is Tie.LOOSE and word is words[-1] and len(words) < 6
        is_tied = word.tie in (Tie.LINKED, Tie.ADJACENT)
        code = _CODE.match(text, word.start) if is_tied or is_near else None
        if code and not _UNIT.match(text, code.end()):
            around = " ".join([*before, cue.string[cue.end() : word.start]])
            if _code_fits_cue(cue, before, around, word, code):
                is_named = bool(cue["pin"]) and (cue[0] != "pin" or _is_a_pin(text, cue, around))
                is_sure = is_named or (bool(cue["code"]) and word.tie is Tie.LINKED)
                yield Secret(*code.span(), "PIN", is_sure)


def _code_fits_cue(
    cue: re.Match[str], before: list[str], around: str, word: CueWord, code: re.Match[str]
) -> bool:
    is_short = code[0].isdigit() and len(code[0]) == 3
    if cue["card"]:
        return code[0].isdigit() and (len(code[0]) <= 4 or "security" in cue[0])
    if cue["pin"]:
        following = re.compile(r" ([a-z]+)").match(cue.string, code.end())
        is_last = not following or values.is_among(1000, following[1])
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
    """Whether "pin" means a secret number here, and not a piece of metal."""
    is_owned = re.search(r"\b(?:my|her|his|card|bank|debit|credit)\b", around)
    return text[cue.start() : cue.start() + 3] == "PIN" or bool(is_owned or _DEVICES.search(around))
