import pytest

from oogway.store.database import Database
from tests.growth.probe_cli import GLAZE, KILN, ProbeCli


@pytest.fixture
def probe_cli(home, database_url, ollama):
    with Database(database_url) as database:
        probe_cli = ProbeCli(home, database, database_url, ollama)
        probe_cli.say("kiln", KILN)
        probe_cli.say("glaze", GLAZE)
        yield probe_cli
