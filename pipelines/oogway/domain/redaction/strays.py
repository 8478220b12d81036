"""Values that are plainly made up, anywhere in a sentence about getting into something.

No grammar ties them to the cue, so none of them is sure.
"""

import re
from collections.abc import Iterator

from oogway.domain.redaction import languages, shapes, vocabulary
from oogway.domain.redaction.secret import Secret
from oogway.domain.redaction.sentences import SENTENCE_END

# A word with a digit or a symbol in it, by itself or after a user's name.
_CANDIDATE = re.compile(
    r"""(?<!\S)["'“‘(*]{0,2}+(?:[a-z]{2,20}[/:])?+(?=[^\s\d!#$%&*]{0,60}+[\d!#$%&*])
    (?P<value>[^\s"'“”‘’`]{7,100}(?<![.,;:?)*]))["'”’.,;:?)*]{0,3}(?!\S)""",
    re.VERBOSE,
)
_ACCESS = re.compile(
    rf"\b(?:{languages.ANY_PASSWORD}|creds|credentials|logins?|unlock\w*|wi-?fi"
    r"|(?:log|sign|ssh|get|let)\w{0,4}(?: (?:you|me|us))? ?(?:in|into))\b"
)
_AS_KEY = re.compile(r""" (?:is|as) (?:my|the|our) (?:\w+ ){0,2}(?:key|token|secret)\b""")
_REACH = 100
# What comes after these is a name, or what the password is for.
_NAMING = re.compile(
    r"""\b(?:an?|the|my|our|his|her|for|on|in|into|to|of|from|at|as|by|called|named|join|version
    |(?:user|\w*name|ssid|host|wi-?fi|network|id|email|model|group|account|server)
     (?:\ is|:)?)\W+\Z""",
    re.VERBOSE,
)
# The names of most products are shorter: "ubuntu2404", "yubikey5".
_SHORTEST_STEM = 8


def find(text: str, lowered: str) -> Iterator[Secret]:
    for match in _CANDIDATE.finditer(text):
        start, end = match.span("value")
        if _AS_KEY.match(lowered, match.end()) and shapes.is_like_a_key(match["value"]):
            yield Secret(start, end, "key", is_sure=False)
        elif shapes.is_like_a_password(match["value"]):
            before = SENTENCE_END.split(lowered[max(0, start - _REACH) : match.start()])[-1]
            after = SENTENCE_END.split(lowered[end : end + _REACH])[0]
            if _ACCESS.search(f"{before} {after}") and _is_made_up(match["value"], before):
                yield Secret(start, end, "password", is_sure=False)


def _is_made_up(value: str, before: str) -> bool:
    if re.search(r"[!#$%&*]", value) and re.search(r"\d", value):
        return True
    # A login is as often the user's name.
    if _NAMING.search(before[-30:]) or re.search(r"\b(?:login|logon)(?: is|:)? \Z", before[-30:]):
        return False
    stem = re.match(r"[^\W\d_]*", value)
    if not stem or re.search(r"-|\w@\w|\d[gG]\Z", value):
        return False
    is_coined = len(stem[0]) >= _SHORTEST_STEM and vocabulary.rank(stem[0]) is None
    return is_coined or bool(re.search(r"\d[a-z]{3}|[a-z]_\d\d|[a-z]{3}[A-Z][a-z]{2,}\d\d", value))
