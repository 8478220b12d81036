"""Imports a model from Hugging Face into Ollama."""

import hashlib
import os
import re
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from oogway.domain.errors import SetupError
from oogway.inference.ollama import Ollama
from oogway.launch import terminal

PREFIX = "hf:"

# The model's own files and its pooling settings, without copies in other formats.
_WANTED = re.compile(r"(?:\d_\w+/)?[\w.-]+\.(?:json|txt|safetensors|model)")
# With Ollama's defaults a small model wanders, and is penalised for repeating a recalled fact.
_SAMPLING = {"temperature": 0.2, "repeat_penalty": 1.0}
_CHATML = (
    "{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)


def ollama_name(model: str) -> str:
    """The name under which Ollama knows a model, be it given as `hf:ORG/NAME` or not."""
    return model.removeprefix(PREFIX).lower() if model.startswith(PREFIX) else model


def import_model(ollama: Ollama, model: str, cache: Path, *, embeds: bool) -> None:
    repository = model.removeprefix(PREFIX)
    folder = cache / "downloads" / re.sub(r"\W", "-", repository)
    files = _download(repository, folder)
    # `ollama create` fails on a sentence-transformers folder; its files go up one by one instead.
    request: dict[str, Any] = {"model": ollama_name(model), "files": {}}
    with terminal.progress(f"Handing {repository} to Ollama") as report:
        for file in files:
            with file.open("rb") as content:
                digest = f"sha256:{hashlib.file_digest(content, 'sha256').hexdigest()}"
            ollama.upload(digest, _blocks(file, report))
            request["files"][file.relative_to(folder).as_posix()] = digest
    if not embeds:
        request |= {"quantize": "q4_K_M", "parameters": dict(_SAMPLING)}
        # Ollama recognises most chat templates by itself, but not every variant of ChatML.
        if _speaks_chatml(folder):
            request["template"] = _CHATML
            request["parameters"]["stop"] = ["<|im_end|>", "<|im_start|>"]
    with terminal.progress(f"Converting {repository}{'' if embeds else ' (minutes)'}") as report:
        for step in ollama.follow("create", request):
            if step.get("total"):
                report(step.get("completed", 0), step["total"])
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


def _blocks(file: Path, report: Callable[[float, float], None]) -> Iterator[bytes]:
    size = file.stat().st_size
    with file.open("rb") as content:
        while block := content.read(1 << 22):
            report(content.tell(), size)
            yield block


def _speaks_chatml(folder: Path) -> bool:
    tokenizer = folder / "tokenizer_config.json"
    return tokenizer.exists() and b"<|im_start|>" in tokenizer.read_bytes()
