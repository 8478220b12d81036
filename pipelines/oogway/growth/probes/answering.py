"""Has the model answer a rehearsed prompt, the same way every time."""

import time

from oogway.domain.errors import BadReplyError, UnavailableError
from oogway.domain.probes import Run
from oogway.domain.routing import Rehearsal
from oogway.inference.ollama import Ollama, OllamaRefusedError
from oogway.writeback.archive import words_of

# Tokens. The first is as much as anyone will read fifty times over. The second is for a model
# that spends it all on reasoning, although it was told not to.
_ROOM = (160, 2000)
_TIMEOUT_SECONDS = 900


def answer(ollama: Ollama, run: Run, rehearsal: Rehearsal) -> str:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    request = {"model": run.model, "messages": rehearsal.messages, "think": False}
    options = {"seed": run.seed, "temperature": 0, "num_ctx": rehearsal.num_ctx}
    for room in _ROOM:
        try:
            reply = ollama.chat(
                request | {"options": options | {"num_predict": room}},
                lambda: time.monotonic() > deadline,
            )
        except OllamaRefusedError as refusal:
            # Ollama's reason may quote the model.
            raise UnavailableError(
                f"Ollama answered HTTP {refusal.status} for {run.model}. Run `oogway doctor`."
            ) from None
        if reply is None:
            minutes = _TIMEOUT_SECONDS // 60
            raise BadReplyError(
                f"{run.model} did not answer in {minutes} minutes. Pass a smaller one with --model."
            )
        content = str((reply.get("message") or {}).get("content") or "")
        if text := words_of("assistant", content.rpartition("</think>")[2]).strip():
            return f"{text} …" if reply.get("done_reason") == "length" else text
    return ""
