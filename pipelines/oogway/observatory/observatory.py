"""The observatory as the service holds it: links to the page, sign-in, and charts kept current.

A browser signs in with a pass, which opens one owner's pages and nothing else. A pass is signed
and not stored, so handing one out writes nothing. None is ever put in a chat.
"""

import base64
import hmac
import json
import logging
import re
import struct
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from oogway.domain.errors import ConflictError, UnauthenticatedError, UnavailableError
from oogway.domain.items import Item
from oogway.observatory import computation, shapes, stars
from oogway.observatory.chart import Chart, ChartCache, read_vectors, sketch
from oogway.observatory.computation import Computation
from oogway.observatory.stars import Watermarks
from oogway.store import tombstones
from oogway.store.database import Connection, ReadOnly

# As tokens begin, so that one that is pasted into a chat is redacted.
_PREFIX = "oog_pass_"
_HEAD = struct.Struct(">BQ")
_SIGNATURE_BYTES = 21
_SIGNED_OUT = (
    "This browser is not signed in. To sign it in, type /observatory in a chat and click the "
    "link, or run `oogway observatory`."
)


class PassKind(IntEnum):
    """The two kinds of pass."""

    # A link's pass travels in an address, so it is short-lived. The page trades it for a visit's,
    # which stays in the browser and cannot be traded again.
    LINK = 1
    VISIT = 2


LINK_MINUTES = 30
_SECONDS = {PassKind.LINK: LINK_MINUTES * 60, PassKind.VISIT: 365 * 24 * 60 * 60}
_CLOCK_SLACK_SECONDS = 10 * 60


@dataclass(frozen=True)
class Signer:
    """Signs and checks one owner's passes. They end when any of its fields changes."""

    token: str = field(repr=False)
    owner: str
    # The latest erasure of all that the owner had, if there was one.
    erasure: str = ""

    def issue(self, kind: PassKind) -> str:
        head = _HEAD.pack(kind, int(time.time()) + _SECONDS[kind])
        return _PREFIX + base64.urlsafe_b64encode(head + self._signature(head)).decode()

    def check(self, text: str) -> PassKind:
        body = text.removeprefix(_PREFIX)
        held = base64.urlsafe_b64decode(body) if re.fullmatch(r"[A-Za-z0-9_-]{40}", body) else b""
        head, signature = held[: _HEAD.size], held[_HEAD.size :]
        if not hmac.compare_digest(signature, self._signature(head)):
            raise UnauthenticatedError(_SIGNED_OUT)
        kind, expires = _HEAD.unpack(head)
        # One that was made while the clock ran ahead would otherwise last that much longer.
        if not 0 <= expires - time.time() <= _SECONDS[PassKind(kind)] + _CLOCK_SLACK_SECONDS:
            raise UnauthenticatedError(_SIGNED_OUT)
        return PassKind(kind)

    def _signature(self, head: bytes) -> bytes:
        # Passes that were signed as "observatory" lie in saved chats. Never use that word here.
        signed = b"sign-in" + head + f"{self.erasure}/{self.owner}".encode(errors="surrogatepass")
        return hmac.digest(self.token.encode(), signed, "sha256")[:_SIGNATURE_BYTES]


def is_pass(text: str) -> bool:
    return text.startswith(_PREFIX)


# While so many wait for a vector, a map that was fixed now would be one of the wrong stars.
_FILLING, _FILLING_SHARE = 200, 0.1
_AFTER_FAILURE_SECONDS = 30
_STARS_OF_A_PREVIEW = 2500
# Each drawing reads every vector, so it is followed by a rest as long as itself, up to this.
_LONGEST_REST_SECONDS = 20
# The plugin answers this path of Open WebUI. It checks the account, and signs the browser in.
_IN_WEBUI = "/oogway/observatory"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SkyStatus:
    """An owner's chart as it is now, and whether a newer one is on its way."""

    watermarks: Watermarks
    chart: Chart | None
    is_drawing: bool
    problem: str | None


@dataclass
class _Drawing:
    """The state of the background drawing of one owner's chart."""

    is_running: bool = False
    not_before: float = 0
    problem: str | None = None


@dataclass
class Observatory:
    """Links, sign-in and background drawing for every owner. It can only read the database."""

    database: ReadOnly
    home: Path
    # Where the owner's browser reaches the service.
    url: str
    token: str = field(repr=False)
    # False where no worker runs, and so no waiting vector will come.
    is_embedding: bool = True

    def __post_init__(self) -> None:
        self.cache = ChartCache(self.home)
        self._drawings: dict[str, _Drawing] = {}
        self._processes: set[subprocess.Popen[str]] = set()
        self._lock, self._testing = threading.Lock(), threading.Lock()
        self._is_closed = False

    def link(self, owner: str, item: Item | None = None, *, by_webui: bool = False) -> str:
        """The address of the page or of an item. It has no credential, so a chat may save it."""
        parts = {"owner": owner}
        if item and item.type == "memory":
            parts["memory"] = item.id
        elif item:
            parts |= {"chat": item.chat_id or "", "turn": item.id}
        page = f"{_IN_WEBUI}?" if by_webui else f"{self.url}/observatory#"
        return page + urlencode(parts, quote_via=quote)

    def sign_in_link(self, owner: str) -> str:
        """An address that signs a browser in. Its pass is in the fragment, unseen by servers."""
        return f"{self.link(owner)}&pass={self.signer(owner).issue(PassKind.LINK)}"

    def signer(self, owner: str) -> Signer:
        with self.database.snapshot() as connection:
            return Signer(self.token, owner, tombstones.last_whole_erasure(connection, owner))

    def status(self, connection: Connection, owner: str) -> SkyStatus:
        """Gives the chart as it is, and has it brought up to date in the background."""
        watermarks = stars.watermarks(connection, owner)
        with self._lock:
            drawing = self._drawings.get(owner, _Drawing())
            chart = self.cache.load(owner, watermarks.last_erasure)
            job = self._job_for(owner, watermarks, chart)
            # A sky with nothing to show does not wait out a rest.
            is_due = time.monotonic() >= drawing.not_before or not (chart or drawing.problem)
            if job and is_due and not drawing.is_running:
                drawing.is_running, self._drawings[owner] = True, drawing
                threading.Thread(target=self._draw, args=(job, drawing), daemon=True).start()
            return SkyStatus(watermarks, chart, bool(job), drawing.problem if job else None)

    def test(self, owner: str, selection: shapes.Selection) -> dict[str, Any]:
        if not self._testing.acquire(blocking=False):
            raise ConflictError("Another shape is being tested. Try again when that is done.")
        try:
            figures = self._run(
                Computation(self.database, str(self.home), owner, selection=selection)
            )
        finally:
            self._testing.release()
        return shapes.report(selection, json.loads(figures))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._processes:
                process.terminate()

    def _job_for(
        self, owner: str, watermarks: Watermarks, chart: Chart | None
    ) -> Computation | None:
        many = max(_FILLING, _FILLING_SHARE * watermarks.vectors)
        is_filling = self.is_embedding and watermarks.waiting > many
        if chart is None:
            is_wanted = watermarks.vectors > 0
        elif chart.contents != watermarks.contents:
            is_wanted = chart.is_sketch or not is_filling
        else:
            is_wanted = chart.is_sketch and len(chart.numbers) > 0 and not is_filling
        return Computation(self.database, str(self.home), owner, is_filling) if is_wanted else None

    def _draw(self, job: Computation, drawing: _Drawing) -> None:
        started, rest = time.monotonic(), float(_AFTER_FAILURE_SECONDS)
        try:
            self._preview(job.owner)
            self._run(job)
            drawing.problem, rest = None, min(time.monotonic() - started, _LONGEST_REST_SECONDS)
        except UnavailableError as error:
            drawing.problem = str(error)
        finally:
            drawing.not_before, drawing.is_running = time.monotonic() + rest, False

    def _preview(self, owner: str) -> None:
        """Sketches a large sky from a sample at once, since the process is slow to start."""
        with self.database.snapshot() as connection:
            watermarks = stars.watermarks(connection, owner)
            one_in = watermarks.vectors // _STARS_OF_A_PREVIEW
            if one_in < 2 or self.cache.load(owner, watermarks.last_erasure):
                return
            sample = read_vectors(connection, owner, watermarks, one_in)
        # The process will meet the same fault, and explain it.
        with suppress(OSError):
            self.cache.save(owner, watermarks.last_erasure, sketch(sample, []))

    def _run(self, job: Computation) -> str:
        with self._lock:
            if self._is_closed:
                raise UnavailableError("Oogway is stopping. Start it again.")
            try:
                self._processes.add(process := computation.start(job))
            except OSError as error:
                raise UnavailableError(f"Cannot compute the map: {error.strerror}.") from error
        output, errors = process.communicate()
        with self._lock:
            self._processes.discard(process)
        if process.returncode == computation.EXPLAINED:
            raise UnavailableError(output.strip())
        if process.returncode:
            if not self._is_closed:
                log.error("The observatory's process ended with %s\n%s", process.returncode, errors)
            raise UnavailableError(
                "The computation broke off, perhaps for want of memory. See oogway.log."
            )
        return output
