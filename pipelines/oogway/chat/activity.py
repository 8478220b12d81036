"""Activity: who is chatting, and with which prompt. Background work gives way by this."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from oogway.context.messages import ChatMessage
from oogway.inference.model_facts import ChatSetup

# After an answer, the owner often goes straight on.
QUIET_SECONDS = 10
# Until then he may be reading or typing. Ollama by itself drops a model after half of this.
AWAY_SECONDS = 600
# An answer whose end is never reported counts as under way for so many times either wait.
_UNREPORTED = 3


@dataclass(frozen=True)
class LastPrompt:
    """How the next prompt of a chat will begin. It is never stored."""

    owner: str
    chat_id: str
    setup: ChatSetup
    messages: list[ChatMessage]
    made_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    # By the activity's clock.
    answered_at: float | None = None


class Activity:
    """The answers that are under way in this process, and when the last one ended."""

    def __init__(
        self,
        quiet_seconds: float = QUIET_SECONDS,
        away_seconds: float = AWAY_SECONDS,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.clock = clock
        self.last_prompt: LastPrompt | None = None
        self._quiet_seconds, self._away_seconds = quiet_seconds, away_seconds
        self._lock = threading.Lock()
        # When each was asked for, by owner, chat and answer.
        self._under_way: dict[tuple[str, str, str | None], float] = {}
        self._quiet_at = self._away_at = -float("inf")
        self._is_hurried = False

    def asked(self, owner: str, chat_id: str, answer_id: str | None) -> None:
        with self._lock:
            self._under_way = self._asked_within(_UNREPORTED * self._away_seconds)
            self._under_way[owner, chat_id, answer_id] = self.clock()
            self._is_hurried = False

    def answered(self, owner: str, chat_id: str, answer_id: str | None, text: str) -> None:
        with self._lock:
            for id in {answer_id, None}:
                self._under_way.pop((owner, chat_id, id), None)
            last = self.last_prompt
            if last and (last.owner, last.chat_id, last.answered_at) == (owner, chat_id, None):
                messages = [*last.messages, {"role": "assistant", "content": text}]
                self.last_prompt = replace(last, messages=messages, answered_at=self.clock())
        self.chatted(0)

    def chatted(self, seconds_ago: float) -> None:
        at = self.clock() - max(seconds_ago, 0)
        self._quiet_at, self._away_at = at + self._quiet_seconds, at + self._away_seconds

    def looked_up(self) -> None:
        """Note a script's single question, which leaves nothing worth keeping in the cache."""
        self._quiet_at = self.clock() + self._quiet_seconds

    def hurry(self, owner: str) -> None:
        """Let distilling start at once, since the owner waits for proposals."""
        with self._lock:
            self._under_way = {key: at for key, at in self._under_way.items() if key[0] != owner}
            self._quiet_at, self._is_hurried = -float("inf"), True

    def is_busy(self) -> bool:
        """Whether work that takes only the processor from a chat should wait briefly."""
        answering = self._asked_within(_UNREPORTED * self._quiet_seconds)
        return bool(answering) or self.clock() < self._quiet_at

    def is_answering(self) -> bool:
        return bool(self._asked_within(_UNREPORTED * self._away_seconds))

    def is_present(self) -> bool:
        return self.is_busy() or self.is_answering() or self.clock() < self._away_at

    def is_hurried(self) -> bool:
        return self._is_hurried and not self.is_busy()

    def _asked_within(self, seconds: float) -> dict[tuple[str, str, str | None], float]:
        since = self.clock() - seconds
        return {key: at for key, at in self._under_way.copy().items() if at > since}
