"""The search for secrets in one text, and for those of a chat where they are repeated."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from oogway.domain.redaction import (
    codes,
    commands,
    formats,
    hints,
    passwords,
    recovery,
    settings,
    shapes,
    strays,
)
from oogway.domain.redaction.secret import LABEL, Secret

# Secrets that were found earlier in a chat, each with its kind.
Known = dict[str, str]

_MOST_KNOWN = 100
# A longer one is a key, which its own form gives away wherever it is repeated.
_SHORTEST_KNOWN, _LONGEST_KNOWN = 4, 4000
# A chat brings all its messages again in every turn. Those this long are searched only once.
_WORTH_KEEPING = 200


def secrets_of(text: str) -> tuple[Secret, ...]:
    if len(text) < _WORTH_KEEPING:
        return _search(text)
    kept = _findings(hashlib.blake2b(text.encode(errors="surrogatepass")).digest())
    if not kept:
        kept.append(_search(text))
    return kept[0]


def secrets_in(texts: Iterable[str]) -> Known:
    """The sure ones, so that they can be recognised without the words around them."""
    said = list(texts)
    # Each with the text that first told it.
    found: dict[str, tuple[Secret, int]] = {}
    for place, text in enumerate(said):
        for secret in secrets_of(text):
            if secret.is_sure and _SHORTEST_KNOWN <= secret.end - secret.start <= _LONGEST_KNOWN:
                found.setdefault(text[secret.start : secret.end], (secret, place))
    return {
        value: secret.kind
        for value, (secret, place) in list(found.items())[-_MOST_KNOWN:]
        if not (value.isalpha() and _is_also_a_name(value, said[: place + 1]))
    }


def repeated(text: str, known: Known) -> Iterator[Secret]:
    for value, kind in known.items():
        if shapes.is_ordinary(value):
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
    """As in POSTGRES_PASSWORD=postgres: the last text, or the chat before it, uses it too."""
    name = re.compile(
        rf"(?:(?:user|name|db|database|image|host|login)\W{{1,4}}|//){value}\b|\b{value}[_:/]\w",
        re.IGNORECASE,
    )
    *earlier, own = texts
    return bool(name.search(own)) or any(
        value in text and not _hides(text, value) for text in earlier
    )


def _hides(text: str, value: str) -> bool:
    return any(value == text[secret.start : secret.end] for secret in secrets_of(text))


@lru_cache(maxsize=8192)
def _findings(_digest: bytes) -> list[tuple[Secret, ...]]:
    """Empty until the text has been searched. Only places are kept, and never words."""
    return []


def _search(text: str) -> tuple[Secret, ...]:
    # The words of a label are no cue.
    text = LABEL.sub(lambda label: "…" * len(label[0]), text)
    # The one letter whose lower case is longer would shift every place after it.
    lowered = text.replace("İ", "i").lower()
    readers = (commands.find, settings.find, codes.find, passwords.find, hints.find, strays.find)
    in_words = (secret for find in readers for secret in find(text, lowered))
    return (*formats.find(text), *recovery.find(lowered), *in_words)
