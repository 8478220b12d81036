"""Redaction: running every search over a text, and putting a label in place of each secret.

A secret that was found once in a chat is also redacted wherever the chat repeats it.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from oogway.language.secrets import formats, prose, values
from oogway.language.secrets.values import LABEL, Secret

# Secrets that were found earlier in a chat, each with its kind.
Known = dict[str, str]

_MOST_KNOWN = 100
# A longer one is a key, which its own form gives away wherever it is repeated.
_SHORTEST_KNOWN, _LONGEST_KNOWN = 4, 4000
# A chat brings all its messages again in every turn. Those this long are searched only once.
_WORTH_KEEPING = 200

# What one label may stand for, whichever rules put it there: a word, a row of digits, a private
# key, or whatever is in quotes.
_HIDDEN = re.compile(
    rf"""{LABEL.pattern} | \S+ | \d[\d -]+ | -----BEGIN(?s:.)+?(?:-----|[\w+/=]{{16}})
    | (?<=["'`“‘>])[^\n"`”<]{{1,200}}""",
    re.VERBOSE,
)
# Or, after "my password is", a few words that are no clause.
_LINK = re.compile(r"(?i)(?:\b(?:ist?|was|be|now|still|just|to|\w+ly)|['’]s|:) +\Z")
_PHRASE = re.compile(
    r"(?:(?!(?:and|but|or|the|an?|is|it|i|my|to|in|on|of|for|so|not)\b)[a-z]+\b ?){2,8}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Redacted:
    """A text with labels in place of its secrets, and the kinds of secret that it had."""

    text: str
    kinds: tuple[str, ...]


def redact(text: str, known: Known | None = None) -> Redacted:
    """Replace each secret by a label. `known` are those from elsewhere in the chat."""
    found = list(_secrets_of(text))
    own = secrets_in([text]) if found else {}
    found += _repeated(text, own | (known or {}))
    pieces, kinds, position = [], [], 0
    for start, end, kind, _ in sorted(found, key=lambda secret: secret.start):
        if start >= position:
            pieces += [text[position:start], f"[redacted {kind}]"]
            kinds.append(kind)
        position = max(position, end)
    return Redacted("".join([*pieces, text[position:]]), tuple(dict.fromkeys(kinds)))


def secrets_in(texts: Iterable[str]) -> Known:
    """The sure secrets of a chat, so that they can be recognised without the words around them."""
    said = list(texts)
    # Each with the text that first told it.
    found: dict[str, tuple[Secret, int]] = {}
    for place, text in enumerate(said):
        for secret in _secrets_of(text):
            if secret.is_sure and _SHORTEST_KNOWN <= secret.end - secret.start <= _LONGEST_KNOWN:
                found.setdefault(text[secret.start : secret.end], (secret, place))
    return {
        value: secret.kind
        for value, (secret, place) in list(found.items())[-_MOST_KNOWN:]
        if not (value.isalpha() and _is_also_a_name(value, said[: place + 1]))
    }


def is_redaction_of(stored: str, text: str) -> bool:
    """Whether the two are the same text, but for what `stored` has labels for.

    Give `text` as it came: `stored` may be from a time when other secrets were recognised.
    """
    if stored == text or not LABEL.search(stored):
        return stored == text
    return _fits(stored, text) or _fits(stored, redact(text).text)


def _secrets_of(text: str) -> tuple[Secret, ...]:
    if len(text) < _WORTH_KEEPING:
        return _search(text)
    kept = _findings(hashlib.blake2b(text.encode(errors="surrogatepass")).digest())
    if not kept:
        kept.append(_search(text))
    return kept[0]


@lru_cache(maxsize=8192)
def _findings(_digest: bytes) -> list[tuple[Secret, ...]]:
    """The cache entry for a text, empty until it is searched. It holds offsets, never words."""
    return []


def _search(text: str) -> tuple[Secret, ...]:
    # The words of a label are no cue.
    text = LABEL.sub(lambda label: "…" * len(label[0]), text)
    # The one letter whose lower case is longer would shift every place after it.
    lowered = text.replace("İ", "i").lower()
    readers = (
        formats.in_commands,
        formats.in_settings,
        prose.pins,
        prose.passwords,
        prose.after_weak_cues,
        prose.near_logins,
    )
    in_words = (secret for find in readers for secret in find(text, lowered))
    return (*formats.keys_and_cards(text), *formats.recovery_secrets(lowered), *in_words)


def _repeated(text: str, known: Known) -> Iterator[Secret]:
    for value, kind in known.items():
        if values.is_ordinary(value):
            yield from (
                Secret(*match.span(match.lastindex or 0), kind) for match in _mentions(value, text)
            )
        elif value in text:
            # With the value first, the search leaps to it.
            alone = rf"{re.escape(value)}(?<!\w(?s:.){{{len(value)}}})(?!\w)"
            yield from (Secret(*match.span(), kind) for match in re.finditer(alone, text, re.ASCII))


def _mentions(word: str, text: str) -> Iterator[re.Match[str]]:
    """Where an ordinary word is spoken of and not used: in quotes, or in "Marmalade is weak"."""
    if word in text or word.capitalize() in text:
        yield from re.finditer(
            rf"""(?<=["'“‘`*(])({word})(?=[.,]?["'”’`*)])
            | (?:^|(?<=[.!?]\ ))({word})(?=\ (?:is|isn['’]?t|was|would)\ )""",
            text,
            re.VERBOSE | re.IGNORECASE | re.MULTILINE,
        )


def _is_also_a_name(value: str, texts: list[str]) -> bool:
    """Whether the chat also uses the value openly, as in POSTGRES_PASSWORD=postgres."""
    name = re.compile(
        rf"(?:(?:user|name|db|database|image|host|login)\W{{1,4}}|//){value}\b|\b{value}[_:/]\w",
        re.IGNORECASE,
    )
    *earlier, own = texts
    return bool(name.search(own)) or any(
        value in text and not _hides(text, value) for text in earlier
    )


def _hides(text: str, value: str) -> bool:
    return any(value == text[secret.start : secret.end] for secret in _secrets_of(text))


def _fits(stored: str, text: str) -> bool:
    first, *rest = LABEL.split(stored)
    if not text.startswith(first):
        return False
    at = len(first)
    for piece in rest[:-1]:
        label = LABEL.match(text, at)
        is_label = label and text.startswith(piece, label.end())
        end = label.end() if label and is_label else text.find(piece, at + 1)
        if not _may_be_hidden(text, at, max(end, at)):
            return False
        at = end + len(piece)
    end = max(at, len(text) - len(rest[-1]))
    return text.endswith(rest[-1]) and _may_be_hidden(text, at, end)


def _may_be_hidden(text: str, start: int, end: int) -> bool:
    if _HIDDEN.fullmatch(text, start, end):
        return True
    # After a made-up word, more words are an edit.
    phrase = _LINK.search(text, max(0, start - 20), start) and _PHRASE.fullmatch(text, start, end)
    return phrase is not None and values.is_ordinary(phrase[0].split()[0])
