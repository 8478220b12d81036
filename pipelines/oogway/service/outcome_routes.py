"""The route by which Open WebUI tells of a thumb."""

from datetime import UTC, datetime

from fastapi import APIRouter
from pydantic import BaseModel, Field

from oogway.chat import outcomes
from oogway.domain.access import Scope
from oogway.domain.archive import Chat
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.fields import Id, Time

router = APIRouter(route_class=GuardedRoute)


class OutcomeIn(BaseModel):
    owner: Id
    chat_id: Id
    answer_id: Id
    thumb: outcomes.Thumb | None = Field(description="Null takes it back.")
    at: Time | None = None


class OutcomeOut(BaseModel):
    recorded: bool = Field(description="False if the answer has no trail, or its chat is private.")


@router.post("/outcomes")
def outcome(body: OutcomeIn, grant: Granted, runtime: Parts) -> OutcomeOut:
    """Say what the owner made of an answer. Sending it again changes nothing."""
    grant.require(Scope.FULL, body.owner)
    chat, at = Chat(body.owner, body.chat_id), body.at or datetime.now(UTC)
    with runtime.database.transaction() as connection:
        return OutcomeOut(recorded=outcomes.thumb(connection, chat, body.answer_id, body.thumb, at))
