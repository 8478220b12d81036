"""Secrets that their own form gives away: providers' keys, private keys, addresses and cards."""

import re
from collections.abc import Iterator

from oogway.domain.redaction import shapes
from oogway.domain.redaction.secret import Secret

_PROVIDERS_KEY = re.compile(
    r"""(?<![\w-])(?:
      sk-(?=[\w-]{0,200}[0-9A-Z])[\w-]{20,} | [sr]k_(?:live|test)_\w{16,} | whsec_\w{20,}
    | gh[pousr]_\w{30,} | github_pat_\w{30,} | gl(?:pat|rt|sa|c)[-_][\w-]{20,} | gsk_\w{30,}
    | (?:hf|npm|r8)_[A-Za-z0-9]{30,} | (?:xox[abeprs]|xapp)-[\w-]{10,} | (?:AKIA|ASIA)[0-9A-Z]{16}
    | AIza[\w-]{30,} | GOCSPX-[\w-]{20,} | ya29\.[\w.-]{20,} | SG\.[\w-]{16,}\.[\w-]{16,}
    | (?:tskey|pypi|xai|pplx|tvly|nvapi|xkeysib)-(?=[\w-]{0,200}\d)[\w-]{20,} | hv[sb]\.[\w-]{20,}
    | (?:do[opr]_v1|dckr_pat|shp(?:at|ss)|lin_api|ntn|sbp|tk)_(?=[\w-]{0,200}\d)[\w-]{24,}
    | AGE-SECRET-KEY-1\w{20,} | [xyz]prv\w{100,} | nsec1\w{50,} | oog_[\w-]{30,}
    | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,} | [MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}
    | \d{6}(?:-\d{6}){7})""",
    re.VERBOSE,
)
# Telegram's, which in an address comes straight after "bot".
_BOT_KEY = re.compile(r"(?<!\d)\d{8,10}:AA[\w-]{30,}")
_PRIVATE_KEY = re.compile(
    r"""-----BEGIN[A-Z ]{0,30}(?:PRIVATE\ KEY|\ OpenVPN\ Static\ key\ V1)[A-Z ]{0,10}-----
    (?:(?:(?!-----)[\s\S]){0,20000}-----END[\w ]{0,50}----- | (?:\s+[\w+/=]{16,})*)""",
    re.VERBOSE,
)
_AUTHORIZATION = re.compile(r"(?:\bbearer|:\ (?:basic|token|bot))\ ([\w.~+/=-]{10,})", re.I | re.X)
_IN_ADDRESS = re.compile(r"://[^\s:/]{0,100}:([^\s/]{1,200})@")
_TOKEN_AS_USER = re.compile(r"://([\w-]{20,200})@")
_WIFI_CODE = re.compile(r"WIFI:(?:[A-Z]:[^;\n]{0,64};){0,3}P:([^;\n]{1,64});")
# Whoever has such an address can use it, so its random parts are the secret.
_HOOK = re.compile(
    r"""://(?: (?:hooks?\.|hc-ping\.)[\w.-]{1,100}(?:/services|/workflows|/hooks/catch)?
    | [\w.:-]{1,100}(?:/[\w.-]{1,100}){0,4}?/(?:(?:web)?hooks?\w{0,2}|with/key|api/push)
    )/([\w@/-]{8,300})""",
    re.VERBOSE,
)
_CARD = re.compile(
    r"""[2-6](?<![\w.-].)(?:(?:(?<=4)\d|(?<=5)[1-5]|(?<=2)[2-7]|(?<=3)5|(?<=6)[0245])
    \d\d(?:[ -]?\d{4}){3} | (?<=3)[47]\d\d[ -]?\d{6}[ -]?\d{5})(?![\w-])""",
    re.VERBOSE,
)
_BANK_CARD = re.compile(r"\b(?:(?:my|the|credit|debit|bank) card|visa|mastercard|amex)\b", re.I)


def find(text: str) -> Iterator[Secret]:
    for kind, pattern in (("private key", _PRIVATE_KEY), ("key", _PROVIDERS_KEY)):
        yield from (Secret(*match.span(), kind) for match in pattern.finditer(text))
    if ":AA" in text:
        yield from (Secret(*match.span(), "key") for match in _BOT_KEY.finditer(text))
    for match in _AUTHORIZATION.finditer(text):
        if shapes.is_literal(match[1]) and re.search(r"\d|[a-z][A-Z]", match[1]):
            yield Secret(match.start(1), match.start(1) + len(match[1].rstrip(".")), "token")
    yield from _in_addresses(text)
    for match in _CARD.finditer(text):
        # A digit may have been mistyped, and the others are no less secret for that.
        is_named = _BANK_CARD.search(text, max(0, match.start() - 30), match.start())
        if is_named or _has_check_digit(match[0]):
            yield Secret(*match.span(), "card number")


def _in_addresses(text: str) -> Iterator[Secret]:
    for pattern in (_IN_ADDRESS, _WIFI_CODE):
        for match in pattern.finditer(text):
            if shapes.is_literal(match[1]) and match[1].lower() not in ("password", "pass"):
                yield Secret(*match.span(1), "password")
    for match in _TOKEN_AS_USER.finditer(text):
        if shapes.is_like_a_key(match[1]):
            yield Secret(*match.span(1), "token")
    for match in _HOOK.finditer(text):
        if shapes.is_like_a_key(match[1].strip("/").replace("@", "-"), shortest=10):
            yield Secret(*match.span(1), "token")


def _has_check_digit(number: str) -> bool:
    digits = [int(digit) for digit in number if digit.isdigit()][::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0
