"""Secrets that their own format gives away.

These are providers' keys, private keys, credentials in addresses, card numbers, recovery phrases
and backup codes.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from mnemonic import Mnemonic

from oogway.language.secrets import values
from oogway.language.secrets.values import Secret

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

_LENGTHS = (24, 21, 18, 15, 12)
_FEWEST_WORDS = min(_LENGTHS)
_WORD = re.compile("[a-z]+")
# Words with only spaces, commas or numbering between them.
_ROW = re.compile(
    r"(?<![a-z])(?:[a-z]{3,12}+(?![a-z])(?:[\s,]{1,12}+(?:\d\d?[.):]?\s{0,3})?)?+){12,}+"
)
_PHRASE_NAME = re.compile(
    r"(?:seed|recovery|backup|secret|\d\d)[ -]?(?:phrase|words)|seed(?: is|:)|mnemonic|wallet"
    r"|metamask|ledger|trezor"
)
_GROUP = r"(?=[a-z-]{0,12}\d)[a-z\d]{4,12}(?:-[a-z\d]{3,12}){0,9}\b"
_BACKUP_CODES = re.compile(
    rf"""(?:back-?up|recovery|scratch|2fa|one-time|emergency)\ (?:codes?|keys?)
    (?:\ [a-z']{{1,20}}){{0,6}}?[\s:=-]{{1,6}}(?:1[.)]\ )?
    ({_GROUP}(?:(?:[\s,;/-]{{1,6}}(?:and\ |\d\d?[.)]\ )?){_GROUP}){{0,40}})""",
    re.VERBOSE,
)
# As Google shows them: "abcd efgh ijkl mnop".
_IN_FOURS = re.compile(
    r"""(?:app(?:-specific)?[ _]pass(?:word)?|2fa|totp|authenticator|setup\ key)
    [^\n]{0,60}?(?<![\w-])((?:[a-z\d]{4}\ ){3,15}[a-z\d]{4})(?![\w-])""",
    re.VERBOSE,
)


def keys_and_cards(text: str) -> Iterator[Secret]:
    for kind, pattern in (("private key", _PRIVATE_KEY), ("key", _PROVIDERS_KEY)):
        yield from (Secret(*match.span(), kind) for match in pattern.finditer(text))
    if ":AA" in text:
        yield from (Secret(*match.span(), "key") for match in _BOT_KEY.finditer(text))
    for match in _AUTHORIZATION.finditer(text):
        if values.is_literal(match[1]) and re.search(r"\d|[a-z][A-Z]", match[1]):
            yield Secret(match.start(1), match.start(1) + len(match[1].rstrip(".")), "token")
    yield from _in_addresses(text)
    for match in _CARD.finditer(text):
        # A digit may have been mistyped, and the others are no less secret for that.
        is_named = _BANK_CARD.search(text, max(0, match.start() - 30), match.start())
        if is_named or _has_check_digit(match[0]):
            yield Secret(*match.span(), "card number")


def recovery_secrets(lowered: str) -> Iterator[Secret]:
    for row in _ROW.finditer(lowered):
        # BIP-39 has no "the" or "and", which is what breaks up a row of prose.
        for is_content, run in groupby(_WORD.finditer(lowered, *row.span()), _is_content_word):
            if is_content and (words := _phrase(list(run), lowered)):
                yield Secret(words[0].start(), words[-1].end(), "seed phrase")
    for match in _BACKUP_CODES.finditer(lowered):
        if len(match[1]) >= 8 and not re.fullmatch(r"\d{4}-\d\d-\d\d", match[1]):
            yield Secret(*match.span(1), "backup code")
    for match in _IN_FOURS.finditer(lowered):
        groups = list(re.finditer(r"\w+", match[1]))
        while groups and values.is_grammar(groups[-1][0]):
            groups.pop()
        if len(groups) >= 4 and sum(values.rank(group[0]) is None for group in groups) >= 2:
            yield Secret(match.start(1), match.start(1) + groups[-1].end(), "password")


def _in_addresses(text: str) -> Iterator[Secret]:
    for pattern in (_IN_ADDRESS, _WIFI_CODE):
        for match in pattern.finditer(text):
            if values.is_literal(match[1]) and match[1].lower() not in ("password", "pass"):
                yield Secret(*match.span(1), "password")
    for match in _TOKEN_AS_USER.finditer(text):
        if values.is_like_a_key(match[1]):
            yield Secret(*match.span(1), "token")
    for match in _HOOK.finditer(text):
        if values.is_like_a_key(match[1].strip("/").replace("@", "-"), shortest=10):
            yield Secret(*match.span(1), "token")


def _has_check_digit(number: str) -> bool:
    digits = [int(digit) for digit in number if digit.isdigit()][::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0


def _is_content_word(word: re.Match[str]) -> bool:
    return word[0] in _bip39_words() or not values.is_grammar(word[0])


def _phrase(run: list[re.Match[str]], lowered: str) -> list[re.Match[str]]:
    """The words of the run that make a recovery phrase, if any do."""
    if len(run) < _FEWEST_WORDS:
        return []
    # Other wallets have other lists, and a word may be miscopied.
    names = list(
        _PHRASE_NAME.finditer(lowered, max(0, run[0].start() - 80), run[-_FEWEST_WORDS].start())
    )
    listed = [place for place, word in enumerate(run) if word[0] in _bip39_words()]
    named = [word for word in run if word.start() >= names[-1].end()] if names else []
    if len(listed) >= _FEWEST_WORDS // 4 and _is_no_sentence(named):
        return named
    words = run[listed[0] : listed[-1] + 1] if listed else []
    if len(words) < _FEWEST_WORDS or len(listed) < 0.8 * len(words):
        return []
    # A shopping list has commas.
    is_bare = "," not in lowered[words[0].start() : words[-1].end()]
    is_phrase = (is_bare and _is_no_sentence(words)) or _has_checksum([word[0] for word in words])
    return words if is_phrase else []


def _is_no_sentence(words: list[re.Match[str]]) -> bool:
    return len({word[0] for word in words if not values.is_grammar(word[0])}) >= _FEWEST_WORDS - 3


def _has_checksum(words: list[str]) -> bool:
    return len(words) in _LENGTHS and _bip39().check(" ".join(words))


@cache
def _bip39() -> Mnemonic:
    return Mnemonic("english")


@cache
def _bip39_words() -> frozenset[str]:
    return frozenset(_bip39().wordlist)
