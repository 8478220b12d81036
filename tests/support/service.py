"""A database of its own, and the service inside the test's process."""

import time
import uuid
from contextlib import contextmanager, suppress

import psycopg

from oogway.chat.activity import AWAY_SECONDS, Activity
from oogway.chat.runtime import Runtime
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.launch.processes import LOOPBACK, listen
from oogway.observatory.observatory import Observatory
from oogway.service.app import serving
from oogway.store.database import Database
from tests.support.api import TOKEN, Api
from tests.support.standin import CHAT, EMBEDDER


def quick_to_enter(url):
    """Hashing the password thousands of times is half the cost of each connection."""
    with psycopg.connect(url) as connection:
        password = connection.info.password
        connection.execute(
            f"SET scram_iterations = 1; ALTER ROLE CURRENT_USER PASSWORD '{password}'"
        )
    return url


@contextmanager
def new_database(cluster_url, like=None):
    """Empty, or a copy of the one at the address `like`."""
    name, template = f"test_{uuid.uuid4().hex}", like.rpartition("/")[2] if like else "template1"
    with psycopg.connect(cluster_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield f"{cluster_url.rpartition('/')[0]}/{name}"
        # Only to save disk. This role may not end an autovacuum, and the cluster goes anyway.
        with suppress(psycopg.errors.InsufficientPrivilege):
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def service(
    url, ollama, home, distil_model=None, quiet_seconds=0, embedder=EMBEDDER, clock=time.monotonic
):
    with Database(url) as database, Ollama(ollama.url) as client, listen(LOOPBACK, 0) as socket:
        address = f"http://{LOOPBACK}:{socket.getsockname()[1]}"
        parts = (database, client, Embedder(client, embedder))
        sky = Observatory(database.read_only, home, address, TOKEN)
        activity = Activity(quiet_seconds, AWAY_SECONDS if quiet_seconds else 0, clock)
        with serving(Runtime(*parts, CHAT, distil_model, activity, sky), TOKEN, socket):
            yield Api(address)
