"""The command inside the test's own process, which spares each run the start of Python."""

import os
import sys

from typer.testing import CliRunner

from oogway.cli.main import app
from oogway.domain.errors import OogwayError
from tests.support.command import CACHE, variables
from tests.support.tools import Tables


class Cli:
    def __init__(self, home, database_url, ollama_url, **settings):
        self.home, self.url, self.tables = home, database_url, Tables(database_url)
        self.environment = {name: None for name in os.environ if name.startswith("OOGWAY_")}
        self.set(home=home, cache=CACHE, database_url=database_url, ollama_url=ollama_url)
        self.set(**settings)

    def set(self, **settings):
        self.environment |= variables(settings)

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
