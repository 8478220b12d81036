"""Recognises a command in an owner's message.

A command counts only at the very start of a message. Further in, it could be someone else's words.
"""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from oogway.chat import remembering

# Open WebUI keeps "/model" for its own model menu, so in the browser it is spelt "/models".
NAMES = ("remember", "reference", "model", "models", "help")
# Passed to a model, these would get a cheerful "done" when nothing was.
UNSUPPORTED = ("erase", "forget", "correct", "settle", "private", "review", "memories", "history")

_SLASH = re.compile(r"\s*/([A-Za-z]{3,12})(?:[:\s]\s*|\Z)")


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
        name, start = slash[1].lower(), slash.end()
        if name not in UNSUPPORTED and not get_close_matches(name, NAMES, cutoff=0.8):
            return None
        if name == "remember":
            start = remembering.after_that(message, start)
        return Command(name, message[start:].rstrip(), start)
    if found := remembering.statement_in(message):
        return Command("remember", message[found.start : found.end], found.start, found.is_all)
    return None
