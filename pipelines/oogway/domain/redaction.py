"""Finding secrets in chat text, so that they are never stored.

Every pattern is bounded or anchored, to stay linear on megabytes of pasted text.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

_KNOWN_KEY = r"""(?<![\w-])(?P<secret>
      sk-(?=[\w-]{0,200}[0-9A-Z])[\w-]{20,} | [sr]k_(?:live|test)_\w{16,}
    | gh[pousr]_\w{30,} | github_pat_\w{30,} | glpat-[\w-]{20,} | hf_[A-Za-z0-9]{30,}
    | xox[abprs]-[\w-]{10,} | (?:AKIA|ASIA)[0-9A-Z]{16} | AIza[\w-]{35} | npm_[A-Za-z0-9]{36}
    | oog_[\w-]{30,} | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})"""
_PRIVATE_KEY = r"""(?P<secret>-----BEGIN[A-Z ]{0,30}PRIVATE\ KEY[A-Z ]{0,10}-----
    (?:(?:(?!-----)[\s\S]){0,20000}-----END[A-Z ]{0,50}----- | (?:\s+[\w+/=]{16,})*))"""
_PASSWORD = r"(?:pass(?:word|wd|phrase|code|wort)|pwd|(?<![a-z])pw)"
_PURPOSE = r"(?:\ (?:for|to|on|of|at)(?:\ [\w.@'’-]{1,40}){1,5}?)?"
_ASSIGNED = r"""["'*]{0,2}[ \t]{0,3}[:=][ \t*]{0,5}"""
_IS = r"(?:\ (?:is|was|ist|will\ be)(?:\ now|\ still)?|['’]s):?[ ]{1,3}"
_STATED = rf"(?:{_IS}|\ to\ )"
_VALUE = r"""(?:["'`“‘](?P<quoted>[^\n"'`”’]{1,200})["'`”’]|(?P<secret>\S{1,200}))"""
_KEY_NAME = r"(?:(?:api|access|secret|private|auth)[ _-]?key|token|secret)"

# "My password is weak" tells nothing that needs hiding.
_DESCRIPTION = re.compile(
    r"""a|an|the|my|not|no|too|very|so|in|on|at|now|still|also|just|only|being|always|never|what
    |that|this|it|one|long|short|weak|strong|wrong|right|correct|incorrect|invalid|valid|safe
    |secure|insecure|bad|good|fine|old|new|hard|easy|same|different|empty|blank|lost|forgotten
    |reset|written|kept|set|sent|missing|important|something|quite|pretty|really|probably|about
    |more|less|like|and|or|but|because|for|to|with|your|his|her|their|our|none|null|true|false
    |str|string|nicht|expired|required|stored|saved|changed|hashed|encrypted|compromised|leaked
    |stolen|rejected|accepted|needed|used|protected|shared|entered|usually|often|how|there""",
    re.IGNORECASE | re.VERBOSE,
)
_CODE = re.compile(r"\[redacted.*|\$\{?[A-Z_]+\}?|<.*>|\{.*\}|[A-Za-z_.]+[(\[].*[\"'()\]].*|\*+")


class Secret(NamedTuple):
    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class Redacted:
    text: str
    kinds: tuple[str, ...]


def _is_a_value(value: str) -> bool:
    return not (_DESCRIPTION.fullmatch(value.rstrip("!")) or _CODE.fullmatch(value))


def _looks_random(value: str) -> bool:
    has_digit, has_letter = re.search(r"\d", value), re.search("[A-Za-z]", value)
    return len(value) >= 6 and bool(has_digit and has_letter) and _is_a_value(value)


def _is_a_key(value: str) -> bool:
    return _is_a_value(value) if len(value) >= 24 else len(value) >= 10 and _looks_random(value)


def _is_a_card(value: str) -> bool:
    digits = [int(digit) for digit in value if digit.isdigit()][::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0


class _Rule(NamedTuple):
    kind: str
    pattern: re.Pattern[str]
    accepts: Callable[[str], bool]


def _rule(
    kind: str, pattern: str, accepts: Callable[[str], bool] = bool, *, any_case: bool = True
) -> _Rule:
    return _Rule(kind, re.compile(pattern, re.VERBOSE | (re.I if any_case else 0)), accepts)


_RULES = (
    _rule("private key", _PRIVATE_KEY, any_case=False),
    _rule("key", _KNOWN_KEY, any_case=False),
    _rule("token", r"\bbearer\ (?P<secret>[\w.~+/=-]{12,})", _is_a_key),
    _rule("password", r"://[^\s:/@]{0,100}:(?P<secret>[^\s/]{1,200})@", _is_a_value),
    _rule("password", rf"{_PASSWORD}{_PURPOSE}(?:{_ASSIGNED}|{_IS}){_VALUE}", _is_a_value),
    _rule("password", rf"{_PASSWORD}{_PURPOSE}(?:\ to)?\ {_VALUE}", _looks_random),
    _rule("key", rf"{_KEY_NAME}{_PURPOSE}(?:{_ASSIGNED}|{_STATED}){_VALUE}", _is_a_key),
    _rule(
        "PIN",
        rf"\b(?:pin(?:\ code|\ number)?|cv[vc]){_PURPOSE}(?:{_ASSIGNED}|{_STATED})"
        r"(?P<secret>\d{3,8})\b",
    ),
    _rule(
        "card number",
        r"""(?<![\w.-])(?P<secret>(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d\d(?:[ -]?\d{4}){3}
            | 3[47]\d\d[ -]?\d{6}[ -]?\d{5})(?![\w-])""",
        _is_a_card,
    ),
)


def redact(text: str, *, answering: str = "") -> Redacted:
    """Replace each secret by a label. An answer also loses the secrets of its question."""
    pieces, kinds, position = [], [], 0
    for start, end, kind in sorted([*_secrets(text), *_repeated(text, answering)]):
        if start >= position:
            pieces += [text[position:start], f"[redacted {kind}]"]
            kinds.append(kind)
        position = max(position, end)
    return Redacted("".join([*pieces, text[position:]]), tuple(dict.fromkeys(kinds)))


def _secrets(text: str) -> Iterator[Secret]:
    for rule in _RULES:
        for match in rule.pattern.finditer(text):
            if match["secret"] is None:
                if not _CODE.fullmatch(match["quoted"]) and (
                    rule.kind == "password" or rule.accepts(match["quoted"])
                ):
                    yield Secret(*match.span("quoted"), rule.kind)
                continue
            value = match["secret"].rstrip(".,;:?)\"'`")
            if value and rule.accepts(value):
                yield Secret(match.start("secret"), match.start("secret") + len(value), rule.kind)


def _repeated(text: str, question: str) -> Iterator[Secret]:
    values = {question[start:end]: kind for start, end, kind in _secrets(question)}
    for value, kind in values.items():
        if len(value) >= 4 and value in text:
            for match in re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", text):
                yield Secret(*match.span(), kind)
