"""The observatory's routes: its page, what the page reads, and the sign-in.

Every route is a GET, and reads in a read-only transaction.
"""

import base64
import gzip
import hashlib
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from oogway import observatory
from oogway.domain.access import Grant, Scope
from oogway.domain.edges import Node
from oogway.domain.errors import ConflictError, ForbiddenError, InvalidInputError, NotFoundError
from oogway.observatory import inspector, shapes, sky, stars
from oogway.observatory.chart import Chart
from oogway.observatory.observatory import Observatory, PassKind, is_pass
from oogway.service.access import GuardedRoute, Parts, bearer, grant_of
from oogway.service.schemas import Id, OwnerInQuery, Text
from oogway.store.database import Connection

router = APIRouter(prefix="/observatory")

_Number = Annotated[int, Query(gt=-(2**53), lt=2**53)]
_Star = Annotated[int | None, Query(gt=-(2**53), lt=2**53)]
_LAST_MINUTE, _FIRST_MINUTE = 2**31 - 1, -(10**9)
# The page and its files hold nothing of anyone's, and so need no token.
page_router = APIRouter(prefix="/observatory")
_PAGE_FOLDER = Path(observatory.__file__).with_name("page")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self' 'sha256-{}'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Under /v1. The plugin calls it for a browser whose account Open WebUI has checked.
sign_in_router = APIRouter(route_class=GuardedRoute)


@dataclass(frozen=True)
class _Visit:
    """One request of an owner's page."""

    observatory: Observatory
    owner: str
    # None for a token.
    kind: PassKind | None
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

    def respond(self, body: dict[Any, Any]) -> Response:
        """Encodes here, since in the event loop a large sky would hold up every chat."""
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
    if presented and is_pass(presented.credentials):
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
        kind = observatory.signer(owner).check(credential)
    return _Visit(observatory, owner, kind, "gzip" in request.headers.get("Accept-Encoding", ""))


Visit = Annotated[_Visit, Depends(_visit)]


@router.get("/visit")
def begin(visit: Visit) -> Response:
    """Trade the pass of a link for one that keeps the browser signed in."""
    if visit.kind != PassKind.LINK:
        raise ForbiddenError("Only a link's pass can be traded. `oogway observatory` makes one.")
    return visit.respond({"pass": visit.observatory.signer(visit.owner).issue(PassKind.VISIT)})


@router.get("/pulse")
def pulse(visit: Visit) -> Response:
    """Marks that change with the sky, its links and its activity. Has the map kept up to date."""
    with visit.observatory.database.snapshot() as connection:
        status = visit.observatory.status(connection, visit.owner)
    watermarks, chart = status.watermarks, status.chart
    return visit.respond(
        {
            "chart": chart and [chart.contents, chart.is_sketch, chart.founders],
            "ledger": watermarks.last_entry,
            "erasure": watermarks.last_erasure,
            "activity": [watermarks.trails, watermarks.answers],
            "drawing": status.is_drawing,
            "problem": status.problem,
            "waiting": watermarks.waiting,
            "embedder": watermarks.embedder,
        }
    )


@router.get("/sky")
def every_star(visit: Visit, projection: Literal["tsne", "pca"] = "tsne") -> Response:
    """Each star's places and traits, in packed columns."""
    with visit.at_chart() as charted:
        return visit.respond(sky.columns(*charted, projection))


@router.get("/regions")
def regions(visit: Visit) -> Response:
    """The words that name each region."""
    with visit.at_chart() as charted:
        return visit.respond(sky.region_names(*charted))


@router.get("/graph")
def links(visit: Visit) -> Response:
    """Every link, with the states that it has been through."""
    with visit.at_chart() as charted:
        return visit.respond(sky.graph(*charted))


@router.get("/tendrils")
def tendrils(visit: Visit) -> Response:
    """Each star's three nearest in the original space."""
    with visit.at_chart() as charted:
        return visit.respond(sky.tendrils(*charted))


@router.get("/activity")
def recalled(
    visit: Visit, until: Annotated[int | None, Query(ge=_FIRST_MINUTE, le=_LAST_MINUTE)] = None
) -> Response:
    """The latest answers with their stars, and how often each star was given, up to a minute."""
    with visit.looking() as (connection, _):
        return visit.respond(sky.activity(connection, visit.owner, until))


@router.get("/search")
def search(visit: Visit, query: Annotated[Text, Query(max_length=500)]) -> Response:
    """The stars that have all these words."""
    with visit.looking() as (connection, _):
        return visit.respond(sky.search(connection, visit.owner, query))


@router.get("/words")
def words(visit: Visit, star: Annotated[list[_Number], Query(max_length=200)]) -> Response:
    """How each of these stars begins."""
    with visit.looking() as (connection, _):
        return visit.respond(sky.openings(connection, visit.owner, star))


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
            number = inspector.number_of(connection, visit.owner, node)
        return visit.respond(inspector.view(connection, visit.owner, chart, number))


@router.get("/trial")
def test_a_shape(
    visit: Visit,
    star: _Number,
    to: _Star = None,
    size: Annotated[int | None, Query(ge=shapes.FEWEST, le=5000)] = None,
    map: Literal["tsne2", "tsne3", "pca2", "pca3"] = "tsne2",
) -> Response:
    """Test the star's region, the bridge from it `to` another, or the patch of `size` around it."""
    with visit.at_chart() as (*_, chart):
        if to is not None:
            selection = shapes.bridge(chart, star, to)
        else:
            selection = shapes.patch(chart, star, size, map) if size else shapes.region(chart, star)
    return visit.respond(visit.observatory.test(visit.owner, selection))


@page_router.get("")
def page() -> Response:
    """The page's shell."""
    html = (_PAGE_FOLDER / "index.html").read_text(encoding="utf-8")
    # An import map cannot be a file of its own.
    (imports,) = re.findall(r'<script type="importmap">(.*?)</script>', html)
    policy = _POLICY.format(base64.b64encode(hashlib.sha256(imports.encode()).digest()).decode())
    return Response(
        html, headers=_PAGE_HEADERS | {"Content-Security-Policy": policy}, media_type="text/html"
    )


@page_router.get("/files/{name:path}")
def file(name: str, request: Request) -> Response:
    """A script, a style sheet or a picture of the page."""
    if name not in (files := _files()):
        raise NotFoundError("The observatory has no such file. Load its page again.")
    path = files[name]
    plain, packed, tag = _contents(path, path.stat().st_mtime_ns)
    headers = _PAGE_HEADERS | {"ETag": tag, "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        plain, headers["Content-Encoding"] = packed, "gzip"
    return Response(plain, headers=headers, media_type=_TYPES[path.suffix])


class SignInOut(BaseModel):
    link: str = Field(description="It holds a pass. Send the browser there, and save it nowhere.")


@sign_in_router.get("/sign-in")
def sign_in(owner: OwnerInQuery, request: Request, response: Response, runtime: Parts) -> SignInOut:
    """A link that signs a browser in to the owner's observatory."""
    presented = request.headers["Authorization"].partition(" ")[2].strip()
    # A sign-in ends with the service's own token. It would outlive the revoking of any other.
    if not secrets.compare_digest(presented.encode(), request.app.state.token.encode()):
        raise ForbiddenError(
            "This takes the plugin's token. Use that, or run `oogway observatory`."
        )
    if runtime.observatory is None:
        raise NotFoundError("This service has no observatory. Run `oogway observatory`.")
    response.headers["Cache-Control"] = "no-store"
    return SignInOut(link=runtime.observatory.sign_in_link(owner))


@cache
def _files() -> dict[str, Path]:
    """The page's files by name. A name is only ever looked up here, and never made into a path."""
    return {
        f.relative_to(_PAGE_FOLDER).as_posix(): f
        for f in _PAGE_FOLDER.rglob("*")
        if f.suffix in _TYPES
    }


@cache
def _contents(path: Path, _changed: int) -> tuple[bytes, bytes, str]:
    plain = path.read_bytes()
    return plain, gzip.compress(plain, 3), f'W/"{hashlib.sha256(plain).hexdigest()[:20]}"'
