"""A small client for Ollama. Its own Python client has no timeouts for single calls."""

import json
import re
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

import httpx

from oogway.domain.errors import UnavailableError

_FACTS_LAST_SECONDS = 60
# Facts are asked for while a chat waits.
_FACTS_TIMEOUT = 2
# How soon a generation that is no longer wanted gets dropped.
_POLL_SECONDS = 0.05


class OllamaRefusedError(UnavailableError):
    """Ollama answered, with an error."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"Ollama answered: {reason}. Run `oogway doctor`.")
        self.status = status
        self.reason = reason


@dataclass(frozen=True)
class Installed:
    name: str
    digest: str
    size: int
    remote: bool


@dataclass(frozen=True)
class ModelFacts:
    remote: bool
    embeds: bool
    trained_window: int | None
    # A num_ctx in the model's own Modelfile.
    default_window: int | None
    # How many values its vectors have, as far as its file says.
    dimensions: int | None = None


def full_name(model: str) -> str:
    return model if ":" in model.rpartition("/")[2] else f"{model}:latest"


def named_as_cloud(model: str) -> bool:
    return model.endswith((":cloud", "-cloud"))


class Use:
    """The replies that a client has asked for. Each one empties the model's prompt cache."""

    def __init__(self) -> None:
        self.begun = self._ended = 0
        self._ended_at = 0.0
        self._lock = threading.Lock()

    @contextmanager
    def counted(self) -> Iterator[None]:
        with self._lock:
            self.begun += 1
        try:
            yield
        finally:
            with self._lock:
                self._ended, self._ended_at = self._ended + 1, time.monotonic()

    def has_rested(self, seconds: float) -> bool:
        return self._ended == self.begun and time.monotonic() - self._ended_at >= seconds


class _Line:
    """One request's connection, which another thread can hang up while it waits for a byte."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._hung_up = False

    def trace(self, event: str, info: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            with self._lock:
                # A copy, since httpx may close its own at any moment.
                self._socket = info["return_value"].get_extra_info("socket").dup()
            if self._hung_up:
                self.hang_up()

    def hang_up(self) -> None:
        with self._lock:
            self._hung_up = True
            if self._socket:
                with self._socket, suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)
                self._socket = None


class Ollama:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        # A proxy from the environment must not see the owner's words.
        self._http = httpx.Client(base_url=self.url, trust_env=False)
        self._facts: dict[str, tuple[float, ModelFacts]] = {}
        self.use = Use()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def version(self) -> str:
        return str(self._json("GET", "/api/version", timeout=3).get("version"))

    def installed(self) -> list[Installed]:
        return [
            Installed(
                name=model["name"],
                digest=model.get("digest", ""),
                size=model.get("size", 0),
                remote=bool(model.get("remote_host")) or named_as_cloud(model["name"]),
            )
            for model in self._json("GET", "/api/tags", timeout=5).get("models") or []
        ]

    def find(self, model: str) -> Installed | None:
        wanted = full_name(model).lower()
        return next((m for m in self.installed() if full_name(m.name).lower() == wanted), None)

    def facts(self, model: str) -> ModelFacts | None:
        """None if Ollama has no such model. While Ollama is down, the last answer stands."""
        asked_at, known = self._facts.get(model, (0.0, None))
        if known and time.monotonic() - asked_at < _FACTS_LAST_SECONDS:
            return known
        try:
            shown = self._json("POST", "/api/show", json={"model": model}, timeout=_FACTS_TIMEOUT)
            known = _facts_of(model, shown)
        except UnavailableError as error:
            if isinstance(error, OllamaRefusedError) and error.status in (400, 404):
                return None
            if known is None:
                raise
        self._facts[model] = (time.monotonic(), known)
        return known

    def embed(self, model: str, texts: list[str], timeout: float) -> list[list[float]]:
        request = {
            "model": model,
            "input": texts,
            # Otherwise a long text is cut without a word.
            "truncate": False,
            "keep_alive": "1h",
            # On the GPU, the embedder could push the chat model out.
            "options": {"num_gpu": 0},
        }
        answer = self._json("POST", "/api/embed", json=request, timeout=timeout)
        return answer.get("embeddings") or []

    def chat(self, request: dict[str, Any], abandon: Callable[[], bool]) -> dict[str, Any] | None:
        """The whole reply, or None once `abandon` is true. Hanging up makes Ollama stop."""
        line, pool = _Line(), ThreadPoolExecutor(1)
        reply = pool.submit(
            self._json,
            "POST",
            "/api/chat",
            through=self._unpooled,
            json=request | {"stream": False},
            timeout=httpx.Timeout(None, connect=5),
            extensions={"trace": line.trace},
        )
        try:
            with self.use.counted():
                while not wait([reply], _POLL_SECONDS).done:
                    if abandon():
                        return None
            return reply.result()
        finally:
            line.hang_up()
            pool.shutdown(wait=False)

    def loaded_until(self, model: str) -> datetime | None:
        """When Ollama will unload it. None if it is not in memory."""
        for loaded in self._json("GET", "/api/ps", timeout=5).get("models") or []:
            if full_name(loaded["name"]).lower() == full_name(model).lower():
                return datetime.fromisoformat(loaded["expires_at"])
        return None

    def keep_loaded(self, model: str, options: dict[str, Any], seconds: float) -> None:
        """A request without a prompt leaves the cache as it is."""
        request = {"model": model, "options": options, "keep_alive": f"{seconds:.0f}s"}
        self._json("POST", "/api/generate", json=request | {"stream": False}, timeout=30)

    def upload(self, digest: str, content: Iterator[bytes]) -> None:
        with self._call("POST", f"/api/blobs/{digest}", content=content, timeout=600):
            pass

    def follow(self, action: str, request: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """Run a pull or a create, giving each line of its progress."""
        timeout = httpx.Timeout(3600, connect=5)
        with self._call("POST", f"/api/{action}", json=request, timeout=timeout) as response:
            for line in filter(None, response.iter_lines()):
                step = json.loads(line)
                if "error" in step:
                    raise OllamaRefusedError(500, step["error"])
                yield step

    @cached_property
    def _unpooled(self) -> httpx.Client:
        """Opens a connection for each request, since only a new one can be traced to its socket."""
        limits = httpx.Limits(max_keepalive_connections=0)
        return httpx.Client(base_url=self.url, trust_env=False, limits=limits)

    def _json(self, method: str, path: str, **options: Any) -> dict[str, Any]:
        with self._call(method, path, **options) as response:
            return dict(json.loads(response.read()))

    @contextmanager
    def _call(
        self, method: str, path: str, through: httpx.Client | None = None, **options: Any
    ) -> Iterator[httpx.Response]:
        try:
            with (through or self._http).stream(method, path, **options) as response:
                if response.is_error:
                    raise OllamaRefusedError(response.status_code, _reason(response))
                yield response
        except (httpx.HTTPError, json.JSONDecodeError) as error:
            raise UnavailableError(
                f"Ollama does not answer at {self.url}. Start it, or run `oogway doctor`."
            ) from error


def _reason(response: httpx.Response) -> str:
    try:
        return str(json.loads(response.read())["error"])[:300]
    except (ValueError, KeyError, TypeError):
        return f"HTTP {response.status_code}"


def _facts_of(model: str, shown: dict[str, Any]) -> ModelFacts:
    info = shown.get("model_info") or {}
    lengths = [value for key, value in info.items() if key.endswith(".context_length")]
    dimensions = info.get(f"{info.get('general.architecture')}.embedding_length")
    num_ctx = re.search(r"^num_ctx\s+(\d+)", shown.get("parameters") or "", re.MULTILINE)
    return ModelFacts(
        remote=bool(shown.get("remote_host")) or named_as_cloud(model),
        embeds="embedding" in (shown.get("capabilities") or []),
        trained_window=int(max(lengths)) if lengths else None,
        default_window=int(num_ctx[1]) if num_ctx else None,
        dimensions=dimensions if isinstance(dimensions, int) else None,
    )
