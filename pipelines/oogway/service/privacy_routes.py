"""Routes for erasing, and for keeping deleted chats out of recall."""

from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictBool

from oogway.chat.commands.erase import warning
from oogway.domain.access import Scope
from oogway.domain.archive import Origin
from oogway.domain.errors import InvalidInputError
from oogway.review import chats, erasure, near_forms
from oogway.review.decisions import Decision
from oogway.review.tally import Kind
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.fields import Id, OwnerInQuery, Text
from oogway.service.requests import OwnerIn
from oogway.store import chats as chat_store

router = APIRouter(route_class=GuardedRoute)


class EraseIn(OwnerIn):
    text: Text | None = Field(None, description="A phrase, wherever it stands.")
    memory_id: Id | None = None
    chat_id: Id | None = None
    everything: StrictBool = False
    confirm: StrictBool | None = Field(None, description="Without it, nothing is changed.")


class LineOut(BaseModel):
    kind: Kind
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
            told.near = [*near_forms.of(connection, body.owner, what, is_held=bool(tally.counts))]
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
