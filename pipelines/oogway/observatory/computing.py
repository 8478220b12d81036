"""The heavy arithmetic, in a process of its own and at the lowest priority, so no chat waits.

It takes one order as JSON on standard input, where no other user can see the database's address.
"""

import json
import os
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from oogway.domain.errors import OogwayError
from oogway.observatory import sketching, vectors
from oogway.observatory.cache import Cache
from oogway.observatory.chart import rows_of
from oogway.observatory.trial import FEWEST, Selection
from oogway.store import stars
from oogway.store.database import ReadOnly

_NICENESS = 19
# Its exit status when it has printed a sentence for the owner.
EXPLAINED = 3


@dataclass(frozen=True)
class Order:
    database: ReadOnly
    home: str
    owner: str
    only_sketch: bool = False
    # To test. Without one, the chart is drawn.
    selection: Selection | None = None


def start(order: Order) -> subprocess.Popen[str]:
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
    print(json.dumps(asdict(order)), file=process.stdin, flush=True)
    return process


def _draw(order: Order) -> None:
    cache, owner = Cache(Path(order.home)), order.owner
    with order.database.snapshot() as connection:
        standing = stars.standing(connection, owner)
        key, contents = (owner, standing.last_erasure), standing.contents
        before = cache.load(*key)
        light = vectors.read(connection, owner, standing)
    # Places from another embedder mean nothing to this one.
    if before and (before.is_sketch or before.contents[0] != contents[0]):
        before = None
    if before is None or not len(light.numbers):
        cache.save(*key, sketching.sketch(light, contents))
    if len(light.numbers) and not order.only_sketch:
        # Importing scikit-learn takes longer than the sketch.
        from oogway.observatory import drawing

        cache.save(*key, drawing.draw(light, contents, before))
    with order.database.snapshot() as connection:
        cache.sweep(connection)


def _test(order: Order, selection: Selection) -> None:
    from oogway.observatory.geometry import survival

    with order.database.snapshot() as connection:
        light = vectors.read(connection, order.owner, stars.standing(connection, order.owner))
    *shores, ends = (
        rows_of(np.array(numbers, np.int64), light.numbers)
        for numbers in (*selection.shores, selection.ends)
    )
    shores = [shore[shore >= 0] for shore in shores]
    if min(map(len, shores)) < FEWEST or (ends < 0).any():
        raise OogwayError("The sky has changed meanwhile. Choose the shape again.")
    figures = survival.measure(light.vectors, survival.Shape(shores, ends.tolist()))
    print(json.dumps(asdict(figures)))


def _main() -> None:
    given = json.loads(sys.stdin.readline())
    order = Order(
        ReadOnly(**given["database"]), given["home"], given["owner"], given["only_sketch"]
    )
    try:
        if given["selection"]:
            _test(order, Selection(**given["selection"]))
        else:
            _draw(order)
    except OogwayError as error:
        print(error)
        sys.exit(EXPLAINED)
    except OSError as error:
        print(f"Cannot keep the map in {order.home}: {error.strerror}. Check the disk.")
        sys.exit(EXPLAINED)


if __name__ == "__main__":
    _main()
