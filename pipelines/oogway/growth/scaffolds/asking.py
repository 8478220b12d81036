"""Puts a question to a model as a new chat would, with one passage or with none, and no memory."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from oogway.context import citations, prompt
from oogway.domain.errors import BadReplyError, UnavailableError
from oogway.domain.items import Item, Source
from oogway.inference.generation import CancelledError
from oogway.inference.ollama import Ollama, OllamaRefusedError
from oogway.review import identity
from oogway.writeback.archive import words_of

_SEED = 1
# Tokens for each try. A model that reasons although it was told not to needs the second.
_ROOM = (200, 2000)
_TIMEOUT_SECONDS = 900
# Otherwise an answer is cut off before it comes to the point.
_BRIEFLY = "Answer in one or two sentences."
_REMEDY = "Chat with another model, and run `oogway scaffolds test` again."


@dataclass(frozen=True)
class Asker:
    ollama: Ollama
    model: str
    # The chat's own, or None where it sends none: any other would reload the model.
    num_ctx: int | None
    cancelled: Callable[[], bool]

    def answer(self, question: str, passage: Item | None) -> str:
        notes = prompt.notes([Source(passage, 1)] if passage else [], [], datetime.now(UTC), UTC)
        messages = prompt.inject(
            [{"role": "user", "content": question}],
            f"{prompt.opening(identity.DEFAULT.text)} {_BRIEFLY}",
            notes,
        )
        request = {"model": self.model, "messages": messages, "think": False}
        options = {"seed": _SEED, "temperature": 0}
        options |= {"num_ctx": self.num_ctx} if self.num_ctx else {}
        for room in _ROOM:
            said = self._send(request | {"options": options | {"num_predict": room}})
            if text := words_of("assistant", said).strip():
                return citations.without_markers(text)
        raise BadReplyError(f"{self.model} gave only empty answers. {_REMEDY}")

    def _send(self, request: dict[str, Any]) -> str:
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
            raise BadReplyError(f"{self.model} did not answer in {minutes} minutes. {_REMEDY}")
        return str((reply.get("message") or {}).get("content") or "")
