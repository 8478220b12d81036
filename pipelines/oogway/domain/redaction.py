"""Finding secrets in chat text, so that they are never stored.

Redaction cannot be undone, so a plain word counts as a secret only where the sentence leaves no
other reading. Every pattern is bounded or anchored, to stay linear on megabytes of pasted text.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

# Secrets that were found earlier in a chat, each with its kind.
Known = dict[str, str]

_MOST_KNOWN = 100
_LABEL = re.compile(r"\[redacted [A-Za-z ]{3,12}\]")

_KNOWN_KEY = r"""(?<![\w-])(?P<secret>
      sk-(?=[\w-]{0,200}[0-9A-Z])[\w-]{20,} | [sr]k_(?:live|test)_\w{16,} | gsk_\w{30,}
    | gh[pousr]_\w{30,} | github_pat_\w{30,} | glpat-[\w-]{20,} | hf_[A-Za-z0-9]{30,}
    | xox[abprs]-[\w-]{10,} | (?:AKIA|ASIA)[0-9A-Z]{16} | AIza[\w-]{35} | npm_[A-Za-z0-9]{36}
    | oog_[\w-]{30,} | \d{8,10}:AA[\w-]{30,} | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})"""
_PRIVATE_KEY = r"""(?P<secret>-----BEGIN[A-Z ]{0,30}PRIVATE\ KEY[A-Z ]{0,10}-----
    (?:(?:(?!-----)[\s\S]){0,20000}-----END[A-Z ]{0,50}----- | (?:\s+[\w+/=]{16,})*))"""
_CARD = r"""(?<![\w.-])(?P<secret>(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d\d(?:[ -]?\d{4}){3}
    | 3[47]\d\d[ -]?\d{6}[ -]?\d{5})(?![\w-])"""

_PASSWORD = (
    r"(?:pass(?:word|wd|phrase|code|wort)|pwd|(?<![a-z])(?:pw|psk|(?:wi-?fi|wlan|wpa2?)\ key))"
)
_KEY = r"(?:(?:api|access|secret|private|auth)[ _-]?key|token|secret)"
_PURPOSE = r"(?:\ (?:for|to|on|of|at)(?:\ [\w.@'’-]{1,40}){1,5}?)?"
_ASSIGNED = r"""["'*]{0,2}[ \t]{0,20}(?:=>|:=|=(?![=>])|:(?!=))[ \t*]{0,20}"""
_IS = r"""(?:\ (?:is|was|ist|will\ be)|['’]s)
    (?:\ (?:now|still|just|actually|simply|currently|(?:set|changed)\ to)){0,3}:?[ ]{1,3}"""
_CHANGED = rf"(?:chang|set|updat)\w{{0,4}}(?:\ \w{{1,20}}){{0,3}}?\ {_PASSWORD}{_PURPOSE}"
_QUOTED = r"""["'`“‘](?P<secret>[^\n"'`”’]{1,200})["'`”’]"""
_WORD = r"""(?P<secret>(?!["'`“‘])\S{0,199}[^\s.,;:?)"'`])"""
_CLAUSE_ENDS = r"(?=[.,;:?)]{0,3}(?:\n|$)|[.,;)]\s|\ (?:and|but|if|so|now|for\ now)\b)"
_PHRASE = r"(?P<secret>[a-z]{2,20}(?:\ [a-z]{2,20}){2,7})"

_GRAMMAR = re.compile(
    r"""a|an|the|my|your|his|her|their|our|it|its|i|you|we|that|this|what|how|there|not|no|too|very
    |so|in|on|at|of|by|for|to|with|and|or|but|because|than|is|be|being|now|still|also|just|only
    |always|never|often|quite|pretty|more|less|like|about|again|enough|here|nicht|\w+ly""",
    re.IGNORECASE | re.VERBOSE,
)
# "My password is weak" tells nothing that needs hiding.
_DESCRIPTION = re.compile(
    r"""long|short|weak|strong|wrong|right|(?:in)?correct|(?:in)?valid|(?:un)?safe|(?:in)?secure
    |bad|good|fine|ok|okay|old|new|hard|easy|same|different|empty|blank|lost|gone|forgotten|reset
    |written|kept|set|sent|stolen|hidden|known|unknown|important|something|optional|mandatory
    |private|random|simple|complex|none|null|true|false|str|string|(?:weak|strong|long|short)er
    |[a-z-]{2,}(?:ed|ing|ive|[ai]ble|less|ier)""",
    re.IGNORECASE | re.VERBOSE,
)
_CODE = re.compile(
    r"""\[redacted.*|\$\{?[A-Z_]+\}?|<.*>|\{.*\}|\*+|[A-Za-z_.]+(?:\(|\([a-z_]+|[(\[]["'].*)
    |[A-Za-z_]+(?:\.[A-Za-z_]+)+""",
    re.VERBOSE,
)


class _Secret(NamedTuple):
    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class Redacted:
    text: str
    kinds: tuple[str, ...]


def _is_literal(value: str) -> bool:
    return not _CODE.fullmatch(value)


def _is_a_value(value: str) -> bool:
    word = value.rstrip("!")
    return _is_literal(value) and not (_GRAMMAR.fullmatch(word) or _DESCRIPTION.fullmatch(word))


def _looks_random(value: str) -> bool:
    odd = re.search(r"\d|[a-z][A-Z]|\w[!@#$%^&*_+]+\w", value)
    is_measure = re.fullmatch(r"\d{1,3}-[a-z]+s?", value)
    return len(value) >= 6 and bool(odd) and not is_measure and _is_literal(value)


def _is_a_phrase(value: str) -> bool:
    words = value.split()
    return not any(map(_GRAMMAR.fullmatch, words)) and _is_a_value(words[-1])


def _is_a_key(value: str) -> bool:
    return len(value) >= 10 and not value.isdigit() and bool(re.search(r"\d|[a-z][A-Z]{2}", value))


def _is_a_card(value: str) -> bool:
    digits = [int(digit) for digit in value if digit.isdigit()][::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0


class _Rule(NamedTuple):
    kind: str
    # The pattern is tried only on text that has one of these, which spares most text most rules.
    cue: tuple[str, ...]
    pattern: str
    accepts: Callable[[str], bool] = bool


_STATED = rf"{_PASSWORD}{_PURPOSE}{_IS}"
_SET = rf"(?:{_PASSWORD}{_PURPOSE}|(?<![a-z])pass){_ASSIGNED}"
_NEW = rf"{_CHANGED}(?:\ from\ \S{{1,200}})?\ to\ "
_NAMED_KEY = rf"{_KEY}{_PURPOSE}(?:{_ASSIGNED}|{_IS})"
_PASS = ("pass", "pw", "psk", "fi key", "lan key", "wpa")
_KEY_STARTS = ("sk-", "_", "glpat-", "xox", "akia", "asia", "aiza", ":aa", "eyj")
_RULES = (
    _Rule("private key", ("private key",), f"(?-i:{_PRIVATE_KEY})"),
    _Rule("key", _KEY_STARTS, f"(?-i:{_KNOWN_KEY})"),
    _Rule("card number", tuple("23456"), _CARD, _is_a_card),
    _Rule(
        "token", ("bearer", "basic"), r"(?:\bbearer|:\ basic)\ (?P<secret>[\w.~+/=-]+)", _is_a_key
    ),
    _Rule("key", ("key", "token", "secret"), rf"""{_NAMED_KEY}["'`]?{_WORD}""", _is_a_key),
    _Rule("password", ("://",), r"://[^\s:/@]{0,100}:(?P<secret>[^\s/]{1,200})@", _is_a_value),
    _Rule(
        "password", ("curl",), rf"""\ (?:-u|--user)\ ["']?[\w.@-]{{1,100}}:{_WORD}""", _is_a_value
    ),
    _Rule("password", _PASS, rf"(?:{_STATED}|{_SET}|{_NEW}){_QUOTED}", _is_literal),
    _Rule("password", _PASS, rf"<{_PASSWORD}>(?P<secret>[^<\n]{{1,200}})<", _is_literal),
    _Rule("password", _PASS, rf"{_STATED}{_PHRASE}{_CLAUSE_ENDS}", _is_a_phrase),
    _Rule("password", _PASS, rf"(?:{_STATED}|{_SET}|{_NEW}){_WORD}{_CLAUSE_ENDS}", _is_a_value),
    _Rule("password", _PASS, rf"(?:{_STATED}|{_SET}\n?|{_NEW}){_WORD}", _looks_random),
    _Rule("password", _PASS, rf"{_PASSWORD}(?:\ from|\ [-–])?\ {_WORD}", _looks_random),
    _Rule(
        "password",
        _PASS,
        rf"(?<!\S){_WORD}\ is\ (?:my|the|our)(?:\ \w{{1,20}}){{0,2}}\ {_PASSWORD}{_CLAUSE_ENDS}",
        _looks_random,
    ),
    _Rule(
        "PIN",
        ("pin",),
        rf"""\b(?:pin(?:\ code|\ number)?{_PURPOSE}(?:{_ASSIGNED}|{_IS})|(?-i:PIN)\ )
            (?P<secret>\d{{4,8}})\b""",
    ),
    _Rule("PIN", ("cvv", "cvc"), rf"\bcv[vc](?:{_ASSIGNED}|{_IS}|\ )(?P<secret>\d{{3,4}})\b"),
)
_CUES = {rule.cue for rule in _RULES}


def secrets_in(texts: Iterable[str]) -> Known:
    """So that they can be recognised where they are repeated without the words around them."""
    found = {text[start:end]: kind for text in texts for start, end, kind in _secrets(text)}
    return dict([pair for pair in found.items() if len(pair[0]) >= 4][-_MOST_KNOWN:])


def redact(text: str, known: Known | None = None) -> Redacted:
    """Replace each secret by a label."""
    pieces, kinds, position = [], [], 0
    for start, end, kind in sorted([*_secrets(text), *_repeated(text, known or {})]):
        if start >= position:
            pieces += [text[position:start], f"[redacted {kind}]"]
            kinds.append(kind)
        position = max(position, end)
    return Redacted("".join([*pieces, text[position:]]), tuple(dict.fromkeys(kinds)))


def is_redaction_of(stored: str, text: str) -> bool:
    """Whether the two are the same text, but for single words that `stored` has labels for."""
    pieces = _LABEL.split(stored)
    if not 1 < len(pieces) <= _MOST_KNOWN:
        return stored == text
    # Atomic groups keep a mismatch from trying every way to divide the text.
    first, *middle, last = map(re.escape, pieces)
    gap = rf"(?:{_LABEL.pattern}|\S+?)"
    pattern = first + "".join(f"(?>{gap}{piece})" for piece in middle) + gap + last
    return re.fullmatch(pattern, text) is not None


def _secrets(text: str) -> Iterator[_Secret]:
    lowered = text.lower()
    cued = {cue: any(word in lowered for word in cue) for cue in _CUES}
    for rule in _RULES:
        if cued[rule.cue]:
            for match in re.finditer(rule.pattern, text, re.IGNORECASE | re.VERBOSE):
                if rule.accepts(match["secret"]):
                    yield _Secret(*match.span("secret"), rule.kind)


def _repeated(text: str, known: Known) -> Iterator[_Secret]:
    for value, kind in known.items():
        if value in text:
            for match in re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", text):
                yield _Secret(*match.span(), kind)
