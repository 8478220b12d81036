"""Secrets that a format gives away, with no need to read a sentence.

The format may be their own, as with providers' keys, cards and recovery phrases, or that of the
command or the config file in which they stand.
"""

import re
import string
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from mnemonic import Mnemonic

from oogway.language.secrets import values
from oogway.language.secrets.values import Secret, Shape

# Keys and cards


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


# Recovery phrases and backup codes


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


# Commands


_VALUE = (
    r"""(?:"(?P<double>[^"\n]{1,200})"|'(?P<single>[^'\n]{1,200})'|(?P<bare>[^\s"'`]{1,200}+))"""
)
_QUOTED = r"""(?:"(?P<double>[^"\n]{1,200})"|'(?P<single>[^'\n]{1,200})')"""
_INSIDE = r"""(?P<bare>[^\s"'`]{1,200}+)"""
_ARGUMENT = r"""(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[^\s|;&"']{1,200}+)"""
# Up to a dozen arguments of the same command, which may go on after a backslash.
_LATER = r"(?:[ \t]++(?:\\\n[ \t]*+)?[^\s|;&]{1,200}+){0,12}?[ \t]++(?:\\\n[ \t]*+)?"
_READERS = r"(?:sudo\ (?:-\w\ )?-k?S|(?:sudo\ )?(?:cryptsetup|s?m?b?passwd)|[^\n|]{0,80}-stdin)"

# Each program, and what follows its name up to the password.
_COMMANDS = {
    r"mysql\w{0,6}|mariadb(?:-\w{1,6})?|7z[azr]?|(?:un)?rar": rf"{_LATER}-h?p{_VALUE}",
    "sshpass": rf"\ -p\ ?{_VALUE}",
    r"(?:docker|podman|az|oc)\ login|mongo\w{0,7}|pihole|useradd": rf"{_LATER}-p\ {_VALUE}",
    r"mosquitto_[ps]ub|(?:un)?zip|ipmitool|sqlcmd": rf"{_LATER}-P\ ?{_VALUE}",
    "ssh-keygen": rf"{_LATER}-[NP]\ {_VALUE}",
    "redis-cli": rf"{_LATER}-a\ {_VALUE}",
    r"ldap\w{3,6}": rf"{_LATER}-w\ {_VALUE}",
    "plink|pscp|putty": rf"{_LATER}-pw\ {_VALUE}",
    r"snmp\w{3,8}": rf"{_LATER}-[AX]\ {_VALUE}",
    "openssl": rf"{_LATER}(?:-k\ |-pass(?:in|out|word)?\ pass:){_VALUE}",
    "curl|lftp": rf"""{_LATER}(?:-u|--user)[ =]?["']?[\w.@-]{{1,100}}[:,]{_INSIDE}""",
    "smbclient|rpcclient": rf"""{_LATER}(?:-U|--user)[ =]?["']?[\w.@\\-]{{1,100}}%{_INSIDE}""",
    r"[xw]freerdp\d?": rf"{_LATER}/p:{_VALUE}",
    r"net\ use": rf"{_LATER}/user:\S{{1,100}}\ {_VALUE}",
    r"net\ user": rf"\ \S{{1,100}}\ {_VALUE}(?=\ /|\n|\Z)",
    r"htpasswd|mosquitto_passwd": (
        rf"(?:\ -c)?\ -\w?\w?b\w?\w?(?:\ -c)?(?:\ {_ARGUMENT}){{1,2}}\ {_VALUE}"
    ),
    "wpa_passphrase": rf"\ {_ARGUMENT}\ {_VALUE}(?=\ *(?:[|>\n]|\Z))",
    r"pihole\ setpassword|vncpasswd\ -f|convertto-securestring(?:\ -string)?": rf"\ {_VALUE}",
    "echo|printf": rf"""(?:\ -n)?\ (?:{_VALUE}\ ?\|\ ?{_READERS}
        | ["']?[\w.-]{{1,40}}:(?P<paired>[^\s"']{{1,200}}+)["']?\ ?\|\ ?(?:sudo\ )?chpasswd)""",
    r"identified(?:\ with\ \w{1,40})?\ by": rf"\ {_QUOTED}",
    r"wifi\.begin|\.login|auth ?=\ ?|basicauth|username_pw_set": (
        rf"""\((?:"[^"\n]{{1,200}}"|'[^'\n]{{1,200}}'|\w{{1,40}}),\ ?{_QUOTED}\)"""
    ),
}
_NAMES = re.compile("|".join(_COMMANDS))
_RESTS = [(re.compile(name), re.compile(rest, re.VERBOSE)) for name, rest in _COMMANDS.items()]
# Any other program that is given a user, and then something after -p that is no port or path.
_USER_THEN_PASSWORD = re.compile(
    rf"\ (?:-[uU]|--user(?:name)?)\ \S{{1,100}}\ -[pP]\ {_VALUE}", re.X
)


def in_commands(text: str, lowered: str) -> Iterator[Secret]:
    """Passwords that a command or a call takes by their position, or after a short option."""
    for name in _NAMES.finditer(lowered):
        rest = next(rest for names, rest in _RESTS if names.fullmatch(name[0]))
        match = rest.match(text, name.end())
        if match and (group := match.lastgroup) and values.is_literal(match[group]):
            yield Secret(*match.span(group), "password")
    for match in _USER_THEN_PASSWORD.finditer(text):
        if (group := match.lastgroup) and values.is_like_a_password(match[group]):
            yield Secret(*match.span(group), "password", is_sure=False)


# Settings


_CUE = re.compile("pas+w|pass|pw|psk|pin|key|token|secret|salt|auth|cred|sess|sid|sig|appid")
_IN_NAMES = f"{string.ascii_letters}{string.digits}_.-"
_REST = re.compile(
    r"""(?P<name>[\w.-]{0,60}+)
    (?P<sign>(?:\\?["'])?\]?[ \t]{0,20}+(?:=>|:=|=(?![=>~])|:\ ?str\ ?=|:(?![=:/]))[ \t]{0,20}+
      | \[\d{0,3}\]\ ?=\ ? | ["'],\ ?(?=["']) | "\ value= | >(?=[^<\n]{1,200}</) | [ \t]{1,20}+)
    (?: \\"(?P<escaped>[^"\\\n]{1,500})\\" | "(?P<double>[^"\n]{1,500})"
      | '(?P<single>[^'\n]{1,500})' | (?<=>)(?P<element>[^<\n]{1,200})(?=</)
      | (?P<bare>[^\s"'`]{1,500}+))""",
    re.VERBOSE | re.ASCII,
)
# In a query, a connection string or a list of options, the next setting follows with no space.
_NEXT_SETTING = re.compile(r"[&;,](?=[A-Za-z][\w-]*=|User )|\)\].*|[.,;:)}\]]+$")
_LINE_START = re.compile(r"(?:\A|\n)[ \t]*(?:(?:-|\#define|export|set|option) +)?\Z")
_LINE_END = re.compile(r"[,;]?[ \t\r]*(?:\n|\Z|\#)")
_PROSE = re.compile(r" (?:is|to|of|and|or|for|in|on|with|the|when|if|but)\b")
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PASSWORD = re.compile(
    r"[a-z]*(?<!no)(?:password|passwd|passphrase|passcode|passwort)|(?:db|root|admin)?pwd?|psk"
    r"|(?:db|root|admin|user|ssh|require|store|key|wifi|smtp|mail|mqtt|pg)?pass|masterauth"
)
_KEY = re.compile(r"[a-z]*(?:secret|token)|(?:api|auth|app|secret|access|private|priv|pass)key")
# These also name harmless things, so the value must look drawn at random.
_PERHAPS_KEY = re.compile(
    r"[a-z]*key|salt|auth|creds?|credentials?|[a-z]*sess(?:ion)?(?:id)?|sid|appid|sig|signature"
)
_OF_A_SECRET_KEY = re.compile(
    "api|app|auth|access|secret|private|encryption|encrypt|crypt|signing|master|admin|license"
    "|licence|preshared|shared|wifi|wpa|wlan|network|jwt|client|account|stream|webhook|ota"
)
_NOT_SECRET = re.compile("pub|public|publishable|publickey|pubkey|fingerprint|site|idempotency")
# "PASSWORD_FILE" and "token_url" say something about a secret.
_ABOUT = re.compile("file|path|dir|id|name|url|uri|type|hash|algorithm|command|cmd|field|hint")
_OTHER_PASS = re.compile("proxy|fastcgi|uwsgi|first|second|last|multi|low|high|band|render|bus")


def in_settings(text: str, lowered: str) -> Iterator[Secret]:
    """Secrets that are given to a name, in env and config files, programs, options and queries."""
    end = 0
    for cue in _CUE.finditer(lowered):
        if cue.start() < end or not (rest := _REST.match(text, cue.start())):
            continue
        end = rest.end("name")
        before = text[max(0, cue.start() - 60) : cue.start()]
        name = before[len(before.rstrip(_IN_NAMES)) :] + rest["name"]
        if not (rest["sign"].strip() or name.startswith("--") or values.rank(name) is None):
            continue
        group = rest.lastgroup or "bare"
        value = _NEXT_SETTING.split(rest[group], maxsplit=1)[0] if group == "bare" else rest[group]
        kind = _kind_of_setting(name, value, rest)
        # A long value is not read again for each name within it.
        if kind or len(value) > 40:
            end = rest.start(group) + len(value)
        if kind:
            yield Secret(rest.start(group), end, kind)


def _kind_of_setting(name: str, value: str, rest: re.Match[str]) -> str | None:
    """The kind of secret that the name is given, if any."""
    text, sign, is_quoted = rest.string, rest["sign"].strip(), rest.lastgroup != "bare"
    start = rest.end("name") - len(name)
    has_own_line = bool(
        _LINE_END.match(text, rest.end()) and _LINE_START.search(text, max(0, start - 40), start)
    )
    if sign.endswith(",") and not name.isupper():
        return None
    # With only a space between them, it is a line of a config file or an option that is in use.
    is_used = name.startswith("--") and not (value.isalpha() and _PROSE.match(text, rest.end()))
    if not (sign or has_own_line or is_used) or not value or not values.is_literal(value):
        return None
    # In a program, a bare word is the name of something else.
    is_exact = is_quoted or sign == ">" or (name.isupper() and rest["sign"] == "=")
    is_variable = re.fullmatch(r"[a-z]+(?:[_.][a-z]+)+", value) or (
        rest["sign"] == " = " and not has_own_line and values.is_ordinary(value)
    )
    if is_variable and sign in ("=", ":=") and not is_exact:
        return None
    # "Second pass: varnish" is a sentence, and is read as one.
    is_identifier = bool(re.search(r"\w[_.]\w|[a-z][A-Z]", name)) or name.isupper()
    return _kind_by_name(
        name, value, sign != ":" or is_identifier or is_quoted or has_own_line, is_exact
    )


def _kind_by_name(name: str, value: str, is_setting: bool, is_exact: bool) -> str | None:
    *first, last = [part.lower() for part in _PART.findall(name)] or [""]
    if any(map(_NOT_SECRET.fullmatch, [*first, last])):
        return None
    if _PASSWORD.fullmatch(last):
        is_plain = last in ("pass", "pwd") and not (first or is_exact)
        is_other = last == "pass" and any(map(_OTHER_PASS.fullmatch, first))
        is_told = is_setting and not is_other and _is_a_password(value, is_plain, is_exact)
        return "password" if is_told else None
    if last == "pin":
        return "PIN" if is_setting and re.fullmatch(r"\d{4,8}", value) else None
    if _KEY.fullmatch(last) or (last == "key" and any(map(_OF_A_SECRET_KEY.fullmatch, first))):
        is_told = is_setting and _is_a_key(value, is_exact and (bool(first) or name.isupper()))
        return "key" if is_told or values.is_like_a_key(value, shortest=10) else None
    names_one = not _ABOUT.fullmatch(last) and any(
        _PASSWORD.fullmatch(part) or _KEY.fullmatch(part) for part in first
    )
    if names_one and is_setting and values.is_like_a_password(value):
        return "password"
    if last == "auth" and re.fullmatch(r"\w+:[^\s:/$]{6,}", value):
        return "password"
    is_near = names_one or _PERHAPS_KEY.fullmatch(last)
    return "key" if is_near and values.is_like_a_key(value) else None


def _is_a_password(value: str, has_plain_name: bool, is_exact: bool) -> bool:
    if " " in value:
        # A form's label or its error: "password": "Password is too short".
        return not re.search("(?i)password|required|invalid", value)
    if value.lower() in ("password", "passwd", "pass", "pwd", "pw") and not is_exact:
        return False
    shape = values.shape_of(value)
    if has_plain_name:
        return shape in (Shape.COINED, Shape.MIXED)
    is_flag = len(value) < 3 + (not is_exact) or (
        value.isalpha() and not is_exact and values.describes(value)
    )
    return shape is not Shape.OTHER or not is_flag


def _is_a_key(value: str, is_exact: bool) -> bool:
    if " " in value:
        return is_exact and value.count(" ") >= 2 and not re.search("(?i)token|key|secret", value)
    shape = values.shape_of(value)
    return len(value) >= 8 and (shape in (Shape.COINED, Shape.MIXED) or is_exact)
