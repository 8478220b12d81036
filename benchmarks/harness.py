"""A service of its own for a benchmark, with the Ollama and the embedder in your settings."""

import hashlib
import sqlite3
import tempfile
import threading
import time
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from oogway.chat.runtime import Runtime
from oogway.domain.errors import OogwayError
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.launch import folders, models, settings, stack
from oogway.launch.processes import LOOPBACK, listen
from oogway.launch.settings import Settings
from oogway.service.app import serving
from oogway.store import owners

# No model is asked to answer. One that Ollama does not know gets just the window that is named.
ANSWERER = {"model": "benchmark", "model_is_local": True, "num_ctx": 4096}
_TURNS_AT_ONCE = 500


class CachingOllama(Ollama):
    """Asks the real Ollama once for each text and model, and keeps the vector on disk."""

    def __init__(self, url: str, file: Path) -> None:
        super().__init__(url)
        self._lock = threading.Lock()
        self._digests: dict[str, str] = {}
        self._cache = sqlite3.connect(file, 60, isolation_level=None, check_same_thread=False)
        self._cache.execute("PRAGMA journal_mode = wal")
        self._cache.execute(
            "CREATE TABLE IF NOT EXISTS vectors (key blob PRIMARY KEY, vector blob)"
        )

    def embed(self, model: str, texts: list[str], timeout: float) -> list[list[float]]:
        with self._lock:
            if model not in self._digests and (installed := self.find(model)):
                self._digests[model] = installed.digest
            digest = self._digests.get(model)
            keys = {text: hashlib.sha256(f"{digest}\n{text}".encode()).digest() for text in texts}
            if new := [text for text in keys if not self._kept(keys[text])]:
                made = zip(new, super().embed(model, new, timeout), strict=True)
                rows = [(keys[text], array("f", vector).tobytes()) for text, vector in made]
                self._cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
            return [array("f", self._kept(keys[text])).tolist() for text in texts]

    def _kept(self, key: bytes) -> bytes:
        row = self._cache.execute("SELECT vector FROM vectors WHERE key = ?", [key]).fetchone()
        return bytes(row[0]) if row else b""


class Client:
    """The product's own routes."""

    def __init__(self, url: str, token: str) -> None:
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=url, headers=headers, timeout=300, trust_env=False)

    def post(self, route: str, owner: str, **body: object) -> Any:
        response = self.http.post(f"/v1/{route}", json={"owner": owner} | body)
        return response.raise_for_status().json()

    def archive(self, owner: str, chat_id: str, turns: list[dict[str, Any]]) -> None:
        for first in range(0, len(turns), _TURNS_AT_ONCE):
            self.post("turns", owner, chat_id=chat_id, turns=turns[first : first + _TURNS_AT_ONCE])

    def context(self, owner: str, message: str, **body: object) -> Any:
        messages = [{"role": "user", "content": message}]
        return self.post("context", owner, chat_id="new", messages=messages, **ANSWERER | body)

    def wait_for_vectors(self, pause: float = 0.5) -> None:
        """Until every turn is embedded and read."""
        while any((status := self.http.get("/v1/status").json())["pending"].values()):
            if status["problems"]:
                raise SystemExit(status["problems"][0])
            time.sleep(pause)


@contextmanager
def home_or_scratch(home: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="oogway benchmark ") as scratch:
        yield home.resolve() if home else Path(scratch)


def settings_for(home: Path) -> Settings:
    """Yours, but with a private database in this folder, so that your memory is never touched."""
    apart = settings.load().model_copy(update={"home": home, "database_url": None})
    folders.prepare_folders(apart)
    return apart


@contextmanager
def service(home: Path | None = None) -> Iterator[tuple[Client, Runtime]]:
    """On an empty store, or on the one that an earlier run left in `home`."""
    try:
        own = settings.load()
        with home_or_scratch(home) as folder:
            wanted = own.embed_model or models.name_in_use(own, "embed")
            apart = settings_for(folder).model_copy(update={"embed_model": wanted})
            with (
                stack.database(apart) as database,
                models.running_ollama(apart) as real,
                CachingOllama(real.url, apart.cache / "benchmark-vectors.sqlite") as caching,
                listen(LOOPBACK, 0) as socket,
            ):
                embedder = Embedder(caching, models.provide(apart, real, "embed"))
                print(f"embedder: {embedder.model}", flush=True)
                runtime, token = (
                    Runtime(database, caching, embedder, embedder.model, "none"),
                    owners.new_token(),
                )
                with serving(runtime, token, socket):
                    yield Client(f"http://{LOOPBACK}:{socket.getsockname()[1]}", token), runtime
    except OogwayError as error:
        raise SystemExit(str(error)) from None
