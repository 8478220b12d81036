"""Routes for erasing, and for keeping deleted chats out of recall."""

from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictBool

from oogway.domain.access import Scope
from oogway.domain.archive import Origin
from oogway.domain.errors import InvalidInputError
from oogway.review import chats, erasure
from oogway.review.decisions import Decision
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


class EraseOut(BaseModel):
    erased: bool
    counts: dict[str, int]
    samples: list[str] = Field(description="In a preview, the words of the first few.")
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
    confirmed = bool(body.confirm)
    # A preview leaves nothing behind, not even an owner whose name was mistyped.
    with (
        runtime.database.transaction() as connection,
        connection.transaction(force_rollback=not confirmed),
    ):
        tally = erasure.erase(
            Decision(connection, body.owner, "api"), *wanted[0], confirmed=confirmed
        )
    runtime.purge_charts()
    return EraseOut(erased=confirmed, counts=tally.counts, samples=tally.samples)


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
