import os
from datetime import timedelta

import pytest

from tests.support.service import new_database, service
from tests.support.sky import Sky, fill
from tests.support.standin import StandIn
from tests.support.tools import Tables


@pytest.fixture(autouse=True, scope="package")
def unhindered():
    """Beside other tests, a drawing that gives way to everything would hardly come on."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("oogway.observatory.observatory._LONGEST_REST_SECONDS", 0)
        patch.setattr("oogway.observatory.computation._NICENESS", os.nice(0))
        # The nightly snapshot would be taken for a write of the observatory's.
        patch.setattr("oogway.growth.nightly._BETWEEN_LOOKS", timedelta(days=1))
        yield


@pytest.fixture(scope="package")
def watched(cluster_url, tmp_path_factory):
    ollama, home = StandIn(), tmp_path_factory.mktemp("home")
    with new_database(cluster_url) as url, service(url, ollama, home, "none") as api:
        fill(api, url)
        api.embedded()
        before = Tables(url).dump()
        sky = Sky(api).drawn()
        assert Tables(url).dump() == before
        yield sky, Tables(url)
    ollama.close()


@pytest.fixture
def full(watched):
    """One sky for many tests. Whatever a test does with it must leave the database as it was."""
    sky, tables = watched
    before = tables.dump()
    yield sky
    assert tables.dump() == before


@pytest.fixture
def api(database_url, ollama, tmp_path):
    """Its worker keeps the usual pace, since a keen one takes the processor from the drawing."""
    with service(database_url, ollama, tmp_path) as client:
        yield client


@pytest.fixture
def sky(api):
    """An empty one, to be changed."""
    return Sky(api)
