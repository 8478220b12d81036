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
    worker_problem = request.app.state.worker.problem
    with runtime.database.transaction() as connection:
        backlog = jobs.backlog(connection)
    problems = [problem for problem in (runtime.embedder.problem, worker_problem) if problem]
    if backlog.failing:
        problems.append(
            f"{counted(backlog.failing, 'passage')} could not be embedded ({backlog.last_error}). "
            "Such passages are still found by their words, and are tried again."
        )
    return StatusOut(pending=Pending(embed=backlog.waiting), problems=problems)
