"""What must be known of the answering model: whether it is local, and how much it can read."""

from dataclasses import dataclass

from oogway.chat.runtime import Runtime
from oogway.domain.errors import UnavailableError
from oogway.inference.model_facts import DEFAULT_WINDOW, full_name, named_as_cloud

# A model outside Ollama reports an overflow itself, so its chat is not trimmed on a guess.
UNKNOWN_WINDOW = 128_000


@dataclass(frozen=True)
class Answerer:
    is_local: bool
    window: int


def describe(
    runtime: Runtime, model: str, said_local: bool | None, num_ctx: int | None
) -> Answerer:
    """A model is local only if someone vouches for it, and nobody says otherwise."""
    is_ours = full_name(model) == full_name(runtime.chat_model)
    try:
        facts = runtime.ollama.facts(model)
    except UnavailableError:
        facts = None
    vouched = said_local if said_local is not None else facts is not None or is_ours
    is_local = vouched and not named_as_cloud(model) and not (facts and facts.remote)
    if facts is None or not is_local:
        return Answerer(is_local, num_ctx or (DEFAULT_WINDOW if is_ours else UNKNOWN_WINDOW))
    window = num_ctx or facts.default_window or DEFAULT_WINDOW
    return Answerer(is_local, min(window, facts.trained_window or window))
