"""Routes for a chat: its turns, the prompt, the answer, a thumb on it, and what still waits."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, tzinfo

from fastapi import APIRouter
from pydantic import BaseModel, Field

from oogway.chat import feedback, transcript
from oogway.chat.commands import health
from oogway.chat.request import Exchange, Request
from oogway.chat.runtime import Runtime
from oogway.chat.turn import finish, prepare
from oogway.context import citations, prompt
from oogway.context.messages import last_from_user, text_of
from oogway.domain.access import Scope
from oogway.domain.archive import Chat, Turn
from oogway.domain.errors import InvalidInputError
from oogway.domain.items import Item, Source
from oogway.review import identity
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.schemas import (
    AnswerOut,
    CallersProtocol,
    CatchUpIn,
    CitationsIn,
    ContextIn,
    ContextOut,
    ExchangeIn,
    Id,
    ItemOut,
    Pending,
    SourceOut,
    StatusOut,
    Time,
    Timings,
    TurnsIn,
    TurnsOut,
    misfit,
)
from oogway.store import owners
from oogway.store.database import uncancelled
from oogway.writeback.archive import Archive

_Linker = Callable[[Item | None], str | None]
# With no identity or memory of the owner's in it.
_PLAIN_OPENING = prompt.opening(identity.DEFAULT.text)

router = APIRouter(route_class=GuardedRoute)


class OutcomeIn(BaseModel):
    owner: Id
    chat_id: Id
    answer_id: Id
    thumb: feedback.Thumb | None = Field(description="Null takes it back.")
    at: Time | None = None


class OutcomeOut(BaseModel):
    recorded: bool = Field(description="False if the answer has no trail, or its chat is private.")


@router.post("/turns")
def add_turns(body: TurnsIn, grant: Granted, runtime: Parts) -> TurnsOut:
    """Archive turns. Sending them again changes nothing, and no command in them runs."""
    grant.require(Scope.FULL, body.owner)
    turns = transcript.worth_archiving(_turns(body))
    with uncancelled(), runtime.database.transaction() as connection:
        owners.register(connection, body.account)
        archived = Archive(connection, body.chat).add(turns)
    changed = sum(entry.changed for entry in archived)
    return TurnsOut(changed=changed, notices=transcript.saving_notices(archived))


@router.post("/catch-up", status_code=204)
def catch_up(body: CatchUpIn, grant: Granted, runtime: Parts) -> None:
    """Bring the archive in line with a chat, after an outage, an edit or a fork."""
    grant.require(Scope.FULL, body.owner)
    turns, missed = _turns(body), set(body.missed)
    with uncancelled():
        transcript.catch_up(runtime.database, body.account, body.chat, turns, missed)


@router.post("/context")
def context(
    body: ContextIn, grant: Granted, runtime: Parts, protocol: CallersProtocol = None
) -> ContextOut:
    """Assemble the prompt. With `user_message_id`, archive that message and run its command."""
    started = time.perf_counter()
    request = _request(body, runtime.chat_model)
    grant.require(Scope.FULL if request.turn.id else Scope.READ, body.owner)
    link = _linker(runtime, body.owner, body.signs_in)
    made = prepare(runtime, replace(request, sky_link=link(None)))
    total_ms = (time.perf_counter() - started) * 1000
    return ContextOut(
        messages=made.messages,
        sources=_shown(made.sources, body.zone, link),
        notices=misfit(protocol) + made.notices,
        trail_id=made.trail_id,
        timings=Timings(embed_ms=round(made.embed_ms, 1), total_ms=round(total_ms, 1)),
        num_ctx=made.window,
        injected=[text for text in (made.opening, made.notes) if text],
        notes=made.notes,
        portrait=[ItemOut(**vars(item)) for item in made.portrait],
        holds_memory=bool(made.sources) or made.opening not in (None, _PLAIN_OPENING),
        reply=made.reply,
        offers=made.offers,
        chosen_model=made.chosen_model,
    )


@router.post("/exchanges")
def exchange(body: ExchangeIn, grant: Granted, runtime: Parts) -> AnswerOut:
    """Archive an answer, and return it with its final markers."""
    grant.require(Scope.FULL, body.owner)
    if body.answer_id == body.user_message_id:
        raise InvalidInputError("answer_id: must differ from user_message_id.")
    answer = Turn(
        id=body.answer_id,
        role="assistant",
        text=body.text,
        at=datetime.now(UTC),
        parent_id=body.user_message_id,
        model=body.model,
        finished=body.finished is not False,
    )
    settled = finish(
        runtime,
        Exchange(
            body.chat, body.user_message_id, answer, body.trail_id, body.user_text, body.shown
        ),
    )
    sources = _shown(settled.sources, body.zone, _linker(runtime, body.owner, body.signs_in))
    return AnswerOut(text=settled.text, sources=sources, notices=settled.notices)


@router.post("/citations")
def cite(body: CitationsIn, grant: Granted, runtime: Parts) -> AnswerOut:
    """Settle the markers of an answer that is not archived, as in a temporary chat."""
    given = [Source(source.item(), source.marker) for source in body.sources]
    used = citations.drawn_on(body.text, body.user_text, given, [n.item() for n in body.portrait])
    text, sources = citations.resolve(
        body.text, given, body.shown, body.shown, in_browser=True, drawn_on=used, keeps_markers=True
    )
    if body.owner and body.chat_id and grant.owner in (None, body.owner):
        runtime.activity.answered(body.owner, body.chat_id, None, text)
    link = _linker(runtime, body.owner, body.signs_in)
    return AnswerOut(text=text, sources=_shown(sources, body.zone, link))


@router.post("/outcomes")
def outcome(body: OutcomeIn, grant: Granted, runtime: Parts) -> OutcomeOut:
    """Say what the owner made of an answer. Sending it again changes nothing."""
    grant.require(Scope.FULL, body.owner)
    chat, at = Chat(body.owner, body.chat_id), body.at or datetime.now(UTC)
    with runtime.database.transaction() as connection:
        return OutcomeOut(recorded=feedback.thumb(connection, chat, body.answer_id, body.thumb, at))


@router.get("/status")
def status(grant: Granted, runtime: Parts) -> StatusOut:
    """Background work that is waiting, and problems, each with its remedy."""
    with runtime.database.transaction() as connection:
        found = health.of(connection, grant.owner)
    queues = {name: getattr(found, name) for name in Pending.model_fields}
    return StatusOut(
        pending=Pending(**{name: backlog.waiting for name, backlog in queues.items()}),
        problems=[*runtime.monitor.problems(), *found.failures("`oogway retry`")],
        failed=sum(backlog.failing for backlog in queues.values()),
        last_saved=found.last_saved,
    )


def _linker(runtime: Runtime, owner: str | None, by_webui: bool) -> _Linker:
    def link(item: Item | None) -> str | None:
        is_a_star = item is None or item.type != "reference"
        if runtime.observatory and owner and is_a_star:
            return runtime.observatory.link(owner, item, by_webui=by_webui)
        return None

    return link


def _shown(sources: list[Source], zone: tzinfo, link: _Linker) -> list[SourceOut]:
    return [SourceOut.of(source, zone, link(source.item)) for source in sources]


def _turns(body: TurnsIn | CatchUpIn) -> list[Turn]:
    seen: dict[str, str] = {}
    for position, turn in enumerate(body.turns):
        if seen.setdefault(turn.id, turn.text) != turn.text:
            raise InvalidInputError(f"turns.{position}.id: an earlier turn has it. Give another.")
        if turn.parent_id == turn.id:
            raise InvalidInputError(f"turns.{position}.parent_id: a turn cannot follow itself.")
    now = datetime.now(UTC)
    return [turn.turn(now) for turn in body.turns]


def _request(body: ContextIn, default_model: str) -> Request:
    if body.parent_id and body.parent_id == body.user_message_id:
        raise InvalidInputError("parent_id: a turn cannot follow itself.")
    now = body.now or datetime.now(UTC)
    typed = text_of(body.messages[last_from_user(body.messages)])
    return Request(
        owner=body.account,
        chat=body.chat,
        messages=body.messages,
        turn=Turn(
            id="" if body.temporary else body.user_message_id or "",
            role="user",
            text=typed if body.user_text is None else body.user_text,
            at=now,
            parent_id=body.parent_id,
            follows_previous="parent_id" not in body.model_fields_set,
        ),
        answer_id=body.answer_id,
        temporary=body.temporary,
        shared=body.shared,
        reference=bool(body.reference),
        hold_reference=body.hold_reference,
        model=body.model or default_model,
        model_is_local=body.model_is_local,
        allow_cloud=body.allow_cloud,
        models=body.models,
        num_ctx=body.num_ctx,
        reserved_tokens=body.reserved_tokens,
        options=body.options or {},
        tools=body.tools or [],
        shown=body.shown,
        zone=body.zone,
        now=now,
    )
