"""The place of a secret in a text, and the label that takes it."""

import re
from typing import NamedTuple

LABEL = re.compile(r"\[redacted [A-Za-z ]{3,12}\]")


class Secret(NamedTuple):
    start: int
    end: int
    kind: str
    # Only a sure one is looked for in the rest of the chat.
    is_sure: bool = True
