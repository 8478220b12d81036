"""Asks a model for an answer of a given type, and gives way as soon as it is told to."""

import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from oogway.domain.errors import BadReplyError, OogwayError, UnavailableError
from oogway.inference.ollama import Ollama, OllamaRefusedError

# Tokens for each try. At temperature 0 only more room can change the reply, and a model that
# reasons although it was told not to needs a lot.
_ROOM = (200, 600, 1500)
# For all tries together. A busy CPU may take minutes to load a model and read a prompt.
_TIMEOUT_SECONDS = 900
_REMEDY = "Set OOGWAY_DISTIL_MODEL to another model, or to none."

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
    ollama: Ollama
    model: str
    # The chat's own, or None where it sends none: any other would reload the model.
    num_ctx: int | None
    cancelled: Callable[[], bool]

    def ask(self, prompt: Prompt[Answer], data: Data, background: Data | None = None) -> Answer:
        """Errors hold neither the data nor the reply, not even as a cause: they get logged."""
        schema = _bare(prompt.answer.model_json_schema())
        request = {
            "model": self.model,
            "messages": _messages(prompt, schema, data, background),
            "format": schema,
            "think": False,
            # Otherwise a prompt that is too long loses its instructions without a word.
            "truncate": False,
        }
        # A penalty would push the model away from the labels and names that it has to repeat.
        options: dict[str, float] = {"temperature": 0, "repeat_penalty": 1}
        if self.num_ctx is not None:
            options["num_ctx"] = self.num_ctx
        call = Call(self.ollama, self.model, self.cancelled, _REMEDY)
        for room in _ROOM:
            content, _ = call.send(request | {"options": options | {"num_predict": room}})
            with suppress(ValidationError):
                return prompt.answer.model_validate_json(_object_in(content))
        raise BadReplyError(f"{self.model} gave no usable answer in {len(_ROOM)} tries. {_REMEDY}")


@dataclass(frozen=True)
class Call:
    """The tries at one question, which share a deadline."""

    ollama: Ollama
    model: str
    cancelled: Callable[[], bool]
    remedy: str
    deadline: float = field(default_factory=lambda: time.monotonic() + _TIMEOUT_SECONDS)

    def send(self, request: dict[str, Any]) -> tuple[str, bool]:
        """The reply, and whether it ran out of room."""

        def abandon() -> bool:
            if self.cancelled():
                raise CancelledError(f"{self.model} was stopped, to let other work go first.")
            return time.monotonic() > self.deadline

        try:
            reply = None if abandon() else self.ollama.chat(request, abandon)
        except OllamaRefusedError as refusal:
            # Ollama's reason may quote the model.
            raise self._error_for(refusal.status) from None
        if reply is None:
            minutes = _TIMEOUT_SECONDS // 60
            raise BadReplyError(f"{self.model} did not answer in {minutes} minutes. {self.remedy}")
        content = str((reply.get("message") or {}).get("content") or "")
        return content, reply.get("done_reason") == "length"

    def _error_for(self, status: int) -> OogwayError:
        if status == 400:
            return BadReplyError(
                f"{self.model} refused the request: its context window is too small, "
                f"or it is no chat model. {self.remedy}"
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
    answer = content.rpartition("</think>")[2].partition("<think>")[0]
    return answer[answer.find("{") : answer.rfind("}") + 1]
