"""The process that does the heavy arithmetic, at the lowest priority so that no chat waits.

It takes one computation as JSON on standard input, where no other user can see the database's
address.
"""

import json
import os
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from oogway.domain.errors import OogwayError
from oogway.observatory import chart, shapes, stars
from oogway.observatory.chart import ChartCache, rows_of
from oogway.observatory.shapes import FEWEST, Selection
from oogway.store.database import ReadOnly

_NICENESS = 19
# Its exit status when it has printed a sentence for the owner.
EXPLAINED = 3


@dataclass(frozen=True)
class Computation:
    """What the process is to do: draw an owner's chart, or test a shape on it."""

    database: ReadOnly
    home: str
    owner: str
    only_sketch: bool = False
    # The shape to test. Without one, the chart is drawn.
    selection: Selection | None = None


def start(job: Computation) -> subprocess.Popen[str]:
    threads = str(max((os.cpu_count() or 1) // 2, 1))
    process = subprocess.Popen(
        # -P keeps the folder that Oogway was started in from lending it modules.
        [sys.executable, "-P", "-W", "ignore", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"OMP_NUM_THREADS": threads, "OPENBLAS_NUM_THREADS": threads},
    )
    os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    print(json.dumps(asdict(job)), file=process.stdin, flush=True)
    return process


def _draw(job: Computation) -> None:
    cache, owner = ChartCache(Path(job.home)), job.owner
    with job.database.snapshot() as connection:
        watermarks = stars.watermarks(connection, owner)
        key, contents = (owner, watermarks.last_erasure), watermarks.contents
        before = cache.load(*key)
        points = chart.read_vectors(connection, owner, watermarks)
    # Places from another embedder mean nothing to this one.
    if before and (before.is_sketch or before.contents[0] != contents[0]):
        before = None
    if before is None or not len(points.numbers):
        cache.save(*key, chart.sketch(points, contents))
    if len(points.numbers) and not job.only_sketch:
        # Importing scikit-learn takes longer than the sketch.
        from oogway.observatory import layout

        cache.save(*key, layout.draw(points, contents, before))
    with job.database.snapshot() as connection:
        cache.sweep(connection)


def _test(job: Computation, selection: Selection) -> None:
    with job.database.snapshot() as connection:
        points = chart.read_vectors(connection, job.owner, stars.watermarks(connection, job.owner))
    *groups, ends = (
        rows_of(np.array(numbers, np.int64), points.numbers)
        for numbers in (*selection.groups, selection.ends)
    )
    groups = [group[group >= 0] for group in groups]
    if min(map(len, groups)) < FEWEST or (ends < 0).any():
        raise OogwayError("The sky has changed meanwhile. Choose the shape again.")
    figures = shapes.measure(points.vectors, shapes.StarShape(groups, ends.tolist()))
    print(json.dumps(asdict(figures)))


def _main() -> None:
    given = json.loads(sys.stdin.readline())
    job = Computation(
        ReadOnly(**given["database"]), given["home"], given["owner"], given["only_sketch"]
    )
    try:
        if given["selection"]:
            _test(job, Selection(**given["selection"]))
        else:
            _draw(job)
    except OogwayError as error:
        print(error)
        sys.exit(EXPLAINED)
    except OSError as error:
        print(f"Cannot keep the map in {job.home}: {error.strerror}. Check the disk.")
        sys.exit(EXPLAINED)


if __name__ == "__main__":
    _main()
