import pytest

from oogway.store.database import Database
from tests.growth.probing import GLAZE, KILN, Potter


@pytest.fixture
def potter(home, database_url, ollama):
    with Database(database_url) as database:
        potter = Potter(home, database, database_url, ollama)
        potter.say("kiln", KILN)
        potter.say("glaze", GLAZE)
        yield potter
