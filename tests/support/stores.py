"""A store as a whole: one of an earlier format, and whether one agrees with its ledger."""

from unittest.mock import patch

from oogway.review import audit
from oogway.store import schema
from oogway.store.database import Database
from tests.support.tools import ROOT


def load(tables, number, file):
    """Puts a store of that format, with the rows in the file, in place of the present one."""
    released = schema.migrations()[:number]
    tables.rows("DROP SCHEMA IF EXISTS oogway CASCADE")
    with patch.object(schema, "migrations", lambda: released), Database(tables.url):
        tables.rows(file.read_text(encoding="utf-8"))


def load_latest(tables):
    """The invented store of the latest format that has one. Each of its tables has rows."""
    files = {int(file.stem): file for file in (ROOT / "tests/formats/stores").glob("*.sql")}
    load(tables, max(files), files[max(files)])
    with Database(tables.url):
        pass


def faults(database):
    with database.snapshot() as connection:
        report = audit.verify(connection, "ada")
    return report.derived + report.damaged
