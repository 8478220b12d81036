"""Assembles the prompt for a question as a new chat would get it, and writes nothing."""

from datetime import UTC, datetime

from oogway.chat import models
from oogway.chat.request import Context, Request
from oogway.chat.runtime import Runtime
from oogway.chat.supplying import supply
from oogway.domain.archive import Chat, Owner, Turn
from oogway.domain.errors import InvalidInputError
from oogway.domain.items import Rehearsal
from oogway.store import owners


def rehearse(
    runtime: Runtime,
    owner: str,
    question: str,
    *,
    model: str,
    memory: bool = True,
    reference: bool = False,
    as_of: datetime | None = None,
    now: datetime | None = None,
    num_ctx: int | None = None,
) -> Rehearsal:
    """With `as_of`, memory is as it stood then. Reference is always as it is today."""
    answerer = models.describe(runtime, model, None, num_ctx)
    if not answerer.is_local:
        raise InvalidInputError(f"{model} is not a local model of Ollama's. Name one that is.")
    with runtime.database.reading() as connection:
        zone = owners.zone(connection, owner)
    now = now or as_of or datetime.now(UTC)
    request = Request(
        Owner(owner),
        Chat(owner, ""),
        [{"role": "user", "content": question}],
        Turn(id="", role="user", text=question, at=now),
        model=model,
        zone=zone,
        now=now,
        reference=reference,
        num_ctx=num_ctx,
        recalls=memory,
        as_of=as_of,
    )
    context = Context(request.messages, answerer.window)
    supply(runtime, request, context, [])
    return Rehearsal(
        context.messages, context.sources, context.window, context.notices, context.routing
    )
