"""Ollama and its models: a server is found or started, and the models are chosen and fetched.

They are pulled from Ollama's registry or, if named as `hf:ORG/NAME`, imported from Hugging Face.
"""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from oogway.domain.errors import SetupError
from oogway.inference.model_facts import Installed, full_name
from oogway.inference.ollama import Ollama, OllamaRefusedError
from oogway.launch import conda, terminal
from oogway.launch.folders import choices_of, locked, log_file
from oogway.launch.processes import LOOPBACK, Server, Supervised, free_port
from oogway.launch.settings import SETTINGS_FILE, Settings
from oogway.writeback.distil.model_choice import OFF

_HUGGING_FACE = "hf:"

# The model's own files and its pooling settings, without copies in other formats.
_MODEL_FILE = re.compile(r"(?:\d_\w+/)?[\w.-]+\.(?:json|txt|safetensors|model)")

Purpose = Literal["chat", "embed"]

_GB = 10**9
# The largest model that is still bearable without a GPU.
_CPU_BUDGET = 3 * _GB
# The rest of the GPU's memory goes to the context window.
_SHARE_OF_GPU = 0.6

_USUAL_PORT = 11434
_PRIVATE_PORT = 11435
_OLLAMA_HOME = "ollama-home"


@contextmanager
def running_ollama(settings: Settings) -> Iterator[Ollama]:
    if url := existing_ollama_url(settings):
        with Ollama(url) as client:
            yield client
        return
    private = ollama_server(settings)
    with (
        private.in_use(
            lambda: _start_ollama(settings, private, free_port(private.port or _PRIVATE_PORT))
        ),
        Ollama(f"http://{LOOPBACK}:{private.port}") as client,
    ):
        private.wait_until(client.is_up, 120)
        yield client


def existing_ollama_url(settings: Settings) -> str | None:
    """The Ollama that the settings name, else one that runs where Ollama's own tools look."""
    if settings.ollama_url:
        return settings.ollama_url
    host = os.environ.get("OLLAMA_HOST", "").rstrip("/").replace("0.0.0.0", LOOPBACK) or LOOPBACK
    host = LOOPBACK + host if host.startswith(":") else host
    if "://" not in host:
        host = f"http://{host}" if re.search(r":\d+$", host) else f"http://{host}:{_USUAL_PORT}"
    with Ollama(host) as client:
        return host if client.is_up() else None


def ollama_server(settings: Settings) -> Server:
    # One for each cache, since two on one folder of models would prune each other's downloads.
    return Server(
        "Ollama", settings.cache, settings.cache / _OLLAMA_HOME, log_file(settings, "ollama")
    )


def ollama_part(settings: Settings) -> Supervised:
    private = ollama_server(settings)
    return Supervised(private, lambda: _start_ollama(settings, private, private.port))


def name_in_use(settings: Settings, purpose: Purpose) -> str:
    """The model for a purpose, without asking or fetching anything."""
    chosen = _from_settings(settings, purpose) or choices_of(settings).read().get(purpose)
    return full_name(ollama_name(chosen or _defaults(purpose).usual))


def provide(settings: Settings, ollama: Ollama, purpose: Purpose) -> str:
    """Choose and fetch a model. A setting wins, then the earlier choice, then what is there."""
    with locked(settings.cache / "models.fetch"):
        if wanted := _from_settings(settings, purpose):
            _fetch(settings, ollama, wanted, purpose)
        else:
            earlier = choices_of(settings).read().get(purpose)
            if not (earlier and ollama.find(ollama_name(earlier))):
                choices_of(settings).update(**{purpose: _choose(settings, ollama, purpose)})
    name = name_in_use(settings, purpose)
    if purpose == "embed" and (facts := ollama.facts(name)) and facts.remote:
        raise SetupError(f"{name} runs in the cloud. Set OOGWAY_EMBED_MODEL to a local embedder.")
    return name


def provide_embedder(settings: Settings, ollama: Ollama, model: str) -> str:
    """Fetch a library's embedder. Returns the name under which Ollama knows it."""
    with locked(settings.cache / "models.fetch"):
        _fetch(settings, ollama, model, "embed", chosen_by="--model")
    name = full_name(ollama_name(model))
    if (facts := ollama.facts(name)) and facts.remote:
        raise SetupError(f"{name} runs in the cloud. Pass --model with a local embedder.")
    return name


def for_distilling(settings: Settings) -> str | None:
    """The model that distils. None means the last chat's, which is in memory already."""
    wanted = settings.distil_model
    if wanted and wanted.lower() == OFF:
        return OFF
    return wanted and full_name(ollama_name(wanted))


def provide_for_distilling(settings: Settings, ollama: Ollama) -> None:
    if settings.distil_model and for_distilling(settings) != OFF:
        with locked(settings.cache / "models.fetch"):
            _fetch(settings, ollama, settings.distil_model, "distil")


def advice(settings: Settings, purpose: Purpose) -> str | None:
    defaults = _defaults(purpose)
    fallback = full_name(ollama_name(defaults.fallback))
    if _from_settings(settings, purpose) or name_in_use(settings, purpose) != fallback:
        return None
    return (
        f"{fallback} is a small stand-in, chosen because Ollama's registry could not be reached. "
        f"When it can, put the line OOGWAY_{purpose.upper()}_MODEL={defaults.usual} in "
        f"{settings.home / SETTINGS_FILE}, and start again."
    )


def ollama_name(model: str) -> str:
    """The name under which Ollama knows a model, be it given as `hf:ORG/NAME` or not."""
    return model.removeprefix(_HUGGING_FACE).lower() if model.startswith(_HUGGING_FACE) else model


def _start_ollama(settings: Settings, private: Server, port: int) -> None:
    program = shutil.which("ollama")
    if program is None:
        build = "cuda*" if conda.has_cuda() else "cpu*" if sys.platform == "linux" else "*"
        program = str(conda.provide(settings.cache, "ollama", [f"ollama * {build}"]) / "ollama")
    home = settings.cache / _OLLAMA_HOME
    home.mkdir(exist_ok=True)
    environment = os.environ | {
        "HOME": str(home),
        "OLLAMA_HOST": f"{LOOPBACK}:{port}",
        "OLLAMA_MODELS": str(home / "models"),
        "OLLAMA_NO_CLOUD": "1",
        # Either would write prompts to the disk.
        "OLLAMA_DEBUG": "0",
        "OLLAMA_DEBUG_LOG_REQUESTS": "0",
    }
    private.spawn([program, "serve"], port, env=environment)


@dataclass(frozen=True)
class _Defaults:
    """The models for a purpose, when the owner has none and names none."""

    usual: str
    # For where Ollama's registry cannot be reached.
    fallback: str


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
    if ollama.find(ollama_name(model)):
        return
    try:
        if model.startswith(_HUGGING_FACE):
            _import_from_hugging_face(ollama, model, settings.cache, embeds=purpose == "embed")
            return
        with terminal.progress(f"Pulling {model}") as report:
            ollama.pull(model, report)
    except OllamaRefusedError as error:
        chosen_by = chosen_by or f"OOGWAY_{purpose.upper()}_MODEL"
        raise SetupError(
            f"Ollama could not get {model}: {error.reason}. Check the network, or set "
            f"{chosen_by} to another Ollama name or to hf:ORG/NAME."
        ) from error


def _import_from_hugging_face(ollama: Ollama, model: str, cache: Path, *, embeds: bool) -> None:
    repository = model.removeprefix(_HUGGING_FACE)
    folder = cache / "downloads" / re.sub(r"\W", "-", repository)
    files = _download(repository, folder)
    # `ollama create` fails on a sentence-transformers folder; its files go up one by one instead.
    with terminal.progress(f"Handing {repository} to Ollama"):
        digests = {file.relative_to(folder).as_posix(): ollama.upload(file) for file in files}
    with terminal.progress(f"Converting {repository}{'' if embeds else ' (minutes)'}") as report:
        chatml = _speaks_chatml(folder)
        ollama.create(ollama_name(model), digests, report, embeds=embeds, chatml=chatml)
    shutil.rmtree(folder)


def _download(repository: str, folder: Path) -> list[Path]:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
    # Imported here because it is slow to load, and reads the variables above as it loads.
    from huggingface_hub import hf_hub_download, model_info

    try:
        listed = model_info(repository, files_metadata=True).siblings or []
        wanted = {f.rfilename: f.size or 0 for f in listed if _MODEL_FILE.fullmatch(f.rfilename)}
        if not any(name.endswith(".safetensors") for name in wanted):
            raise FileNotFoundError("it has no safetensors weights.")
        with _watching(f"Downloading {repository}", folder, sum(wanted.values())):
            return [Path(hf_hub_download(repository, name, local_dir=folder)) for name in wanted]
    except Exception as error:  # its own errors, its HTTP client's and the disk's
        reason = str(error).strip().partition("\n")[0]
        raise SetupError(
            f"Could not download {repository} from Hugging Face: {reason} "
            "Check the name and the network, then try again."
        ) from error


@contextmanager
def _watching(label: str, folder: Path, size: int) -> Iterator[None]:
    """Show a folder filling up. The library's own bars would garble ours."""
    done = threading.Event()

    def watch(report: Callable[[float, float], None]) -> None:
        while size and not done.wait(0.3):
            with suppress(OSError):
                report(sum(file.stat().st_size for file in folder.rglob("*")), size)

    with terminal.progress(label) as report:
        threading.Thread(target=watch, args=[report], daemon=True).start()
        try:
            yield
        finally:
            done.set()


def _speaks_chatml(folder: Path) -> bool:
    tokenizer = folder / "tokenizer_config.json"
    return tokenizer.exists() and b"<|im_start|>" in tokenizer.read_bytes()
