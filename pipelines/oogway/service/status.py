"""What is waiting and what is wrong."""

from fastapi import APIRouter

from oogway.chat.commands import health
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.responses import Pending, StatusOut

router = APIRouter(route_class=GuardedRoute)


@router.get("/status")
def status(grant: Granted, runtime: Parts) -> StatusOut:
    """Background work that is waiting, and problems, each with its remedy."""
    with runtime.database.transaction() as connection:
        found = health.of(connection, grant.owner)
    return StatusOut(
        pending=Pending(embed=found.embed.waiting, distil=found.distil.waiting),
        problems=[*runtime.watch.problems(), *found.failures("`oogway retry`")],
        failed=found.embed.failing + found.distil.failing,
        last_saved=found.last_saved,
    )
