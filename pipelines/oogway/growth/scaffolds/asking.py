"""Puts a question to a model as a new chat would, with one passage or with none, and no memory."""

from datetime import UTC, datetime

from oogway.context import prompt
from oogway.domain.errors import BadReplyError
from oogway.domain.items import Item, Source
from oogway.growth.answering import Answerer
from oogway.language import markers
from oogway.review import identity

# Otherwise an answer is cut off before it comes to the point.
_BRIEFLY = "Answer in one or two sentences."


def ask(answerer: Answerer, question: str, passage: Item | None) -> str:
    notes = prompt.notes([Source(passage, 1)] if passage else [], [], datetime.now(UTC), UTC)
    opening = f"{prompt.opening(identity.DEFAULT.text)} {_BRIEFLY}"
    text = answerer.answer(prompt.inject([{"role": "user", "content": question}], opening, notes))
    if not text:
        raise BadReplyError(
            f"{answerer.model} gave only empty answers. "
            "Chat with another model, and run `oogway scaffolds test` again."
        )
    return markers.without_markers(text)
