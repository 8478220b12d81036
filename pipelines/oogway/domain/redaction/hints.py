"""Secrets after a word that mostly means something else: "pass", "key", "secret", "login"."""

import re
from collections.abc import Iterator

from oogway.domain.redaction import passphrases, sentences, shapes, vocabulary
from oogway.domain.redaction.languages import ENGLISH
from oogway.domain.redaction.secret import Secret
from oogway.domain.redaction.sentences import Tie, Word
from oogway.domain.redaction.shapes import Shape

_CUE = re.compile(
    r"(?<![\w/$.-])(?:pass|key|secret|(?:\w{1,9}-)?(?:auth)?token|master"
    r"|creds|credentials|wi-?fi|clave|apikey"
    r"|(?P<login>log(?:ged|ging)?[ -]?[io]n(?:to|s)?|sign(?:ed)?[ -]?in|unlocks?"
    r"|opens(?= with)|user(?:name)?))"
    r"(?![\w/(-]|\.\w)"
)
_PAIR = re.compile(r"[\w.@+-]{2,60}[:/](?P<value>[^\s/]{6,})")
_PUBLIC = re.compile(r"public|pub\b|fingerprint|gpg|pgp|host key|primary|foreign|cache|address")
_ACCOUNT = re.compile("user|login|wi-?fi|ssid|admin|root|api|account|router")


def find(text: str, lowered: str) -> Iterator[Secret]:
    for cue, end in sentences.reaches(_CUE, lowered):
        yield from _after(text, cue, end)


def _after(text: str, cue: re.Match[str], end: int) -> Iterator[Secret]:
    words = sentences.words_after(text, cue.end(), end, ENGLISH)
    near = cue.string[max(0, cue.start() - 30) : cue.start()]
    is_key = cue[0].endswith(("key", "secret", "token"))
    for place, word in enumerate(words):
        is_tied = word.tie in (Tie.LINKED, Tie.ADJACENT)
        may_be_key = is_key and word.tie is not Tie.APART
        if may_be_key and shapes.is_like_a_key(word.text, 12 if is_tied else 16):
            if not _PUBLIC.search(near + cue.string[cue.start() : word.start]):
                yield Secret(word.start, word.end, "key", is_sure=is_tied)
        elif cue["login"] or cue[0].startswith("cred"):
            yield from _of_login(cue[0], words[:place], word, words[place:])
        elif is_tied and sentences.is_head(words) and _is_told(cue[0], near, word):
            is_sure = bool(_ACCOUNT.search(near)) and shapes.is_like_a_password(word.text)
            yield Secret(word.start, word.end, "key" if is_key else "password", is_sure)
        elif cue[0].startswith("wi") and place and words[place - 1].text == "/":
            yield from _of_login(cue[0], words[:place], word, words[place:])


def _is_told(cue: str, near: str, word: Word) -> bool:
    # "The wifi is X" gives its name.
    if len(word.text) < shapes.LONG_COINED or cue.startswith("wi") or _PUBLIC.search(near):
        return False
    if shapes.is_like_a_password(word.text):
        return not re.fullmatch(r"[a-z]+(?:[_-][a-z]+)*[_-][a-z]*\d+|\d.*", word.text)
    is_coined = word.tie is Tie.LINKED and shapes.of(word.text, word.language) is Shape.COINED
    return is_coined and (bool(_ACCOUNT.search(near)) or (vocabulary.pieces(word.text) or 0) > 2)


def _of_login(cue: str, earlier: list[Word], word: Word, rest: list[Word]) -> Iterator[Secret]:
    """The second of a pair: "admin / X", "admin:X", "as martin with X"."""
    if (pair := _PAIR.fullmatch(word.text)) and word.tie not in (Tie.LOOSE, Tie.APART):
        if shapes.is_literal(word.text) and shapes.of(pair["value"]) in (Shape.MIXED, Shape.COINED):
            yield Secret(word.start + pair.start("value"), word.end, "password", is_sure=False)
        return
    if not earlier or any(one.stop.strip(",:") for one in earlier):
        return
    joint, shape = earlier[-1].lower, shapes.of(word.text)
    name = earlier[-2] if len(earlier) > 1 else None
    has_name = name and (
        name.tie is Tie.LINKED or "@" in name.text or name.previous in ("as", "with")
    )
    if joint == "/" or (joint in ("with", "and", "using") and has_name):
        is_long = shape is Shape.COINED and len(word.text) >= shapes.LONG_COINED
        if shapes.is_like_a_password(word.text) or (is_long and joint != "and"):
            yield Secret(word.start, word.end, "password", is_sure=False)
    elif joint in ("with", "using"):
        last = passphrases.last_word(False, rest) if cue.startswith(("unlock", "open")) else None
        if last or shapes.stands_out(word.text):
            yield Secret(word.start, (last or word).end, "password", is_sure=False)
