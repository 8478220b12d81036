import os
import sys

import pytest
from typer.testing import CliRunner

from oogway.cli.main import app
from oogway.domain.errors import OogwayError
from tests.support import exports
from tests.support.command import CACHE
from tests.support.serving import new_database
from tests.support.tools import Tables


class Cli:
    """The command inside this process, which spares each run the start of Python."""

    def __init__(self, home, database_url, ollama_url):
        self.home, self.url, self.tables = home, database_url, Tables(database_url)
        self.environment = {name: None for name in os.environ if name.startswith("OOGWAY_")} | {
            "OOGWAY_HOME": str(home),
            "OOGWAY_CACHE": str(CACHE),
            "OOGWAY_DATABASE_URL": database_url,
            "OOGWAY_OLLAMA_URL": ollama_url,
        }

    def run(self, *arguments, stdin=""):
        done = self._invoke(arguments, stdin)
        if done.exception:
            raise AssertionError(done.output) from done.exception
        return done.output

    def refused(self, *arguments, stdin=""):
        done = self._invoke(arguments, stdin)
        if not isinstance(done.exception, OogwayError):
            raise AssertionError(f"It was not refused: {done.output}") from done.exception
        return done.output + str(done.exception)

    def take(self, path, *options):
        return self.run("import", path, "--owner", "ada", "--yes", *options)

    def said(self):
        """Every turn's current text, in order of arrival."""
        return self.tables.column(
            """SELECT text FROM turns t JOIN turn_versions v
               ON (v.owner, v.chat_id, v.turn_id, v.version) = (t.owner, t.chat_id, t.id, t.version)
               ORDER BY seq"""
        )

    def _invoke(self, arguments, stdin):
        interval = sys.getswitchinterval()
        try:
            return CliRunner().invoke(app, list(map(str, arguments)), stdin, self.environment)
        finally:
            sys.setswitchinterval(interval)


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
def save(tmp_path):
    """Writes a text, or else the records as a JSON array, and gives the file."""

    def write(name, *content):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        text = content[0] if isinstance(content[0], str) else exports.as_json(*content)
        file.write_text(text, encoding="utf-8")
        return file

    return write
