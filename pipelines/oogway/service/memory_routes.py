"""Routes for searching, and for creating and reading memories."""

from typing import Annotated

from fastapi import APIRouter, Path, Query

from oogway.chat import recording
from oogway.chat.runtime import BY_WORDS_ONLY, Asking
from oogway.domain.access import Scope
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.recall import ranking
from oogway.review.memories import remember
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.fields import Id
from oogway.service.requests import MemoryIn, SearchIn
from oogway.service.responses import (
    CreatedOut,
    EvidenceOut,
    ItemOut,
    MemoriesOut,
    MemoryHistoryOut,
    MemoryOut,
    SearchOut,
    VersionOut,
)
from oogway.store import memories
from oogway.store.search import Within

router = APIRouter(route_class=GuardedRoute)


@router.post("/search")
def search(body: SearchIn, grant: Granted, runtime: Parts) -> SearchOut:
    """Turns and memories, best first: the ranking that `context` uses, before its gate."""
    grant.require(Scope.READ, body.owner)
    if not body.query.strip():
        raise InvalidInputError("query: must not be empty. Say what to search for.")
    asking = Asking(runtime, body.query)
    limit = body.limit or 10
    within, candidates = Within(body.owner, body.as_of), max(limit, ranking.CANDIDATES)
    ranked = ranking.rank(runtime.database, asking.question, within, candidates)
    return SearchOut(
        items=[ItemOut(**vars(s.item)) for s in ranking.best_of_each(ranked)[:limit]],
        notices=[BY_WORDS_ONLY] if asking.embedding_failed else [],
    )


@router.post("/memories")
def create_memory(body: MemoryIn, grant: Granted, runtime: Parts) -> CreatedOut:
    """Assert a memory with the owner's authority."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        made = remember(
            connection,
            body.owner,
            body.text,
            process="api",
            kind=body.kind or "fact",
            status=body.status or "durable",
        )
    return CreatedOut(**vars(made.memory), notices=recording.redaction_notices(made.redacted))


@router.get("/memories")
def list_memories(owner: Annotated[Id, Query()], grant: Granted, runtime: Parts) -> MemoriesOut:
    """An owner's memories, oldest first."""
    grant.require(Scope.READ, owner)
    with runtime.database.transaction() as connection:
        return MemoriesOut(
            items=[MemoryOut(**vars(m)) for m in memories.current(connection, owner)]
        )


@router.get("/memories/{id}")
def read_memory(
    id: Annotated[Id, Path()], owner: Annotated[Id, Query()], grant: Granted, runtime: Parts
) -> MemoryHistoryOut:
    """One memory, with its versions and its evidence."""
    grant.require(Scope.READ, owner)
    with runtime.database.transaction() as connection:
        memory = memories.get(connection, owner, id)
        if memory is None:
            raise NotFoundError("id: this owner has no such memory. GET /v1/memories lists them.")
        return MemoryHistoryOut(
            **vars(memory),
            versions=[VersionOut(**vars(v)) for v in memories.versions(connection, owner, id)],
            evidence=[
                EvidenceOut(**vars(evidence.turn), start=evidence.start, end=evidence.end)
                for evidence in memories.evidence_for(connection, owner, id)
            ],
        )
