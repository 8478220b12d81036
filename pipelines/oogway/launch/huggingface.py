"""Imports a model from Hugging Face into Ollama."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from oogway.domain.errors import SetupError
from oogway.inference.ollama import Ollama
from oogway.launch import terminal

PREFIX = "hf:"

_WANTED = ["*.json", "*.txt", "*.safetensors", "tokenizer.model"]
_UNWANTED = ["onnx/*", "openvino/*", "original/*", "runs/*"]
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
    folder = _download(repository, cache / "downloads" / repository.replace("/", "--"))
    files = [
        f for f in folder.rglob("*") if f.is_file() and ".cache" not in f.relative_to(folder).parts
    ]
    if not any(file.suffix == ".safetensors" for file in files):
        raise SetupError(f"{repository} has no safetensors weights. Choose another model.")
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


def _download(repository: str, folder: Path) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", str(not terminal.err.is_terminal))
    # Imported here because it is slow to load, and reads the variables above as it loads.
    from huggingface_hub import snapshot_download

    terminal.say(f"Downloading {repository} from Hugging Face")
    try:
        snapshot_download(
            repository,
            local_dir=folder,
            allow_patterns=_WANTED,
            ignore_patterns=_UNWANTED,
        )
    except Exception as error:  # its own errors, its HTTP client's and the disk's
        reason = str(error).strip().partition("\n")[0]
        raise SetupError(
            f"Could not download {repository} from Hugging Face: {reason} "
            "Check the name and the network, then try again."
        ) from error
    return folder


def _blocks(file: Path, report: Callable[[float, float], None]) -> Iterator[bytes]:
    size = file.stat().st_size
    with file.open("rb") as content:
        while block := content.read(1 << 22):
            report(content.tell(), size)
            yield block


def _speaks_chatml(folder: Path) -> bool:
    tokenizer = folder / "tokenizer_config.json"
    return tokenizer.exists() and b"<|im_start|>" in tokenizer.read_bytes()
