"""Has a model answer a prompt as it would in a chat, but the same way every time."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from oogway.domain.errors import BadReplyError, UnavailableError
from oogway.inference.generation import CancelledError
from oogway.inference.ollama import Ollama, OllamaRefusedError
from oogway.writeback.archive import words_of

SEED = 1
# Tokens. The first is as much as anyone will read fifty times over. The second is for a model
# that spends it all on reasoning, although it was told not to.
_ROOM = (160, 2000)
_TIMEOUT_SECONDS = 900


@dataclass(frozen=True)
class Answerer:
    ollama: Ollama
    model: str
    # As a chat would send it, or None where that sends none: any other would reload the model.
    num_ctx: int | None
    seed: int = SEED
    cancelled: Callable[[], bool] = bool

    def answer(self, messages: Sequence[Mapping[str, object]]) -> str:
        """Without its reasoning, and empty if there was nothing else."""
        request = {"model": self.model, "messages": messages, "think": False}
        options = {"seed": self.seed, "temperature": 0}
        options |= {"num_ctx": self.num_ctx} if self.num_ctx else {}
        for room in _ROOM:
            reply = self._send(request | {"options": options | {"num_predict": room}})
            content = str((reply.get("message") or {}).get("content") or "")
            if text := words_of("assistant", content.rpartition("</think>")[2]).strip():
                return f"{text} …" if reply.get("done_reason") == "length" else text
        return ""

    def _send(self, request: dict[str, Any]) -> dict[str, Any]:
        deadline = time.monotonic() + _TIMEOUT_SECONDS

        def abandon() -> bool:
            if self.cancelled():
                raise CancelledError(f"{self.model} was stopped, to let other work go first.")
            return time.monotonic() > deadline

        try:
            reply = None if abandon() else self.ollama.chat(request, abandon)
        except OllamaRefusedError as refusal:
            # Ollama's reason may quote the owner's question, and errors get logged.
            raise UnavailableError(
                f"Ollama answered HTTP {refusal.status} for {self.model}. Run `oogway doctor`."
            ) from None
        if reply is None:
            minutes = _TIMEOUT_SECONDS // 60
            raise BadReplyError(
                f"{self.model} did not answer in {minutes} minutes. Use a smaller model."
            )
        return reply
