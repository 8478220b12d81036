"""A stand-in for Ollama that records every request and answers as a test scripts it."""

import json
import re
import select
import threading
import time
import zlib
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from oogway.domain.vectors import Space
from oogway.inference.embedder import PREFIXES
from oogway.language import reader
from tests.support.distiller import Distiller

CHAT, OTHER, CLOUD, EMBEDDER = "small:latest", "other:7b", "huge:120b-cloud", "e5-standin:latest"
DIGEST = "1" * 64
SYNONYMS = {"voltage": "volt", "bicycle": "bike"}


def vector_of(text, size=256):
    """A bag of hashed words, so that texts which share words are close."""
    values = [0.0] * size
    values[0] = 0.3
    for word in re.findall(r"\w{4,}", re.sub(r"^(query|passage): ", "", text).lower()):
        stem = SYNONYMS.get(word, word).removesuffix("s")
        values[1 + zlib.crc32(stem.encode()) % (size - 1)] += 1
    return values


@cache
def fitted_reader():
    """The quick reader that a service would otherwise fit for this embedder in every test."""
    given, texts = zip(*reader.examples(), strict=True)
    id = reader.id_for(Space(EMBEDDER, DIGEST, *PREFIXES["e5-"]), len(vector_of("")))
    return reader.QuickReader.fit(id, given, list(map(vector_of, texts)))


def echo_first_note(request):
    note = re.search(r'^\[(\d+)\] .*?: "(.*)"$', request["messages"][-1]["content"], re.MULTILINE)
    return [f"I recall: {note[2]} [{note[1]}]"] if note else ["Noted."]


class StandIn:
    def __init__(self, port=0):
        self.reset()
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.standin = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def reset(self):
        self.models = {CHAT: 2e9, OTHER: 5e9, CLOUD: 300, EMBEDDER: 1e8}
        self.digest = DIGEST
        self.requests = []
        # Each Authorization header that came.
        self.keys = []
        # The files that were uploaded, by digest.
        self.blobs = {}
        # An address to which every request is redirected.
        self.moved_to = None
        # Takes the request. Gives a list of texts, message fields and pauses, or (status, error).
        self.script = echo_first_note
        # Answers the chat requests that carry a format. They are recorded under "distil".
        self.distiller = Distiller()
        # Answers the careful reader, whose requests are recorded under "cue". Takes the remark.
        self.cues = lambda remark: {"kind": "taste", "matters_for": []}
        self.vector_of = vector_of
        # For models that embed in another way, by name.
        self.embedders = {}
        # Takes a text. Gives Ollama's error for it, or None.
        self.refusal = lambda text: None
        # When each model that is in memory will be unloaded.
        self.loaded = {}
        self.down = False
        self.can_pull = False

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def sent(self, path):
        return [body for seen, body in self.requests if seen == path]

    @property
    def last_prompt(self):
        return "\n".join(m.get("content", "") for m in self.sent("/api/chat")[-1]["messages"])


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.do_POST()

    def do_POST(self):
        self.standin = self.server.standin
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.standin.keys += self.headers.get_all("Authorization", [])
        if self.standin.down:
            return
        if self.standin.moved_to:
            self._send({}, 307, Location=self.standin.moved_to + self.path)
            return
        if self.path.startswith("/api/blobs/"):
            self.standin.blobs[self.path.rpartition("/")[2]] = content
            self._send({}, 201)
            return
        body = json.loads(content or "{}")
        path = "distil" if self.path == "/api/chat" and body.get("format") else self.path
        path = "cue" if path == "distil" and "matters_for" in str(body["format"]) else path
        self.standin.requests.append((path, body))
        route = getattr(self, "_" + path.removeprefix("/api/"), None)
        try:
            route(body) if route else self._send({"error": "not found"}, 404)
        except ConnectionError:
            self.close_connection = True

    def _send(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self._line(body)

    def _line(self, body):
        self.wfile.write(json.dumps(body).encode() + b"\n")

    def _version(self, _):
        self._send({"version": "0.24.0"})

    def _ps(self, _):
        loaded = self.standin.loaded.items()
        self._send({"models": [{"name": n, "expires_at": at.isoformat()} for n, at in loaded]})

    def _generate(self, _):
        self._send({"done": True, "done_reason": "load"})

    def _tags(self, _):
        models = [
            {"name": name, "model": name, "size": int(size), "digest": self.standin.digest}
            | {"details": {"family": "bert" if _embeds(name) else "llama"}}
            | _remote(name)
            for name, size in self.standin.models.items()
        ]
        self._send({"models": models})

    def _show(self, body):
        name = body["model"] if ":" in body["model"] else body["model"] + ":latest"
        if name not in self.standin.models:
            return self._send({"error": "model not found"}, 404)
        facts = {
            "capabilities": ["embedding"] if _embeds(name) else ["completion"],
            "model_info": {"llama.context_length": 32768},
        }
        return self._send(facts | _remote(name))

    def _pull(self, body):
        if not self.standin.can_pull:
            return self._send({"error": "pull model manifest: no such host"})
        self.standin.models[body["model"] + ("" if ":" in body["model"] else ":latest")] = 1e9
        return self._send({"status": "success", "total": 1, "completed": 1})

    def _create(self, _):
        self._send({"status": "converting", "total": 4})
        self._line({"status": "converting", "total": 4, "completed": 3})
        self._line({"status": "success"})

    def _embed(self, body):
        texts = body["input"] if isinstance(body["input"], list) else [body["input"]]
        if reason := next(filter(None, map(self.standin.refusal, texts)), None):
            return self._send({"error": reason}, 400)
        embed = self.standin.embedders.get(body["model"], self.standin.vector_of)
        return self._send({"embeddings": [embed(text) for text in texts]})

    def _distil(self, body):
        distiller = self.standin.distiller
        fault = distiller.faults.pop(0) if distiller.faults else None
        if isinstance(fault, tuple):
            return self._send({"error": fault[1]}, fault[0])
        # The request has been read, so the socket turns readable only when the client hangs up.
        if isinstance(fault, int | float) and select.select([self.connection], [], [], fault)[0]:
            distiller.hang_ups += 1
            return None
        return self._send(distiller.reply(body, fault))

    def _cue(self, body):
        answer = self.standin.cues(json.loads(body["messages"][-1]["content"])["remark"])
        message = {"role": "assistant", "content": json.dumps(answer)}
        self._send({"message": message, "done": True, "done_reason": "stop"})

    def _chat(self, body):
        steps = self.standin.script(body)
        if isinstance(steps, tuple):
            return self._send({"error": steps[1]}, steps[0])

        def chunk(done=False, **message):
            message = {"role": "assistant", "content": ""} | message
            ending = {"done_reason": "stop"} if done else {}
            return {"model": body["model"], "message": message, "done": done} | ending

        if not body.get("stream"):
            return self._send(chunk(True, content="".join(s for s in steps if isinstance(s, str))))
        self._send(chunk())
        for step in steps:
            if isinstance(step, float):
                time.sleep(step)
            else:
                self._line(chunk(**(step if isinstance(step, dict) else {"content": step})))
        return self._line(chunk(True))


def _embeds(name):
    return "e5" in name or "embed" in name


def _remote(name):
    return {"remote_host": "https://cloud.invalid"} if name.endswith(("cloud", "far")) else {}
