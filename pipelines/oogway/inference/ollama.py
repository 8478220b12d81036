"""The client for Ollama, and the only module that knows its requests and replies.

The `ollama` package embeds, pulls, creates and keeps models loaded. The rest is sent directly: the
package leaves out whether a model runs in the cloud, has no call for the version, and in a chat
cannot forbid truncation, pass tools on unchanged, or hang up before the first token.
"""

import json
import os
import re
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import httpx

from oogway.domain.errors import UnavailableError
from oogway.inference.model_facts import (
    ChatSetup,
    Installed,
    ModelFacts,
    is_same_model,
    named_as_cloud,
)


@contextmanager
def _hiding_variables(pattern: str) -> Iterator[None]:
    names = [name for name in os.environ if re.fullmatch(pattern, name, re.IGNORECASE)]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(hidden)


# As it loads, the package makes a client from these, and fails on a SOCKS proxy or a typing error.
with _hiding_variables(r"\w+_PROXY|OLLAMA_HOST|SSL_CERT_\w+"):
    import ollama

Messages = Sequence[Mapping[str, object]]
# Is told how much of how much is done.
Progress = Callable[[float, float], None]

_FACTS_LAST_SECONDS = 60
# Facts are asked for while a chat waits.
_FACTS_TIMEOUT = 2
_FETCH_TIMEOUT = httpx.Timeout(3600, connect=5)
# How soon a generation that is no longer wanted gets dropped.
_POLL_SECONDS = 0.05
_LONGEST_REASON = 300
# With Ollama's defaults a small model wanders, and is penalised for repeating a recalled fact.
_SAMPLING = {"temperature": 0.2, "repeat_penalty": 1.0}
_CHATML = (
    "{{- range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)


class OllamaRefusedError(UnavailableError):
    """Ollama answered, with an error."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"Ollama answered: {reason}. Run `oogway doctor`.")
        self.status = status
        self.reason = reason


@dataclass(frozen=True)
class Completion:
    """The text that a model generated."""

    text: str
    # It ran out of tokens.
    is_cut: bool


class Usage:
    """A count of the replies that a client has asked for. Each one empties the prompt cache."""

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


class Ollama:
    """One Ollama server. Every failure of it is an `UnavailableError`."""

    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self.usage = Usage()
        self._pool = httpx.HTTPTransport(trust_env=False)
        self._facts: dict[str, tuple[float, ModelFacts]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def version(self) -> str:
        return str(self._send("GET", "/api/version", timeout=3).get("version"))

    def is_up(self) -> bool:
        with suppress(UnavailableError):
            return bool(self.version())
        return False

    def installed(self) -> list[Installed]:
        return [
            Installed(
                name=model["name"],
                digest=model.get("digest", ""),
                size=model.get("size", 0),
                remote=bool(model.get("remote_host")) or named_as_cloud(model["name"]),
            )
            for model in self._send("GET", "/api/tags", timeout=5).get("models") or []
        ]

    def local_models(self, *, embeds: bool) -> list[Installed]:
        """The embedders, or the others, without those that run in the cloud."""
        return [
            model
            for model in self.installed()
            if not model.remote and (facts := self.facts(model.name)) and facts.embeds == embeds
        ]

    def find(self, model: str) -> Installed | None:
        return next((one for one in self.installed() if is_same_model(one.name, model)), None)

    def facts(self, model: str) -> ModelFacts | None:
        """None if Ollama has no such model. While Ollama is down, the last answer stands."""
        asked_at, known = self._facts.get(model, (0.0, None))
        if known and time.monotonic() - asked_at < _FACTS_LAST_SECONDS:
            return known
        try:
            shown = self._send("POST", "/api/show", json={"model": model}, timeout=_FACTS_TIMEOUT)
            known = _facts_of(model, shown)
        except UnavailableError as error:
            if isinstance(error, OllamaRefusedError) and error.status in (400, 404):
                return None
            if known is None:
                raise
        self._facts[model] = (time.monotonic(), known)
        return known

    def embed(self, model: str, texts: list[str], timeout: float) -> list[list[float]]:
        """The vectors as they come. `Embedder` adds the prefixes and the checks."""
        with self._client(timeout) as client:
            answer = client.embed(
                model,
                texts,
                # Otherwise a long text is cut without a word.
                truncate=False,
                # On the GPU, the embedder could push the chat model out.
                options={"num_gpu": 0},
                keep_alive="1h",
            )
        return [list(vector) for vector in answer.embeddings]

    def complete(
        self,
        model: str,
        messages: Messages,
        abandon: Callable[[], bool],
        *,
        window: int | None,
        most_tokens: int,
        schema: Mapping[str, object] | None = None,
        seed: int | None = None,
    ) -> Completion | None:
        """The likeliest reply, or None once `abandon` is true. `Generator` adds the retries."""
        request: dict[str, object] = {"model": model, "messages": messages, "think": False}
        options = {"temperature": 0, "num_predict": most_tokens, "num_ctx": window, "seed": seed}
        if schema:
            # Otherwise a prompt that is too long loses its instructions without a word.
            request |= {"format": schema, "truncate": False}
            # A penalty would push the model away from the labels and names that it has to repeat.
            options["repeat_penalty"] = 1
        request["options"] = {name: value for name, value in options.items() if value is not None}
        if (reply := self._chat(request, abandon)) is None:
            return None
        text = str((reply.get("message") or {}).get("content") or "")
        return Completion(text, is_cut=reply.get("done_reason") == "length")

    def prefill(self, chat: ChatSetup, messages: Messages, abandon: Callable[[], bool]) -> bool:
        """Put a chat's messages into the model's prompt cache. False if that was abandoned."""
        request = {
            "model": chat.model,
            # Many templates write the last message in another way than those before it.
            "messages": [*messages, {"role": "user", "content": "."}],
            "tools": chat.tools,
            "options": _options_of(chat) | {"num_predict": 1},
        }
        return self._chat(request, abandon) is not None

    def keep_loaded(self, chat: ChatSetup, seconds: float) -> bool:
        """Keep a model in memory, unless its owner said for how long. False if it is not there."""
        with self._client(5) as client:
            loaded = [m for m in client.ps().models if is_same_model(m.name or "", chat.model)]
        if not (loaded and (until := loaded[0].expires_at)):
            return False
        is_soon = until < datetime.now(UTC) + timedelta(seconds=seconds)
        if is_soon and "keep_alive" not in chat.options:
            with self._client(30) as client:
                # A request without a prompt leaves the cache as it is.
                client.generate(chat.model, options=_options_of(chat), keep_alive=f"{seconds:.0f}s")
        return True

    def pull(self, model: str, progress: Progress) -> None:
        with self._client(_FETCH_TIMEOUT) as client:
            _follow(client.pull(model, stream=True), progress)

    def upload(self, file: Path) -> str:
        """Returns the digest by which `create` knows the file."""
        with self._client(600) as client:
            return client.create_blob(file)

    def create(
        self, model: str, digests: dict[str, str], progress: Progress, *, embeds: bool, chatml: bool
    ) -> None:
        """Make a model of uploaded files, given by their relative paths."""
        settings: dict[str, Any] = {}
        if not embeds:
            settings = {"quantize": "q4_K_M", "parameters": _SAMPLING}
            # Ollama recognises most chat templates by itself, but not every variant of ChatML.
            if chatml:
                stop = {"stop": ["<|im_end|>", "<|im_start|>"]}
                settings |= {"template": _CHATML, "parameters": _SAMPLING | stop}
        with self._client(_FETCH_TIMEOUT) as client:
            _follow(client.create(model, files=digests, stream=True, **settings), progress)

    def _chat(self, request: Mapping[str, object], abandon: Callable[[], bool]) -> Any:
        """The whole reply, or None once `abandon` is true. Hanging up makes Ollama stop."""
        connection, thread = _Interruptible(), ThreadPoolExecutor(1)
        reply = thread.submit(
            self._send,
            "POST",
            "/api/chat",
            self._unpooled,
            json={**request, "stream": False},
            timeout=httpx.Timeout(None, connect=5),
            extensions={"trace": connection.trace},
        )
        try:
            with self.usage.counted():
                while not wait([reply], _POLL_SECONDS).done:
                    if abandon():
                        return None
            return reply.result()
        finally:
            connection.hang_up()
            thread.shutdown(wait=False)

    @cached_property
    def _unpooled(self) -> httpx.HTTPTransport:
        """Opens a connection for each request, since only a new one can be traced to its socket."""
        return httpx.HTTPTransport(
            trust_env=False, limits=httpx.Limits(max_keepalive_connections=0)
        )

    @contextmanager
    def _client(self, timeout: float | httpx.Timeout) -> Iterator[ollama.Client]:
        """The package has one timeout for each client, so each call gets one, on the same pool."""
        with self._failures_translated():
            yield ollama.Client(self.url, timeout=timeout, **_through(self._pool))

    def _send(
        self, method: str, path: str, transport: httpx.HTTPTransport | None = None, **options: Any
    ) -> dict[str, Any]:
        with self._failures_translated():
            client = httpx.Client(base_url=self.url, **_through(transport or self._pool))
            return dict(client.request(method, path, **options).json())

    @contextmanager
    def _failures_translated(self) -> Iterator[None]:
        try:
            yield
        except ollama.ResponseError as error:  # in the middle of a stream
            raise OllamaRefusedError(500, error.error) from error
        except (httpx.HTTPError, httpx.InvalidURL, ConnectionError, ValueError) as error:
            raise UnavailableError(
                f"Ollama does not answer at {self.url}. Start it, or run `oogway doctor`."
            ) from error


class _Interruptible:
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


def _through(transport: httpx.HTTPTransport) -> dict[str, Any]:
    """Settings for a client. Neither a proxy nor a redirect may take the owner's words away."""
    return {
        "transport": transport,
        "trust_env": False,
        "follow_redirects": False,
        "event_hooks": {"request": [_drop_api_key], "response": [_raise_refusal]},
    }


def _drop_api_key(request: httpx.Request) -> None:
    """The package sends OLLAMA_API_KEY to any host, though it is meant for Ollama's cloud."""
    if request.headers.get("authorization", "").startswith("Bearer "):
        del request.headers["authorization"]


def _raise_refusal(response: httpx.Response) -> None:
    if response.is_success:
        return
    try:
        reason = str(json.loads(response.read())["error"])[:_LONGEST_REASON]
    except (ValueError, KeyError, TypeError):
        reason = f"HTTP {response.status_code}"
    raise OllamaRefusedError(response.status_code, reason)


def _follow(steps: Iterable[ollama.ProgressResponse], progress: Progress) -> None:
    for step in steps:
        if step.total:
            progress(step.completed or 0, step.total)


def _options_of(chat: ChatSetup) -> dict[str, object]:
    return {**chat.options, **({"num_ctx": chat.window} if chat.window else {})}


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
