"""Recognises a command in an owner's message.

A command counts only at the very start of a message. Further in, it could be someone else's words.
"""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from oogway.domain.memory import Kind

# Open WebUI keeps "/model" for its own model menu, so in the browser it is spelt "/models".
NAMES = ("remember", "reference", "model", "models", "help")
# Passed to a model, these would get a cheerful "done" when nothing was.
UNSUPPORTED = ("erase", "forget", "correct", "settle", "private", "review", "memories", "history")

_SLASH = re.compile(r"\s*/([A-Za-z]{3,12})(?:[:\s]\s*|\Z)")
_LEAD_IN = r"(?:please|oogway|hey|hi|ok|okay|oh|and|also|thanks|now|btw|by the way)[,.!]?\s+"
_REMEMBER_THAT = re.compile(
    rf"\s*(?:{_LEAD_IN}){{0,4}}remember(?:,? please,?)?(?: that[:,]?\s+|(?: this)?:\s*)(?=\S)", re.I
)
# "Remember that time we …" and "remember that script you wrote" point at the past.
_REMINISCENCE = re.compile(
    r"""(?:(?:one\ )?time|day|night|thing)\ (?:when|where|that|i|we|you|about|in|at)\b
    | (?!yesterday|today|once|last|when|if|after|before|in\b|on\b|i\b|we\b|you\b|my\b|the\b)
      \w+(?:\ \w+)?\ (?:you|we)
      \ (?:wrote|gave|made|said|told|showed|suggested|mentioned|discussed|talked)\b""",
    re.I | re.VERBOSE,
)
_PASTED = re.compile(
    r"^\W{0,4}(?:you|user|human|assistant|chatgpt|claude|gemini|copilot|ai)(?: said)?\W{0,2}:",
    re.I | re.MULTILINE,
)
# Someone typing a thing to remember stops sooner than this; a pasted page does not.
_LONGEST_TYPED = 600
_SENTENCE_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)\s+(?![a-z])|\n"
)
_REQUEST = re.compile(
    r"""(?:(?:now|please|so|and|then|also),?\ )*
    (?:give|tell|show|write|make|plan|suggest|recommend|list|find|help|explain|draft|create|let
    |what|how|which|who|why|can|could|would|thanks|thank)\b""",
    re.I | re.VERBOSE,
)
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("rule", r"(?:you (?:should|must)|always|never|do not|don['’]t)\b"),
    ("identity", r"(?:my name is|i(?: am|['’]m) called|call me|i was born)\b"),
    ("preference", r"(?:i (?:prefer|like|love|hate|dislike|don['’]t like)|my favou?rite)\b"),
    ("decision", r"(?:i|we)(?: have|['’]ve)? (?:decided|chose|chosen|agreed)\b"),
    ("plan", r"(?:i|we)(?: plan| intend| (?:am|are) going to|['’](?:m|re) going to)\b"),
)


@dataclass(frozen=True)
class Command:
    name: str
    argument: str
    # Where the argument starts in the message.
    start: int
    # False when the message goes on to ask for something else, which the model must answer.
    is_whole_message: bool = True


def parse(message: str) -> Command | None:
    if slash := _SLASH.match(message):
        name = slash[1].lower()
        if name in UNSUPPORTED or get_close_matches(name, NAMES, cutoff=0.8):
            return Command(name, message[slash.end() :].rstrip(), slash.end())
        return None
    opening = _REMEMBER_THAT.match(message)
    return _remember_that(message, opening.end()) if opening else None


def kind_of(statement: str) -> Kind:
    return next((kind for kind, opens in _KINDS if re.match(opens, statement, re.I)), "fact")


def _remember_that(message: str, start: int) -> Command | None:
    rest = message[start:].rstrip()
    if len(rest) > _LONGEST_TYPED or _PASTED.search(rest) or _REMINISCENCE.match(rest):
        return None
    end = position = 0
    for stop, resume in [*(b.span() for b in _SENTENCE_BREAK.finditer(rest)), (len(rest), 0)]:
        sentence = rest[position:stop]
        if "?" in sentence[-3:] or (end and _REQUEST.match(sentence)):
            break
        end, position = stop, resume
        if "\n\n" in rest[stop : stop + 3]:
            break
    return Command("remember", rest[:end], start, end == len(rest)) if end else None
