"""An invented archive and an instant embedder for it. They serve for timing, never for quality."""

import json
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from typing import Any

import numpy as np

from oogway.language.terms import content_terms

MODEL = "synthetic-embed:latest"
DIMENSIONS = 768
TURNS_OF_A_CHAT = 20

_TOPICS, _WORDS_OF_A_TOPIC, _WORDS_OF_A_TURN = 400, 150, {"user": 24, "assistant": 60}
_FILLER = re.findall(r"\w+", "the I and to of a my it is that for with was on")
_SYLLABLES = [c + v for c, v in product("bdfgklmnprtvz", "aiou")]
_WORDS = np.array(["".join(three) for three in product(_SYLLABLES, repeat=3)])
_WORDS = np.random.default_rng(0).permutation(_WORDS)[:30_000]
_DIRECTIONS = np.random.default_rng(1).standard_normal((8192, DIMENSIONS), dtype=np.float32)


def _zipf(size: int, dice: np.random.Generator, count: int) -> Any:
    return (np.exp(dice.uniform(np.log(3), np.log(size + 3), count)) - 3).astype(int)


def chat(number: int) -> list[dict[str, Any]]:
    """Two in five words are filler, and half of the rest belong to the chat's topic."""
    dice = np.random.default_rng([2, number])
    topic = _words_of(number % _TOPICS)
    turns = []
    for place in range(TURNS_OF_A_CHAT):
        role = ("user", "assistant")[place % 2]
        share = max(int(dice.exponential(0.3 * _WORDS_OF_A_TURN[role])), 3)
        words = [
            *_WORDS[_zipf(len(_WORDS), dice, share)],
            *topic[_zipf(len(topic), dice, share)],
            *dice.choice(_FILLER, share * 4 // 3),
        ]
        dice.shuffle(words)
        text = _sentences(words)
        at = start_of(number) + timedelta(minutes=place)
        turns.append({"id": str(place), "role": role, "text": text[:700], "at": at.isoformat()})
    return turns


def paragraph(number: int) -> str:
    """Of a document, on the chats' topics, and just short enough to be one passage."""
    dice = np.random.default_rng([4, number])
    topic = _words_of(number % _TOPICS)
    words = [
        *_WORDS[_zipf(len(_WORDS), dice, 33)],
        *topic[_zipf(len(topic), dice, 33)],
        *dice.choice(_FILLER, 44),
    ]
    dice.shuffle(words)
    return _sentences(words)[:690]


@cache
def _words_of(topic: int) -> Any:
    return np.random.default_rng([3, topic]).choice(_WORDS, _WORDS_OF_A_TOPIC)


def _sentences(words: list[str]) -> str:
    return " ".join(" ".join(words[n : n + 12]) + "." for n in range(0, len(words), 12))


def start_of(number: int) -> datetime:
    return datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=8 * number)


def vector(text: str) -> list[float]:
    """The sum of a direction for each term, and of one that all texts share."""
    rows = [zlib.crc32(term.encode()) % len(_DIRECTIONS) for term in content_terms(text)]
    total = _DIRECTIONS[rows].sum(axis=0) / max(len(rows), 1) ** 0.5 + _DIRECTIONS[0]
    values: list[float] = (total / np.linalg.norm(total)).astype(float).round(5).tolist()
    return values


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: Any) -> None:
        pass

    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        answer = {
            "version": "0",
            "models": [{"name": MODEL, "digest": "0"}],
            "capabilities": ["embedding"],
            "embeddings": [vector(text) for text in asked.get("input", [])],
        }
        body = json.dumps(answer).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST


@contextmanager
def ollama() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
