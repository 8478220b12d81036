"""The choice of the model that does the background work, and of its window."""

from collections.abc import Callable

from oogway.domain.errors import UnavailableError
from oogway.inference.generation import Generator
from oogway.inference.model_facts import Installed, full_name
from oogway.inference.ollama import Ollama
from oogway.store import trails
from oogway.store.database import Connection

OFF = "none"

# The one that was set for distilling, if any, and the default for chats.
Models = tuple[str | None, str]


class NoModelError(UnavailableError):
    """Ollama is up, but has none of the models that could do the work."""


def choose(
    connection: Connection, ollama: Ollama, models: Models, cancelled: Callable[[], bool]
) -> tuple[Installed, Generator]:
    """Unless one is set, the model of the last chat, since another would push that out."""
    setting, chat_model = models
    last = trails.newest(connection)
    names = [setting] if setting else [last.model if last else "", chat_model]
    for name in filter(None, names):
        if (model := ollama.find(name)) and not model.remote:
            chatted = trails.newest(connection, full_name(model.name))
            num_ctx = chatted.num_ctx if chatted else None
            return model, Generator(ollama, model.name, num_ctx, cancelled)
    raise NoModelError(
        f"Ollama has no local model {names[-1]}. "
        "Set OOGWAY_DISTIL_MODEL to one that it has, or to none."
    )
