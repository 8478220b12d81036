"""The labels that take the place of secrets, and how a text is known again behind them."""

import re
from dataclasses import dataclass

from oogway.domain.redaction import shapes
from oogway.domain.redaction.search import Known, repeated, secrets_in, secrets_of
from oogway.domain.redaction.secret import LABEL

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
    text: str
    kinds: tuple[str, ...]


def redact(text: str, known: Known | None = None) -> Redacted:
    """Replace each secret by a label. `known` are those from elsewhere in the chat."""
    found = list(secrets_of(text))
    own = secrets_in([text]) if found else {}
    found += repeated(text, own | (known or {}))
    pieces, kinds, position = [], [], 0
    for start, end, kind, _ in sorted(found, key=lambda secret: secret.start):
        if start >= position:
            pieces += [text[position:start], f"[redacted {kind}]"]
            kinds.append(kind)
        position = max(position, end)
    return Redacted("".join([*pieces, text[position:]]), tuple(dict.fromkeys(kinds)))


def is_redaction_of(stored: str, text: str) -> bool:
    """Whether the two are the same text, but for what `stored` has labels for.

    Give `text` as it came: `stored` may be from a time when other secrets were recognised.
    """
    if stored == text or not LABEL.search(stored):
        return stored == text
    return _fits(stored, text) or _fits(stored, redact(text).text)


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
    return phrase is not None and shapes.is_ordinary(phrase[0].split()[0])
