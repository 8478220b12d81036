"""Has a model answer a prompt as it would in a chat, but the same way every time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from oogway.inference.generation import Call
from oogway.inference.ollama import Ollama
from oogway.writeback.archive import words_of

SEED = 1
# Tokens. The first is as much as anyone will read fifty times over. The second is for a model
# that spends it all on reasoning, although it was told not to.
_ROOM = (160, 2000)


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
        call = Call(self.ollama, self.model, self.cancelled, "Use another model.")
        for room in _ROOM:
            content, is_cut = call.send(request | {"options": options | {"num_predict": room}})
            if text := words_of("assistant", content.rpartition("</think>")[2]).strip():
                return f"{text} …" if is_cut else text
        return ""
