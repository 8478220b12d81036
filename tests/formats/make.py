"""Has the code of one commit write a store, and keeps that in stores/, named for its format.

.venv/bin/python -m tests.formats.make COMMIT

Run it again when that format is released. The store then stays, and an export and a backup of it
are added.
"""

import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

from oogway.launch.processes import LOOPBACK, free_port
from tests.formats import life
from tests.support import stores
from tests.support.api import Api
from tests.support.cluster import oldest_postgres
from tests.support.command import Oogway
from tests.support.service import new_database
from tests.support.standin import CHAT, EMBEDDER, StandIn
from tests.support.tools import ROOT, Tables, scratch_home

STORES = Path(__file__).with_name("stores")


class Released(Oogway):
    """The command in a process of its own, so that PYTHONPATH decides whose code it runs."""

    def run(self, *arguments, stdin=""):
        command = [self.program, *map(str, arguments)]
        return subprocess.check_output(command, input=stdin, text=True, env=self.environment)


def dump(tables):
    """As SQL for an empty schema of the same format. Its triggers would count every row again."""
    parents = tables.rows(
        """SELECT relname::text, ARRAY(SELECT confrelid::regclass::text FROM pg_constraint
                                       WHERE conrelid = c.oid AND contype = 'f') AS parents
           FROM pg_class c WHERE relnamespace = 'oogway'::regnamespace AND relkind = 'r'
             AND relname <> 'migrations' ORDER BY 1"""
    )
    for table in TopologicalSorter({r["relname"]: r["parents"] for r in parents}).static_order():
        columns = columns_of(tables, table)
        values = ", ".join(f'quote_nullable("{name}")' for name in columns)
        if rows := tables.column(f"SELECT concat_ws(', ', {values}) FROM {table} ORDER BY 1"):
            yield f"ALTER TABLE {table} DISABLE TRIGGER USER; DELETE FROM {table};"
            yield f"INSERT INTO {table} ({', '.join(columns)}) OVERRIDING SYSTEM VALUE VALUES"
            yield ",\n".join(f"({row})" for row in rows) + ";"
            yield f"ALTER TABLE {table} ENABLE TRIGGER USER;"
        else:
            print(f"{table} has no rows")
    yield from tables.column(
        """SELECT format('SELECT setval(%L, %s);', sequencename, last_value) FROM pg_sequences
           WHERE schemaname = 'oogway' AND last_value IS NOT NULL ORDER BY 1"""
    )


def columns_of(tables, table):
    return tables.column(
        """SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0
             AND NOT attisdropped ORDER BY attnum""",
        table,
    )


def main(revision):
    commit = _git("rev-parse", "--short", revision).decode().strip()
    with (
        scratch_home() as folder,
        oldest_postgres("timezone=UTC") as server,
        new_database(server.url("postgres")) as url,
    ):
        subprocess.run(["tar", "-x", "-C", folder], input=_git("archive", commit), check=True)
        number = len(list(folder.glob("pipelines/oogway/store/migrations/*.sql")))
        ollama, port, tables = StandIn(), free_port(), Tables(url)
        oogway = Released(folder / "home", database_url=url, ollama_url=ollama.url)
        oogway.set(chat_model=CHAT, embed_model=EMBEDDER)
        oogway.environment["PYTHONPATH"] = str(folder / "pipelines")
        if not (store := STORES / f"{number}.sql").exists():
            with oogway.running("serve", "--port", port):
                assert tables.column("SELECT max(version) FROM migrations") == [number]
                life.live(number, Api(f"http://{LOOPBACK}:{port}"), oogway, ollama, server)
            title = f"-- An invented store of format {number}, as {commit} wrote it."
            # The documents' paths would otherwise name the scratch folder.
            text = "\n".join([title, *dump(tables)]).replace(str(oogway.home), "/home/ada")
            store.write_text(text + "\n", encoding="utf-8")
        else:
            stores.load(tables, number, store)
            oogway.run("export", "--owner", "ada", "--out", folder / "export")
            (export,) = (folder / "export").glob("*.jsonl")
            shutil.copyfile(export, STORES / f"{number}-export.jsonl")
            oogway.run("backup", folder / "backup.zip")
            shutil.copyfile(folder / "backup.zip", STORES / f"{number}-backup.zip")
            assert tables.column("SELECT max(version) FROM migrations") == [number]
    print(f"tests/formats/stores/ has the files of format {number}")


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


if __name__ == "__main__":
    main(*sys.argv[1:])
