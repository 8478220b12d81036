"""Small things that many tests need."""

import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg.rows import dict_row

ROOT = Path(__file__).parents[2]


def eventually(check, seconds=30):
    """The first true result of `check`. The limit only keeps a failing test from hanging."""
    started = time.monotonic()
    while not (result := check()):
        waited = time.monotonic() - started
        assert waited < seconds, "the awaited condition never came true"
        # Ever less often, since each look takes the processor from what is awaited.
        time.sleep(min(0.02 + waited / 10, 0.5))
    return result


@contextmanager
def scratch_home():
    """Not under pytest's own folder: when root runs the tests, PostgreSQL cannot enter that."""
    folder = Path(tempfile.mkdtemp(prefix="oogway test "))
    try:
        folder.chmod(0o711)
        yield folder
    finally:
        shutil.rmtree(folder)


class Tables:
    """Looks straight into the memory database."""

    def __init__(self, url):
        self.url = url

    def rows(self, query, *parameters):
        options = "-c search_path=oogway,public"
        with psycopg.connect(self.url, row_factory=dict_row, options=options) as connection:
            cursor = connection.execute(query, parameters or None)
            return cursor.fetchall() if cursor.description else []

    def column(self, query, *parameters):
        return [next(iter(row.values())) for row in self.rows(query, *parameters)]

    def dump(self, but=()):
        """Every row of every table, as text."""
        # A reader is only numbers, whose hexadecimal would hold any short word by chance.
        but = {*but, "readers"}
        names = self.column("SELECT tablename FROM pg_tables WHERE schemaname = 'oogway'")
        rows = (f"SELECT '{name} ' || t::text FROM {name} t" for name in names if name not in but)
        return "\n".join(self.column(f"{' UNION ALL '.join(rows)} ORDER BY 1"))

    def holding(self, word):
        """The rows of any table that have this word, all in lower case."""
        return [row for row in self.dump().lower().splitlines() if word in row]

    def turns(self, chat_id):
        """A chat's turns in order of arrival, each with its current text."""
        return self.rows(
            """SELECT t.*, v.text, v.finished FROM turns t JOIN turn_versions v
               ON (v.owner, v.chat_id, v.turn_id, v.version) = (t.owner, t.chat_id, t.id, t.version)
               WHERE t.chat_id = %s ORDER BY seq""",
            chat_id,
        )

    def texts(self, chat_id):
        return [turn["text"] for turn in self.turns(chat_id)]
