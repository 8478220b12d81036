"""What a statement's own words tell of it."""

import re

from oogway.domain.memory import Kind

_KINDS: tuple[tuple[Kind, str], ...] = (
    ("rule", r"(?:you (?:should|must)|always|never|do not|don['’]t)\b"),
    ("identity", r"(?:my name is|i(?: am|['’]m) called|call me|i was born)\b"),
    ("preference", r"(?:i (?:prefer|like|love|hate|dislike|don['’]t like)|my favou?rite)\b"),
    ("decision", r"(?:i|we)(?: have|['’]ve)? (?:decided|chose|chosen|agreed)\b"),
    ("plan", r"(?:i|we)(?: plan| intend| (?:am|are) going to|['’](?:m|re) going to)\b"),
)
_HAS_CHANGED = re.compile(
    r"\b(?:now|nowadays|no longer|any ?more|since|these days|moved|switched|changed|stopped)\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"\A(?:(?:actually|also|anyway|btw|by the way|oh|ok|so|well),\s+)+", re.I)
_NEGATION = re.compile(
    r"""\b(?:not|no|never|cannot)\b | n['’]t\b
    | \b(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should)nt\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NAME = re.compile(r"(?<=[^\s.!?] )(?!I\b)[A-ZÀ-Þ][\w'’-]*(?: (?!I\b)[A-ZÀ-Þ][\w'’-]*)*")


def kind_of(statement: str) -> Kind:
    return next((kind for kind, opens in _KINDS if re.match(opens, statement, re.I)), "fact")


def without_lead_in(sentence: str) -> str:
    return _LEAD_IN.sub("", sentence) or sentence


def tells_of_a_change(statement: str) -> bool:
    """As opposed to a mistake: the old words were true in their time."""
    return _HAS_CHANGED.search(statement) is not None


def is_negated(statement: str) -> bool:
    return _NEGATION.search(statement) is not None


def names_in(statement: str) -> list[str]:
    """Capitalised words, but for the one that opens a sentence."""
    return _NAME.findall(statement)
