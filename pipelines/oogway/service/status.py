"""What is waiting and what is wrong."""

from fastapi import APIRouter, Request

from oogway.domain.text import counted
from oogway.service.access import GuardedRoute, Parts
from oogway.service.responses import Pending, StatusOut
from oogway.store import jobs

router = APIRouter(route_class=GuardedRoute)


@router.get("/status")
def status(request: Request, runtime: Parts) -> StatusOut:
    """Background work that is waiting, and problems, each with its remedy."""
    with runtime.database.transaction() as connection:
        embed = jobs.backlog(connection, *jobs.EMBEDDING)
        distil = jobs.backlog(connection, *jobs.DISTILLING, "distil_past")
    problems = list(filter(None, [runtime.embedder.problem, *request.app.state.worker.problems]))
    if embed.failing:
        problems.append(
            f"{counted(embed.failing, 'passage')} could not be embedded ({embed.last_error}). "
            "Such passages are still found by their words, and are tried again."
        )
    if distil.failing:
        problems.append(
            f"{counted(distil.failing, 'message')} could not be distilled. {distil.last_error} "
            "Such messages are still recalled, and are tried again."
        )
    return StatusOut(pending=Pending(embed=embed.waiting, distil=distil.waiting), problems=problems)
