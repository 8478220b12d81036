"""Chooses the chat model and the embedder, and fetches them if Ollama lacks them."""

import subprocess
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from oogway.domain.errors import SetupError
from oogway.inference.model_facts import Installed, full_name
from oogway.inference.ollama import Ollama, OllamaRefusedError
from oogway.launch import huggingface, terminal
from oogway.launch.files import choices_of, locked
from oogway.launch.settings import SETTINGS_FILE, Settings
from oogway.writeback.distil.model_choice import OFF

Purpose = Literal["chat", "embed"]

_GB = 10**9
# The largest model that is still bearable without a GPU.
_CPU_BUDGET = 3 * _GB
# The rest of the GPU's memory goes to the context window.
_SHARE_OF_GPU = 0.6


@dataclass(frozen=True)
class _Defaults:
    usual: str
    # For where Ollama's registry cannot be reached.
    fallback: str


def name_in_use(settings: Settings, purpose: Purpose) -> str:
    """The model for a purpose, without asking or fetching anything."""
    chosen = _from_settings(settings, purpose) or choices_of(settings).read().get(purpose)
    return full_name(huggingface.ollama_name(chosen or _defaults(purpose).usual))


def provide(settings: Settings, ollama: Ollama, purpose: Purpose) -> str:
    """A setting wins, then the earlier choice, then what Ollama has, then a download."""
    with locked(settings.cache / "models.fetch"):
        if wanted := _from_settings(settings, purpose):
            _fetch(settings, ollama, wanted, purpose)
        else:
            earlier = choices_of(settings).read().get(purpose)
            if not (earlier and ollama.find(huggingface.ollama_name(earlier))):
                choices_of(settings).update(**{purpose: _choose(settings, ollama, purpose)})
    name = name_in_use(settings, purpose)
    if purpose == "embed" and (facts := ollama.facts(name)) and facts.remote:
        raise SetupError(f"{name} runs in the cloud. Set OOGWAY_EMBED_MODEL to a local embedder.")
    return name


def provide_embedder(settings: Settings, ollama: Ollama, model: str) -> str:
    """One that is named for a library. Returns the name under which Ollama knows it."""
    with locked(settings.cache / "models.fetch"):
        _fetch(settings, ollama, model, "embed", chosen_by="--model")
    name = full_name(huggingface.ollama_name(model))
    if (facts := ollama.facts(name)) and facts.remote:
        raise SetupError(f"{name} runs in the cloud. Pass --model with a local embedder.")
    return name


def for_distilling(settings: Settings) -> str | None:
    """None leaves it to the chats: the model that was last used is in memory already."""
    wanted = settings.distil_model
    if wanted and wanted.lower() == OFF:
        return OFF
    return wanted and full_name(huggingface.ollama_name(wanted))


def provide_for_distilling(settings: Settings, ollama: Ollama) -> None:
    if settings.distil_model and for_distilling(settings) != OFF:
        with locked(settings.cache / "models.fetch"):
            _fetch(settings, ollama, settings.distil_model, "distil")


def advice(settings: Settings, purpose: Purpose) -> str | None:
    defaults = _defaults(purpose)
    fallback = full_name(huggingface.ollama_name(defaults.fallback))
    if _from_settings(settings, purpose) or name_in_use(settings, purpose) != fallback:
        return None
    return (
        f"{fallback} is a small stand-in, chosen because Ollama's registry could not be reached. "
        f"When it can, put the line OOGWAY_{purpose.upper()}_MODEL={defaults.usual} in "
        f"{settings.home / SETTINGS_FILE}, and start again."
    )


def _from_settings(settings: Settings, purpose: Purpose) -> str | None:
    return settings.chat_model if purpose == "chat" else settings.embed_model


def _defaults(purpose: Purpose) -> _Defaults:
    if purpose == "embed":
        return _Defaults("nomic-embed-text", "hf:intfloat/e5-small-v2")
    usual = "llama3.1:8b" if _size_budget() >= 5 * _GB else "llama3.2:3b"
    return _Defaults(usual, "hf:HuggingFaceTB/SmolLM2-1.7B-Instruct")


def _choose(settings: Settings, ollama: Ollama, purpose: Purpose) -> str:
    defaults = _defaults(purpose)
    if present := ollama.local_models(embeds=purpose == "embed"):
        usual = (model for model in present if model.name.startswith(defaults.usual))
        return next(usual, _largest_that_fits(present)).name
    try:
        _fetch(settings, ollama, defaults.usual, purpose)
    except SetupError:
        terminal.warn(f"Could not pull {defaults.usual}; taking {defaults.fallback} instead.")
        _fetch(settings, ollama, defaults.fallback, purpose)
        return defaults.fallback
    return defaults.usual


def _largest_that_fits(models: list[Installed]) -> Installed:
    by_size, budget = sorted(models, key=lambda model: model.size), _size_budget()
    return next((model for model in reversed(by_size) if model.size <= budget), by_size[0])


def _size_budget() -> float:
    query = ["nvidia-smi", "--query-gpu=memory.total", "--format=csv,noheader,nounits"]
    with suppress(OSError, subprocess.SubprocessError, ValueError):
        mebibytes = subprocess.check_output(query, text=True, timeout=10).split()
        return max(_CPU_BUDGET, max(map(int, mebibytes)) * 2**20 * _SHARE_OF_GPU)
    return _CPU_BUDGET


def _fetch(
    settings: Settings, ollama: Ollama, model: str, purpose: str, chosen_by: str = ""
) -> None:
    if ollama.find(huggingface.ollama_name(model)):
        return
    try:
        if model.startswith(huggingface.PREFIX):
            huggingface.import_model(ollama, model, settings.cache, embeds=purpose == "embed")
            return
        with terminal.progress(f"Pulling {model}") as report:
            ollama.pull(model, report)
    except OllamaRefusedError as error:
        chosen_by = chosen_by or f"OOGWAY_{purpose.upper()}_MODEL"
        raise SetupError(
            f"Ollama could not get {model}: {error.reason}. Check the network, or set "
            f"{chosen_by} to another Ollama name or to hf:ORG/NAME."
        ) from error
