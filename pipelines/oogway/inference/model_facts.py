"""The typed facts about Ollama's models, and the rules for their names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

# The window that Ollama gives a request that names none, on a GPU below 24 GB.
DEFAULT_WINDOW = 4096


@dataclass(frozen=True)
class Installed:
    """A model in Ollama's list."""

    name: str
    digest: str
    size: int
    # It runs in Ollama's cloud.
    remote: bool


@dataclass(frozen=True)
class ModelFacts:
    """What a model can do, as its own file declares it."""

    remote: bool
    embeds: bool
    trained_window: int | None
    # One that is set in the model's own Modelfile.
    default_window: int | None
    # How many values its vectors have.
    dimensions: int | None = None


@dataclass(frozen=True)
class ChatSetup:
    """The way in which a chat calls its model. With any other, Ollama would load it again."""

    model: str
    window: int | None
    # As the chat sends them. Only the client looks inside.
    options: Mapping[str, object]
    tools: Sequence[Mapping[str, object]]


def full_name(model: str) -> str:
    return model if ":" in model.rpartition("/")[2] else f"{model}:latest"


def is_same_model(one: str, other: str) -> bool:
    return full_name(one).lower() == full_name(other).lower()


def named_as_cloud(model: str) -> bool:
    return model.endswith((":cloud", "-cloud"))
