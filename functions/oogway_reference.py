"""
title: Reference
description: Also search your documents in this chat.
"""

# Built from functions/src/switch.py by functions/build.py. Edit the sources.
from typing import Any
from urllib.parse import quote

BOOK = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="black" '
    'stroke-width="1.6" stroke-linejoin="round">'
    '<path d="M12 6.5Q8 4 3 5v13.5q5-1 9 1.5 4-2.5 9-1.5V5q-5-1-9 1.5V20"/></svg>'
)


class Filter:
    """Only a switch: the pipe and the memory filter look whether it is on."""

    def __init__(self) -> None:
        self.toggle = True
        self.icon = f"data:image/svg+xml,{quote(BOOK)}"

    async def inlet(self, body: dict[str, Any]) -> dict[str, Any]:
        return body
