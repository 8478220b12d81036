"""Whether anyone is chatting. Ollama serves one request at a time, and the chat goes first."""

import time

# After an answer, the owner often goes straight on, and distilling would empty the chat's cache.
QUIET_SECONDS = 10
# An answer that is never reported must not hold up distilling for long.
ANSWER_SECONDS = 30


class Activity:
    def __init__(self, quiet_seconds: float = QUIET_SECONDS) -> None:
        self._quiet_seconds = quiet_seconds
        self._answering: dict[tuple[str, str], float] = {}
        self._quiet_at = 0.0

    def asked(self, owner: str, chat_id: str) -> None:
        now = time.monotonic()
        open_ones = {chat: until for chat, until in self._answering.copy().items() if until > now}
        waits = ANSWER_SECONDS * self._quiet_seconds / QUIET_SECONDS
        self._answering = open_ones | {(owner, chat_id): now + waits}

    def answered(self, owner: str, chat_id: str) -> None:
        self._answering.pop((owner, chat_id), None)
        self._quiet_at = time.monotonic() + self._quiet_seconds

    def hurry(self, owner: str) -> None:
        """The owner is waiting for proposals, and not for an answer."""
        self._answering = {c: until for c, until in self._answering.copy().items() if c[0] != owner}
        self._quiet_at = 0.0

    def is_busy(self) -> bool:
        return time.monotonic() < max([self._quiet_at, *self._answering.copy().values()])
