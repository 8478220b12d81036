"""Passwords that are told in a sentence which calls them so.

The weaker the tie between a cue and a value, the less like a word the value must be.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto

from oogway.domain.redaction import languages, passphrases, sentences, shapes, vocabulary
from oogway.domain.redaction.languages import ANY_PASSWORD, ENGLISH
from oogway.domain.redaction.secret import Secret
from oogway.domain.redaction.sentences import ARTICLES, Tie, Word
from oogway.domain.redaction.shapes import Shape
from oogway.domain.terms import UNSPACED

_PASSWORD = re.compile(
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
_TOLD_FIRST = re.compile(
    rf"""(?<!\S)["'“`]?(?P<value>[^\s"'“”`,]{{6,100}}+)["'”`]?,?{_LINK_AND_ARTICLE.pattern}"""
    r"(?:[\w'’-]{1,20} ){0,3}\Z",
    re.IGNORECASE,
)
_HAS_USER = re.compile(r"\b(?:user(?:name)?|login|account|ssid|admin|root) \S|\bas \S+ with$")
_INDEFINITE = frozenset(["a", "an", "any", "every", "each", "no", "whose", "which", "what"])


class _Verdict(Enum):
    NO = auto()
    DOUBTFUL = auto()
    SURE = auto()


def find(text: str, lowered: str) -> Iterator[Secret]:
    for cue, end in sentences.reaches(_PASSWORD, lowered):
        yield from _after(text, cue, end)
        yield from _before(text, cue)
    for match in _UNSPACED.finditer(text) if not text.isascii() else ():
        shape = shapes.of(match["value"])
        if shape in (Shape.MIXED, Shape.NUMBER) or (match["link"] and shape is Shape.COINED):
            yield Secret(*match.span("value"), "password")


def _after(text: str, cue: re.Match[str], end: int) -> Iterator[Secret]:
    language = languages.of_name(cue.string, *cue.span("name"))
    words = sentences.words_after(text, cue.end(), end, language)
    before = sentences.words_before(text, cue.start(), 4)
    is_head, is_phrase = sentences.is_head(words), "phrase" in cue[0]
    is_general = cue["plural"] or (language is ENGLISH and _is_general(before))
    is_particular = is_head and not is_general
    for place, word in enumerate(words):
        following = words[place + 1] if place + 1 < len(words) else None
        is_told = word.tie is Tie.LINKED and is_particular
        is_shown = word.tie is Tie.ADJACENT and is_phrase and 3 < len(words) < 9
        last = (is_told or is_shown) and passphrases.last_word(is_told and is_phrase, words[place:])
        if last:
            verdict = _Verdict.SURE if is_told else _Verdict.DOUBTFUL
        elif word.tie is Tie.LINKED and is_head:
            verdict = _linked(word, following, is_particular)
        elif word.tie is Tie.ADJACENT:
            verdict = _adjacent(word, following, before)
        else:
            verdict = _doubtful_if(place and _is_near(words[place - 1], word, following))
        if verdict is not _Verdict.NO:
            # "pwd" is also a command.
            is_sure = verdict is _Verdict.SURE and cue[0] != "pwd"
            yield Secret(word.start, (last or word).end, "password", is_sure)


def _is_general(before: list[str]) -> bool:
    """Neither "a strong password is X" nor "the trouble with my password is X" tells one."""
    for place in reversed(range(len(before))):
        if before[place] in ARTICLES or before[place] in _INDEFINITE:
            is_object = place > 0 and before[place - 1] in ("with", "about", "of", "to", "than")
            return before[place] in _INDEFINITE or is_object
    return False


def _ends_clause(word: Word, following: Word | None) -> bool:
    if word.stop or word.text.endswith("!") or not following:
        return True
    return following.lower != "of" and vocabulary.is_grammar(following.text, word.language)


def _linked(word: Word, following: Word | None, is_particular: bool) -> _Verdict:
    if word.is_quoted:
        is_adjective = word.text.isalpha() and vocabulary.describes(word.text)
        is_remark = is_adjective or re.match("(?i)(?:too|not|in) ", word.text)
        return _sure_if(len(word.text) > 2 and shapes.is_literal(word.text) and not is_remark)
    shape, is_last = shapes.of(word.text, word.language), _ends_clause(word, following)
    if shape in (Shape.MIXED, Shape.NUMBER):
        return _sure_if(shape is Shape.MIXED or len(word.text) > 5 or is_last)
    # "Change the password to match" and "Password: Use a long one" go on with a verb.
    is_verb = word.previous == "to" and vocabulary.is_verb(word.lower)
    is_heading = word.previous == ":" and following and not word.stop
    if shape is Shape.COINED and is_particular and not (is_heading and word.text.istitle()):
        is_sure = is_last or vocabulary.pieces(word.text, word.language)
        return _Verdict.SURE if is_sure else _Verdict.DOUBTFUL
    if not (is_particular and is_last):
        return _Verdict.NO
    if shape is Shape.WORD and not (is_verb or is_heading):
        return _Verdict.SURE if word.language is ENGLISH else _Verdict.DOUBTFUL
    # A capital makes a name of an adjective: "my password is Fluffy".
    return _doubtful_if(word.previous == "is" and re.fullmatch("[A-Z][a-z]{2,}[^l]y", word.text))


def _adjacent(word: Word, following: Word | None, before: list[str]) -> _Verdict:
    shape, is_last = shapes.of(word.text, word.language), _ends_clause(word, following)
    if word.is_quoted:
        is_value = shape is not Shape.OTHER or word.text.count(" ") >= 2
        return _doubtful_if(is_value and shapes.is_literal(word.text))
    if shape is Shape.MIXED or (shape is Shape.NUMBER and is_last):
        return _Verdict.SURE if shapes.is_like_a_password(word.text) else _Verdict.DOUBTFUL
    # "User admin password marmalade."
    has_user = _HAS_USER.search(" ".join(before))
    if shape is not Shape.COINED:
        return _doubtful_if(shape is Shape.WORD and has_user and not following)
    if word.language is not ENGLISH:
        # Among words of another script, it stands out.
        return _doubtful_if(word.language.code == "ru" if word.text.isascii() else has_user)
    # Not "password autofill" or "password look-up".
    is_long = len(word.text) >= shapes.LONG_COINED and not re.search("^auto|[-/]", word.lower)
    return _doubtful_if(
        has_user or (is_long and is_last) or (vocabulary.pieces(word.text) or 0) > 2
    )


def _sure_if(holds: object) -> _Verdict:
    return _Verdict.SURE if holds else _Verdict.NO


def _doubtful_if(holds: object) -> _Verdict:
    return _Verdict.DOUBTFUL if holds else _Verdict.NO


def _is_near(earlier: Word, word: Word, following: Word | None) -> bool:
    if word.tie is Tie.GOVERNED:
        # "I changed the password from X to Y", "they sent a password of X".
        is_old = word.previous == "from" and following and following.tie is Tie.LINKED
        is_given = word.previous in ("of", "like") and shapes.stands_out(word.text)
        return is_given or (bool(is_old) and shapes.of(word.text) is Shape.MIXED)
    # Dictated without its verb: "password for plex X".
    is_last = earlier.tie is Tie.GOVERNED and _ends_clause(word, following) and len(word.text) > 10
    is_made_up = shapes.stands_out(word.text) or (is_last and shapes.is_like_a_password(word.text))
    return word.tie is not Tie.APART and is_made_up


def _before(text: str, cue: re.Match[str]) -> Iterator[Secret]:
    start = max(0, cue.start() - 100)
    has_link = _LINK_AND_ARTICLE.search(cue.string, max(0, cue.start() - 60), cue.start())
    match = has_link and _TOLD_FIRST.search(text, start, cue.start())
    if not match:
        return
    if not sentences.is_head(sentences.words_after(text, cue.end(), cue.end() + 20, ENGLISH)):
        return
    value = match["value"]
    shape = shapes.of(value)
    is_mixed = shape is Shape.MIXED and value[0].isalpha() and bool(re.search(r"[a-z]{3}", value))
    if is_mixed or (shape is Shape.COINED and value.islower() and len(value) > shapes.LONG_COINED):
        yield Secret(*match.span("value"), "password", is_sure=shapes.is_like_a_password(value))
