"""Secrets in commands and configuration.

A command takes one by its position or after a short option. Env and config files, programs and
queries give one to a name.
"""

import re
import string
from collections.abc import Iterator

from oogway.language.secrets import values
from oogway.language.secrets.values import Secret, Shape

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


def in_commands(text: str, lowered: str) -> Iterator[Secret]:
    for name in _NAMES.finditer(lowered):
        rest = next(rest for names, rest in _RESTS if names.fullmatch(name[0]))
        match = rest.match(text, name.end())
        if match and (group := match.lastgroup) and values.is_literal(match[group]):
            yield Secret(*match.span(group), "password")
    for match in _USER_THEN_PASSWORD.finditer(text):
        if (group := match.lastgroup) and values.is_like_a_password(match[group]):
            yield Secret(*match.span(group), "password", is_sure=False)


def in_settings(text: str, lowered: str) -> Iterator[Secret]:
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
