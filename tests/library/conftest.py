import pytest

from tests.support.cluster import oldest_postgres
from tests.support.lookalike import NOMIC, Lookalike, nomic_vector


@pytest.fixture(scope="session")
def server():
    # Without autovacuum, whatever changes there was changed by a client.
    with oldest_postgres("log_statement=all", "log_line_prefix=%a ", "autovacuum=off") as cluster:
        yield cluster


@pytest.fixture
def build(server, ollama):
    ollama.models[NOMIC] = 3e8
    ollama.embedders[NOMIC] = nomic_vector
    built = []

    def build(**options):
        built.append(Lookalike(server, **options))
        return built[-1]

    yield build
    for library in built:
        server.as_superuser("postgres", f"DROP DATABASE {library.name} WITH (FORCE)")


@pytest.fixture
def library(build):
    return build()
