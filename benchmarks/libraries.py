"""Fills two large libraries with the same invented text: Oogway's own, and one to attach."""

import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import psycopg

import synthetic
from oogway.store import hnsw
from oogway.store.database import Connection, one
from speed import PROGRAM

_FILE_BYTES = 64 * 2**20
_TABLES = f"""
    DROP SCHEMA IF EXISTS content CASCADE;
    CREATE SCHEMA content;
    CREATE TABLE content.documents (doc_id bigint PRIMARY KEY, external_id text, title text);
    INSERT INTO content.documents SELECT n, '/corpus/' || n, 'Part ' || n
    FROM generate_series(1, 100) n;
    CREATE TABLE content.chunks (
        chunk_id bigint PRIMARY KEY, doc_id bigint REFERENCES content.documents, seq integer,
        text text, embedding vector({synthetic.DIMENSIONS}))"""
# A text that is said twice has the same terms, and so the same vector.
_TWICE_AS_LONG = """
    COPY (SELECT id, document_id, id::int, text || ' ' || text, embedding
          FROM reference_chunks JOIN reference_vectors ON chunk_id = id)
    TO STDOUT (FORMAT binary)"""


def add_documents(connection: Connection, environment: dict[str, str], chunks: int) -> None:
    """By `oogway reference add`, in files of 64 MB."""
    query = "SELECT passages FROM reference_totals"
    with tempfile.TemporaryDirectory() as folder:
        while (number := one(connection, query)["passages"]) < chunks:
            with (path := Path(folder, f"{number}.txt")).open("w") as file:
                while number < chunks and file.tell() < _FILE_BYTES:
                    file.write(f"{synthetic.paragraph(number)}\n\n")
                    number += 1
            _add(path, environment)


def _add(path: Path, environment: dict[str, str]) -> None:
    started = time.perf_counter()
    with psutil.Popen(
        [PROGRAM, "reference", "add", str(path)], env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        said = process.stdout.readline().strip()
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) / 1000
        seconds, size = time.perf_counter() - started, path.stat().st_size / 2**20
        print(f"{size:.0f} MB read in {seconds:.0f} s, within {peak:.0f} MB. {said}", flush=True)
        process.communicate()
    if process.returncode:
        raise SystemExit("`oogway reference add` failed.")


def await_graph(connection: Connection) -> None:
    """The running service builds it."""
    space_id = one(connection, "SELECT max(id) FROM spaces")["max"]
    while hnsw.unindexed_chunks(connection, space_id):
        time.sleep(1)
    connection.execute("VACUUM ANALYZE reference_vectors, jobs")


def copy_to_attach(documents: Connection, server_url: str) -> str:
    """A database like the owner's, on the server of the store that attaches it. Gives its URL."""
    url = f"{server_url.rpartition('/')[0]}/library"
    with psycopg.connect(server_url, autocommit=True) as server:
        if not server.execute("SELECT FROM pg_database WHERE datname = 'library'").rowcount:
            server.execute("CREATE DATABASE library")
    with psycopg.connect(url, autocommit=True) as library:
        if library.execute("SELECT FROM pg_indexes WHERE indexname = 'chunks_hnsw'").rowcount:
            return url
        library.execute(_TABLES)
        with (
            documents.cursor().copy(_TWICE_AS_LONG) as source,
            library.cursor().copy("COPY content.chunks FROM STDIN (FORMAT binary)") as target,
        ):
            for block in source:
                target.write(block)
        library.execute("SET maintenance_work_mem = '1GB'")
        library.execute(
            "CREATE INDEX chunks_hnsw ON content.chunks USING hnsw (embedding vector_cosine_ops)"
        )
        library.execute("VACUUM ANALYZE")
    return url
