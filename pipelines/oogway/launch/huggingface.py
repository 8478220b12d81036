"""Imports a model from Hugging Face into Ollama."""

import os
import re
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from oogway.domain.errors import SetupError
from oogway.inference.ollama import Ollama
from oogway.launch import terminal

PREFIX = "hf:"

# The model's own files and its pooling settings, without copies in other formats.
_WANTED = re.compile(r"(?:\d_\w+/)?[\w.-]+\.(?:json|txt|safetensors|model)")


def ollama_name(model: str) -> str:
    """The name under which Ollama knows a model, be it given as `hf:ORG/NAME` or not."""
    return model.removeprefix(PREFIX).lower() if model.startswith(PREFIX) else model


def import_model(ollama: Ollama, model: str, cache: Path, *, embeds: bool) -> None:
    repository = model.removeprefix(PREFIX)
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
        wanted = {f.rfilename: f.size or 0 for f in listed if _WANTED.fullmatch(f.rfilename)}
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
