"""What the observatory's page reads. Every route is a GET, in a read-only transaction."""

import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from oogway.domain.access import Grant, Scope
from oogway.domain.edges import Node
from oogway.domain.errors import ConflictError, ForbiddenError, InvalidInputError, NotFoundError
from oogway.observatory import passes, trial
from oogway.observatory.chart import Chart
from oogway.observatory.dome import Observatory
from oogway.observatory.views import activity, finding, graph, inspection, names, sky
from oogway.service.access import bearer, grant_of
from oogway.service.fields import Id, OwnerInQuery, Text
from oogway.store import stars
from oogway.store.database import Connection

router = APIRouter(prefix="/observatory")

_Number = Annotated[int, Query(gt=-(2**53), lt=2**53)]
_Star = Annotated[int | None, Query(gt=-(2**53), lt=2**53)]
_LAST_MINUTE, _FIRST_MINUTE = 2**31 - 1, -(10**9)


@dataclass(frozen=True)
class _Visit:
    observatory: Observatory
    owner: str
    # None for a token.
    kind: passes.Kind | None
    takes_gzip: bool

    @contextmanager
    def looking(self) -> Iterator[tuple[Connection, Chart | None]]:
        with self.observatory.database.snapshot() as connection:
            erased = stars.last_erasure(connection, self.owner)
            yield connection, self.observatory.cache.load(self.owner, erased)

    @contextmanager
    def at_chart(self) -> Iterator[tuple[Connection, str, Chart]]:
        with self.looking() as (connection, chart):
            if chart is None:
                raise ConflictError("The sky is not drawn yet. Its `pulse` starts that.")
            yield connection, self.owner, chart

    def told(self, body: dict[Any, Any]) -> Response:
        """Encoded here and not in the event loop, where a large sky would hold up every chat."""
        content = json.dumps(body, separators=(",", ":")).encode()
        headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
        if self.takes_gzip and len(content) > 2000:
            content, headers["Content-Encoding"] = gzip.compress(content, 2), "gzip"
        return Response(content, headers=headers, media_type="application/json")


async def _credential(request: Request) -> Grant | str:
    """A token's grant, or a pass. A step of its own, so that it comes before any parameter."""
    observatory: Observatory | None = request.app.state.observatory
    if observatory is None:
        raise NotFoundError("This service has no observatory. Run `oogway observatory`.")
    presented = await bearer(request)
    if presented and passes.is_pass(presented.credentials):
        return presented.credentials
    return await run_in_threadpool(
        grant_of, presented, observatory.token, observatory.database.snapshot
    )


def _visit(
    request: Request, credential: Annotated[Grant | str, Depends(_credential)], owner: OwnerInQuery
) -> _Visit:
    observatory, kind = request.app.state.observatory, None
    if isinstance(credential, Grant):
        credential.require(Scope.READ, owner)
    else:
        kind = observatory.seal(owner).check(credential)
    return _Visit(observatory, owner, kind, "gzip" in request.headers.get("Accept-Encoding", ""))


Visit = Annotated[_Visit, Depends(_visit)]


@router.get("/visit")
def begin(visit: Visit) -> Response:
    """Trade the pass of a link for one that keeps the browser signed in."""
    if visit.kind != passes.Kind.LINK:
        raise ForbiddenError("Only a link's pass can be traded. `oogway observatory` makes one.")
    return visit.told({"pass": visit.observatory.seal(visit.owner).issue(passes.Kind.VISIT)})


@router.get("/pulse")
def pulse(visit: Visit) -> Response:
    """Marks that change with the sky, its links and its activity. Has the map kept up to date."""
    with visit.observatory.database.snapshot() as connection:
        sight = visit.observatory.look(connection, visit.owner)
    standing, chart = sight.standing, sight.chart
    return visit.told(
        {
            "chart": chart and [chart.contents, chart.is_sketch, chart.founders],
            "ledger": standing.last_entry,
            "erasure": standing.last_erasure,
            "activity": [standing.trails, standing.answers],
            "drawing": sight.is_drawing,
            "problem": sight.problem,
            "waiting": standing.waiting,
            "embedder": standing.embedder,
        }
    )


@router.get("/sky")
def every_star(visit: Visit, projection: Literal["tsne", "pca"] = "tsne") -> Response:
    """Each star's places and traits, in packed columns."""
    with visit.at_chart() as sight:
        return visit.told(sky.view(*sight, projection))


@router.get("/regions")
def regions(visit: Visit) -> Response:
    """The words that name each region."""
    with visit.at_chart() as sight:
        return visit.told(names.view(*sight))


@router.get("/graph")
def links(visit: Visit) -> Response:
    """Every link, with the states that it has been through."""
    with visit.at_chart() as sight:
        return visit.told(graph.view(*sight))


@router.get("/tendrils")
def tendrils(visit: Visit) -> Response:
    """Each star's three nearest in the original space."""
    with visit.at_chart() as sight:
        return visit.told(sky.tendrils(*sight))


@router.get("/activity")
def recalled(
    visit: Visit, until: Annotated[int | None, Query(ge=_FIRST_MINUTE, le=_LAST_MINUTE)] = None
) -> Response:
    """The latest answers with their stars, and how often each star was given, up to a minute."""
    with visit.looking() as (connection, _):
        return visit.told(activity.view(connection, visit.owner, until))


@router.get("/search")
def search(visit: Visit, query: Annotated[Text, Query(max_length=500)]) -> Response:
    """The stars that have all these words."""
    with visit.looking() as (connection, _):
        return visit.told(finding.search(connection, visit.owner, query))


@router.get("/words")
def words(visit: Visit, star: Annotated[list[_Number], Query(max_length=200)]) -> Response:
    """How each of these stars begins."""
    with visit.looking() as (connection, _):
        return visit.told(finding.openings(connection, visit.owner, star))


@router.get("/star")
def one_star(
    visit: Visit,
    number: _Star = None,
    memory: Id | None = None,
    chat: Id | None = None,
    turn: Id | None = None,
) -> Response:
    """All that is known of a star, named by its number, a memory's id, or a chat's and a turn's."""
    with visit.looking() as (connection, chart):
        if number is None and not (memory or (chat and turn)):
            raise InvalidInputError("number: give it, or memory, or chat and turn.")
        if number is None:
            node = Node("memory", memory) if memory else Node("turn", turn or "", chat)
            number = inspection.number_of(connection, visit.owner, node)
        return visit.told(inspection.view(connection, visit.owner, chart, number))


@router.get("/trial")
def test_a_shape(
    visit: Visit,
    star: _Number,
    to: _Star = None,
    size: Annotated[int | None, Query(ge=trial.FEWEST, le=5000)] = None,
    map: Literal["tsne2", "tsne3", "pca2", "pca3"] = "tsne2",
) -> Response:
    """Test the star's region, the bridge from it `to` another, or the patch of `size` around it."""
    with visit.at_chart() as (*_, chart):
        if to is not None:
            selection = trial.bridge(chart, star, to)
        else:
            selection = trial.patch(chart, star, size, map) if size else trial.region(chart, star)
    return visit.told(visit.observatory.test(visit.owner, selection))
