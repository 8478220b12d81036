"""Routes for erasing, and for keeping the archive and Open WebUI's copy of the chats in step."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, BeforeValidator, Field, StrictBool

from oogway.chat import transcript
from oogway.chat.commands.privacy import warning
from oogway.chat.copy_erasure import ChatCopy, CopiedMessage, Piece, PieceKind
from oogway.domain.access import Scope
from oogway.domain.archive import Chat, Origin
from oogway.domain.errors import InvalidInputError
from oogway.language.text import one_line, storable
from oogway.review import chats, erasure, erasure_preview
from oogway.review.decisions import Decision
from oogway.review.erasure_preview import LineKind
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.schemas import Id, OwnerIn, OwnerInQuery, Text, Time
from oogway.store import chats as chat_store
from oogway.store import tombstones, turns

router = APIRouter(route_class=GuardedRoute)
# Open WebUI holds texts and ids that the archive would refuse, and these are not stored.
_Any = Annotated[str, BeforeValidator(lambda v: storable(v) if isinstance(v, str) else v)]


class EraseIn(OwnerIn):
    text: Text | None = Field(None, description="A phrase, wherever it stands.")
    memory_id: Id | None = None
    chat_id: Id | None = None
    everything: StrictBool = False
    confirm: StrictBool | None = Field(None, description="Without it, nothing is changed.")


class LineOut(BaseModel):
    kind: LineKind
    before: str
    after: str = Field(description="Empty where all of it goes.")


class EraseOut(BaseModel):
    erased: bool
    counts: dict[str, int]
    samples: list[str] = Field([], description="In a preview, the words of the first few.")
    lines: list[LineOut] = Field([], description="In a preview, the same before and after.")
    warning: str | None = Field(None, description="In a preview, that the phrase is a common one.")
    near: list[str] = Field([], description="Other spellings of the phrase, which stay.")
    beyond_reach: str = erasure.BEYOND_REACH


class ChatOut(BaseModel):
    id: str
    origin: Origin
    turns: int
    private: bool
    presence: str = Field(description="present, deleted, kept (in recall though deleted) or erased")


class ChatsOut(BaseModel):
    items: list[ChatOut]


class ReconcileIn(OwnerIn):
    deleted: list[Id] = Field([], description="Chats that Open WebUI no longer has.")
    present: list[Id] = Field([], description="Chats that it has.")


class ReconciledOut(BaseModel):
    changed: int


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
    kind: PieceKind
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


@router.post("/erase")
def erase(body: EraseIn, grant: Granted, runtime: Parts) -> EraseOut:
    """Preview or erase a phrase, a memory, a chat or all of an owner. It cannot be undone."""
    grant.require(Scope.FULL, body.owner)
    given: dict[erasure.Scope, str | None] = {
        "phrase": body.text,
        "memory": body.memory_id,
        "chat": body.chat_id,
        "owner": "" if body.everything else None,
    }
    wanted = [(scope, what) for scope, what in given.items() if what is not None]
    if len(wanted) != 1:
        raise InvalidInputError(
            "text: give exactly one of text, memory_id, chat_id and everything."
        )
    scope, what = wanted[0]
    with (
        runtime.database.transaction if body.confirm else runtime.database.snapshot
    )() as connection:
        if body.confirm:
            tally = erasure.erase(Decision(connection, body.owner, "api"), scope, what)
            told = EraseOut(erased=True, counts=tally.counts)
        else:
            tally = erasure.preview(connection, body.owner, scope, what)
            told = EraseOut(
                erased=False,
                counts=tally.counts,
                samples=list(dict.fromkeys(line.before for line in tally.lines)),
                lines=[LineOut(**line._asdict()) for line in tally.lines],
            )
        if scope == "phrase":
            told.near = [
                *erasure_preview.other_spellings(
                    connection, body.owner, what, is_held=bool(tally.counts)
                )
            ]
        if scope == "phrase" and not body.confirm:
            told.warning = warning(connection, body.owner, what, tally) or None
    if body.confirm:
        runtime.purge_charts()
    return told


@router.get("/chats")
def list_chats(owner: OwnerInQuery, grant: Granted, runtime: Parts) -> ChatsOut:
    """An owner's chats, oldest first, and whether each is in recall."""
    grant.require(Scope.READ, owner)
    with runtime.database.transaction() as connection:
        listed = chat_store.listed(connection, owner)
    return ChatsOut(items=[ChatOut(**vars(chat), **vars(chat.state)) for chat in listed])


@router.post("/chats/reconcile")
def reconcile(body: ReconcileIn, grant: Granted, runtime: Parts) -> ReconciledOut:
    """Hide the chats that Open WebUI has deleted, and show again those that it has after all."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        # Taking the owner's lock would create an owner for an account that never used Oogway.
        if not any(
            chat_store.exists(connection, body.owner, id) for id in body.deleted + body.present
        ):
            return ReconciledOut(changed=0)
        decision = Decision(connection, body.owner, "api", "webui")
        return ReconciledOut(changed=chats.reconcile(decision, body.deleted, body.present))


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
        deleted = chats.delete_messages(connection, Chat(body.owner, body.chat_id), body.ids)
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
        transcript.add_late_trail(
            connection, Chat(body.owner, body.chat_id), body.answer_id, body.sources
        )


@router.get("/erasures")
def list_erasures(owner: OwnerInQuery, grant: Granted, runtime: Parts) -> IdsOut:
    """The erasures that were made in chat, and so also reach Open WebUI's copy."""
    grant.require(Scope.READ, owner)
    with runtime.database.reading() as connection:
        return IdsOut(ids=tombstones.reach_ids(connection, owner))


@router.post("/erasures/copy")
def erase_from_copy(body: CopyIn, grant: Granted, runtime: Parts) -> CopyOut:
    """What these erasures leave of the texts of one chat. Nothing is stored."""
    grant.require(Scope.FULL, body.owner)
    chat = Chat(body.owner, body.chat_id, forked_from=body.forked_from)
    pieces = [Piece(**vars(piece)) for piece in body.pieces]
    with runtime.database.reading() as connection:
        copy = ChatCopy(
            connection, chat, body.made_at, (CopiedMessage(**vars(m)) for m in body.messages)
        )
        for reach in tombstones.reaches(connection, body.owner, body.erasures):
            copy.erase(reach, pieces)
    pairs = zip(pieces, body.pieces, strict=True)
    return CopyOut(texts=[None if new.text == old.text else new.text for new, old in pairs])
