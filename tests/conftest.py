import os
import ssl
from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import settings as hypothesis_settings

from oogway.launch import folders, postgres
from oogway.launch.settings import Settings
from oogway.store import statements
from oogway.store.database import Database
from tests.support.cluster import oldest_postgres
from tests.support.command import CACHE, Oogway
from tests.support.service import new_database, quick_to_enter, service
from tests.support.standin import StandIn, fitted_reader
from tests.support.tools import Tables, scratch_home

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--real", action="store_true", help="also run the tests with real models")
    parser.addoption(
        "--oldest-postgres",
        action="store_true",
        help="keep the tests' stores on PostgreSQL 16 with pgvector 0.6",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        # One process takes all these, so that there is one Open WebUI and one real model at a time.
        if item.path.parent.name == "browser" or item.get_closest_marker("real"):
            item.add_marker(pytest.mark.xdist_group("heavy"))
    if not config.getoption("--real"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("real")])
        items[:] = [item for item in items if not item.get_closest_marker("real")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips nothing: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    if skipped := terminalreporter.stats.get("skipped"):
        title = f"{len(skipped)} TESTS WERE SKIPPED: this run does not show that Oogway works"
        terminalreporter.write_sep("!", title, red=True, bold=True)


@pytest.fixture(scope="session", autouse=True)
def _certificates_read_once():
    """httpx reads them all for each client, also for one that never speaks TLS."""
    with patch.object(ssl, "create_default_context", cache(ssl.create_default_context)):
        yield


@pytest.fixture(scope="session")
def cluster_url(request):
    if request.config.getoption("--oldest-postgres"):
        with oldest_postgres() as server:
            yield quick_to_enter(server.url("postgres"))
        return
    with scratch_home() as home:
        settings = Settings(home=home, cache=CACHE, database_url=None)
        folders.prepare_folders(settings)
        with ExitStack() as running:
            # Dropping a database would wait for the disk, and nothing here outlives the run.
            with patch.object(postgres, "_OPTIONS", (*postgres._OPTIONS, "fsync=off")):
                url = running.enter_context(postgres.running(settings))
            yield quick_to_enter(url)


@pytest.fixture(scope="session")
def template_url(cluster_url):
    """Copying a migrated database takes a third of the time that migrating one does."""
    with new_database(cluster_url) as url:
        with Database(url) as database, database.transaction() as connection:
            statements.keep_reader(connection, fitted_reader())
        yield url


@pytest.fixture
def database_url(cluster_url, template_url):
    with new_database(cluster_url, like=template_url) as url:
        yield url


@pytest.fixture
def tables(database_url):
    return Tables(database_url)


@pytest.fixture
def ollama():
    standin = StandIn()
    yield standin
    standin.close()


@pytest.fixture
def start_service(database_url, ollama, monkeypatch, tmp_path, request):
    # Otherwise most of a test's time goes in waiting for the worker's next look at the queue.
    monkeypatch.setattr("oogway.service.worker._IDLE_SECONDS", 0.1)
    # Only for the embedders of single tests. The template has the usual one's reader, fitted whole.
    monkeypatch.setattr("oogway.language.reader._MOST_EXAMPLES", 600)
    if not request.node.get_closest_marker("careful"):
        # Or the stand-in would be asked for the cues of every filler.
        monkeypatch.setattr("oogway.store.statements.WORTH_CARE", 2)

    def start(url=database_url, **options):
        return service(url, ollama, tmp_path, **options)

    return start


@pytest.fixture
def api(start_service):
    with start_service() as client:
        yield client


@pytest.fixture
def home():
    with scratch_home() as folder:
        yield folder


@pytest.fixture
def oogway(home, database_url, ollama):
    """The command, on the same database as `api`."""
    return Oogway(home, database_url=database_url, ollama_url=ollama.url)
