"""Has a model answer a prompt as it would in a chat, but the same way every time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from oogway.inference.generation import Generator
from oogway.inference.ollama import Ollama

SEED = 1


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
        return Generator(self.ollama, self.model, self.num_ctx, self.cancelled).reply(
            messages, self.seed
        )
