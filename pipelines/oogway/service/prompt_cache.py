"""The keeper of the chat's prompt cache: it decides when background work may use a language model.

Ollama has one cache for a model. Any other request empties it, and so does unloading the model,
and the next answer then waits until the whole chat has been read again.
"""

from collections.abc import Callable
from contextlib import suppress

from oogway.chat.activity import LastPrompt
from oogway.chat.runtime import Runtime
from oogway.context.messages import text_of
from oogway.inference.ollama import OllamaRefusedError
from oogway.store import ledger

# So long after an answer, the chat is kept ready. Any longer would hold his GPU for nothing.
KEEP_SECONDS = 1800
# Jobs follow each other faster than this, so after it the work has ended.
_SETTLED_SECONDS = 2.0


class PromptCache:
    def __init__(self, runtime: Runtime, is_stopping: Callable[[], bool]) -> None:
        self._database, self._ollama = runtime.database, runtime.ollama
        self._activity, self._is_stopping = runtime.activity, is_stopping
        self._seen: LastPrompt | None = None
        # The same, if it was answered by a model of this Ollama.
        self._kept: LastPrompt | None = None
        # How many replies background work had asked for when the cache was last whole.
        self._whole_at = 0

    def must_wait(self) -> bool:
        """All work with a language model asks this before it starts, and while it runs."""
        return self._is_stopping() or self._activity.is_present()

    def must_wait_unless_hurried(self) -> bool:
        """The same, for what `/review` waits for."""
        return self._is_stopping() if self._activity.is_hurried() else self.must_wait()

    def step(self) -> int:
        """Returns 0, since it leaves nothing that could be done straight away."""
        prompt = self._activity.last_prompt
        if prompt is None or prompt.answered_at is None:
            return 0
        if (left := prompt.answered_at + KEEP_SECONDS - self._activity.clock()) <= 0:
            self._seen = self._kept = None
            return 0
        # A model that is gone, or refuses this, has no cache to keep.
        with suppress(OllamaRefusedError):
            if prompt is not self._seen:
                self._seen, self._kept, self._whole_at = prompt, None, self._ollama.usage.begun
                self._kept = prompt if self._ollama.keep_loaded(prompt.setup, left) else None
            elif self._kept and self._was_emptied() and self._put_back(prompt):
                self._ollama.keep_loaded(prompt.setup, left)
        return 0

    def _was_emptied(self) -> bool:
        usage = self._ollama.usage
        return usage.begun > self._whole_at and usage.has_rested(_SETTLED_SECONDS)

    def _put_back(self, prompt: LastPrompt) -> bool:
        with self._database.transaction() as connection:
            erasures = ledger.of_type(connection, prompt.owner, "erasure")
        if any(entry.at >= prompt.made_at for entry in erasures):
            self._kept = None
            return False
        said = [{"role": m["role"], "content": text_of(m)} for m in prompt.messages]
        self._whole_at = self._ollama.usage.begun + 1
        return self._ollama.prefill(
            prompt.setup,
            said,
            lambda: self._is_stopping() or self._activity.last_prompt is not prompt,
        )
