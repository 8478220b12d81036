"""The interface for generating: a typed answer or a plain reply, from a model that gives way."""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from oogway.domain.errors import BadReplyError, OogwayError, UnavailableError
from oogway.inference.ollama import Completion, Messages, Ollama, OllamaRefusedError

# Tokens for each try. At temperature 0 only more room can change the reply, and a model that
# reasons although it was told not to needs a lot.
_ANSWER_TOKENS = (200, 600, 1500)
# Likewise. The first is as much as anyone will read fifty times over.
_REPLY_TOKENS = (160, 2000)
# For all tries together. A busy CPU may take minutes to load a model and read a prompt.
_TIMEOUT_SECONDS = 900
_REMEDY = "Set OOGWAY_DISTIL_MODEL to another model, or to none."
# A reply that runs out of tokens may lack the closing tag.
_REASONING = re.compile(r"\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", re.DOTALL)

Data = Mapping[str, object]
Answer = TypeVar("Answer", bound=BaseModel)


class CancelledError(OogwayError):
    """The work gave way to something more urgent. Nothing is wrong, and it can be done again."""


@dataclass(frozen=True)
class Prompt(Generic[Answer]):
    """The fixed part of a request. It comes first, so that Ollama can keep it cached."""

    instructions: str
    answer: type[Answer]
    examples: Sequence[tuple[Data, Answer]] = ()
    # Short examples that follow any background, after which a small model forgets the others.
    reminders: Sequence[tuple[Data, Answer]] = ()


@dataclass(frozen=True)
class Generator:
    """A language model at temperature 0, which stops as soon as `cancelled` is true.

    Its errors hold neither the prompt nor the reply, not even as a cause, because they get logged.
    """

    ollama: Ollama
    model: str
    # The chat's own, or None where it sends none: any other would reload the model.
    window: int | None
    cancelled: Callable[[], bool] = bool

    def ask(self, prompt: Prompt[Answer], data: Data, background: Data | None = None) -> Answer:
        """An answer of the prompt's type."""
        schema = _bare(prompt.answer.model_json_schema())
        messages = _messages(prompt, schema, data, background)
        for completion in self._tries(messages, _ANSWER_TOKENS, _REMEDY, schema=schema):
            with suppress(ValidationError):
                return prompt.answer.model_validate_json(_object_in(completion.text))
        tries = len(_ANSWER_TOKENS)
        raise BadReplyError(f"{self.model} gave no usable answer in {tries} tries. {_REMEDY}")

    def reply(self, messages: Messages, seed: int) -> str:
        """What the model would say in a chat, without its reasoning. Empty if that was all."""
        for completion in self._tries(messages, _REPLY_TOKENS, "Use another model.", seed=seed):
            if text := _without_reasoning(completion.text).strip():
                return f"{text} …" if completion.is_cut else text
        return ""

    def _tries(
        self,
        messages: Messages,
        limits: Sequence[int],
        remedy: str,
        schema: Data | None = None,
        seed: int | None = None,
    ) -> Iterator[Completion]:
        """A completion for each limit on its tokens. They share one deadline."""
        deadline = time.monotonic() + _TIMEOUT_SECONDS

        def abandon() -> bool:
            if self.cancelled():
                raise CancelledError(f"{self.model} was stopped, to let other work go first.")
            return time.monotonic() > deadline

        complete = partial(self.ollama.complete, window=self.window, schema=schema, seed=seed)
        for limit in limits:
            try:
                made = (
                    None
                    if abandon()
                    else complete(self.model, messages, abandon, most_tokens=limit)
                )
            except OllamaRefusedError as refusal:
                # Ollama's reason may quote the model.
                raise self._error_for(refusal.status, remedy) from None
            if made is None:
                minutes = _TIMEOUT_SECONDS // 60
                raise BadReplyError(f"{self.model} did not answer in {minutes} minutes. {remedy}")
            yield made

    def _error_for(self, status: int, remedy: str) -> OogwayError:
        if status == 400:
            return BadReplyError(
                f"{self.model} refused the request: its context window is too small, "
                f"or it is no chat model. {remedy}"
            )
        cause = "does not have" if status == 404 else f"answered HTTP {status} for"
        return UnavailableError(f"Ollama {cause} {self.model}. Run `oogway doctor`.")


def _messages(
    prompt: Prompt[Answer], schema: object, data: Data, background: Data | None
) -> list[dict[str, str]]:
    # Some versions of Ollama ignore `format`, so the schema is spelt out as well.
    turns = [("system", f"{prompt.instructions}\nAnswer in JSON of this schema: {_json(schema)}")]
    turns += _exchanges(prompt.examples)
    if background:
        turns += [("user", _json(background)), ("assistant", "Noted.")]
    turns += _exchanges(prompt.reminders)
    return [{"role": role, "content": text} for role, text in [*turns, ("user", _json(data))]]


def _exchanges(examples: Sequence[tuple[Data, BaseModel]]) -> Iterator[tuple[str, str]]:
    for given, answer in examples:
        yield "user", _json(given)
        yield "assistant", answer.model_dump_json(exclude_unset=True)


def _json(value: object) -> str:
    """One line in which no text can close its quotes, or pass for a chat template's marker."""
    line = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return line.replace("<", "\\u003c").replace("[INST]", "INST").replace("[/INST]", "INST")


def _bare(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema of a flat type, without what costs tokens and constrains nothing."""
    properties = {
        name: {key: value for key, value in part.items() if key not in ("title", "default")}
        for name, part in schema["properties"].items()
    }
    return {"type": "object", "properties": properties, "required": schema.get("required", [])}


def _object_in(content: str) -> str:
    """Where `format` is ignored, the object may follow reasoning or stand in a code fence."""
    answer = _without_reasoning(content).partition("<think>")[0]
    return answer[answer.find("{") : answer.rfind("}") + 1]


def _without_reasoning(content: str) -> str:
    # The opening tag can be part of the model's template, and so be missing here.
    rest = content.rpartition("</think>")[2]
    return rest[found.end() :] if (found := _REASONING.match(rest)) else rest
