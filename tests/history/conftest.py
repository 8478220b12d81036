import pytest

from oogway.store import snapshots
from oogway.store.database import Database
from tests.support import exports
from tests.support.backups import Calendar
from tests.support.cli import Cli
from tests.support.service import new_database


@pytest.fixture
def cli(home, database_url, ollama):
    """On the same database as `api`."""
    return Cli(home, database_url, ollama.url)


@pytest.fixture
def elsewhere(home, cluster_url, ollama):
    """On an empty database of its own."""
    with new_database(cluster_url) as url:
        yield Cli(home, url, ollama.url)


@pytest.fixture
def calendar(database_url, home):
    """The nightly backups of the same database and home as `cli`."""
    with Database(database_url) as database:
        with database.transaction() as connection:
            snapshots.record_baseline(connection, {}, {})
        yield Calendar(database, home / "backups")


@pytest.fixture
def save(tmp_path):
    """Writes a text, or else the records as a JSON array, and gives the file."""

    def write(name, *content):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        text = content[0] if isinstance(content[0], str) else exports.as_json(*content)
        file.write_text(text, encoding="utf-8")
        return file

    return write
