"""The observatory's page and its files. They hold nothing of anyone's, and so need no token."""

import base64
import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response

from oogway import observatory
from oogway.domain.errors import NotFoundError

router = APIRouter(prefix="/observatory")

_FOLDER = Path(observatory.__file__).with_name("page")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self' 'sha256-{}'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_ALWAYS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@router.get("")
def page() -> Response:
    """The page's shell."""
    html = (_FOLDER / "index.html").read_text(encoding="utf-8")
    # An import map cannot be a file of its own.
    (imports,) = re.findall(r'<script type="importmap">(.*?)</script>', html)
    policy = _POLICY.format(base64.b64encode(hashlib.sha256(imports.encode()).digest()).decode())
    return Response(
        html, headers=_ALWAYS | {"Content-Security-Policy": policy}, media_type="text/html"
    )


@router.get("/files/{name:path}")
def file(name: str, request: Request) -> Response:
    """A script, a style sheet or a picture of the page."""
    if name not in (files := _files()):
        raise NotFoundError("The observatory has no such file. Load its page again.")
    path = files[name]
    plain, packed, tag = _contents(path, path.stat().st_mtime_ns)
    headers = _ALWAYS | {"ETag": tag, "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        plain, headers["Content-Encoding"] = packed, "gzip"
    return Response(plain, headers=headers, media_type=_TYPES[path.suffix])


@cache
def _files() -> dict[str, Path]:
    """A name is only ever looked up here, and never made into a path."""
    return {f.relative_to(_FOLDER).as_posix(): f for f in _FOLDER.rglob("*") if f.suffix in _TYPES}


@cache
def _contents(path: Path, _changed: int) -> tuple[bytes, bytes, str]:
    plain = path.read_bytes()
    return plain, gzip.compress(plain, 3), f'W/"{hashlib.sha256(plain).hexdigest()[:20]}"'
