"""Routes by which the plugin keeps the archive and Open WebUI's copy of the chats in step."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, BeforeValidator, Field

from oogway.chat import late_trails
from oogway.chat.copy_erasure import Copy, Kind, Message, Piece
from oogway.domain.access import Scope
from oogway.domain.archive import Chat
from oogway.language.text import one_line, storable
from oogway.review import deletions
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.fields import Id, OwnerInQuery, Time
from oogway.service.requests import OwnerIn
from oogway.store import copies, turns

router = APIRouter(route_class=GuardedRoute)

# Open WebUI holds texts and ids that the archive would refuse, and these are not stored.
_Any = Annotated[str, BeforeValidator(lambda v: storable(v) if isinstance(v, str) else v)]


class IdsOut(BaseModel):
    ids: list[str]


class DeletedIn(OwnerIn):
    chat_id: Id
    ids: list[Id] = Field(description="The messages that Open WebUI no longer has.")


class DeletedOut(BaseModel):
    notices: list[str]


class SourcesIn(OwnerIn):
    chat_id: Id
    answer_id: Id
    sources: dict[_Any, bool] = Field(description="Each source's key, and whether it was cited.")


class MessageIn(BaseModel):
    id: _Any
    parent_id: _Any | None = None
    at: Time | None = None
    opening: _Any = Field("", description="How it begins, if it is the owner's.")


class PieceIn(BaseModel):
    message_id: _Any | None = None
    kind: Kind
    source: _Any | None = Field(None, description="The key of the source that it is part of.")
    text: _Any


class CopyIn(OwnerIn):
    erasures: list[Id]
    chat_id: _Any
    forked_from: _Any | None = None
    made_at: Time
    messages: list[MessageIn]
    pieces: list[PieceIn]


class CopyOut(BaseModel):
    texts: list[str | None] = Field(description="For each piece; null where it stays as it is.")


@router.get("/chats/turns")
def list_turns(
    owner: OwnerInQuery, chat_id: Annotated[Id, Query()], grant: Granted, runtime: Parts
) -> IdsOut:
    """The turns of a chat that came from Open WebUI and have not been deleted there."""
    grant.require(Scope.READ, owner)
    with runtime.database.reading() as connection:
        return IdsOut(ids=turns.sent_from_webui(connection, owner, chat_id))


@router.post("/chats/turns/deleted")
def hide_turns(body: DeletedIn, grant: Granted, runtime: Parts) -> DeletedOut:
    """Take deleted messages out of recall. `/v1/catch-up` brings one back."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        deleted = deletions.delete(connection, Chat(body.owner, body.chat_id), body.ids)
    notices = [
        f"Oogway has also forgotten “{one_line(memory.text, 90)}”. /undo brings it back."
        for memory in deleted.retired
    ]
    notices += [
        f"Oogway still remembers “{one_line(memory.text, 90)}”. /forget #{memory.number} ends that."
        for memory in deleted.staying
    ]
    return DeletedOut(notices=notices)


@router.post("/chats/turns/sources", status_code=204)
def note_sources(body: SourcesIn, grant: Granted, runtime: Parts) -> None:
    """Say what an answer was given, where it was written in a temporary chat."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        late_trails.add(connection, Chat(body.owner, body.chat_id), body.answer_id, body.sources)


@router.get("/erasures")
def list_erasures(owner: OwnerInQuery, grant: Granted, runtime: Parts) -> IdsOut:
    """The erasures that were made in chat, and so also reach Open WebUI's copy."""
    grant.require(Scope.READ, owner)
    with runtime.database.reading() as connection:
        return IdsOut(ids=copies.ids(connection, owner))


@router.post("/erasures/copy")
def erase_from_copy(body: CopyIn, grant: Granted, runtime: Parts) -> CopyOut:
    """What these erasures leave of the texts of one chat. Nothing is stored."""
    grant.require(Scope.FULL, body.owner)
    chat = Chat(body.owner, body.chat_id, forked_from=body.forked_from)
    pieces = [Piece(**vars(piece)) for piece in body.pieces]
    with runtime.database.reading() as connection:
        copy = Copy(connection, chat, body.made_at, (Message(**vars(m)) for m in body.messages))
        for reach in copies.reaches(connection, body.owner, body.erasures):
            copy.erase(reach, pieces)
    pairs = zip(pieces, body.pieces, strict=True)
    return CopyOut(texts=[None if new.text == old.text else new.text for new, old in pairs])
