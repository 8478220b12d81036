"""Secrets that a command or a call takes by their place, or after an option of one letter."""

import re
from collections.abc import Iterator

from oogway.domain.redaction import shapes
from oogway.domain.redaction.secret import Secret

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


def find(text: str, lowered: str) -> Iterator[Secret]:
    for name in _NAMES.finditer(lowered):
        rest = next(rest for names, rest in _RESTS if names.fullmatch(name[0]))
        match = rest.match(text, name.end())
        if match and (group := match.lastgroup) and shapes.is_literal(match[group]):
            yield Secret(*match.span(group), "password")
    for match in _USER_THEN_PASSWORD.finditer(text):
        if (group := match.lastgroup) and shapes.is_like_a_password(match[group]):
            yield Secret(*match.span(group), "password", is_sure=False)
