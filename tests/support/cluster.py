"""PostgreSQL 16 with pgvector 0.6, the oldest that Oogway supports, with a superuser for tests."""

import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import psycopg

from oogway.launch import conda
from oogway.launch.postgres import _account
from oogway.launch.processes import LOOPBACK, free_port
from tests.support.command import CACHE
from tests.support.tools import eventually, scratch_home

ROLE, PASSWORD = "librarian", "open-sesame-7741"
_PACKAGES = ["postgresql 16.*", "pgvector 0.6.*"]


class Cluster:
    def __init__(self, folder):
        # Fetching runs an event loop, and Playwright may have one running in this thread.
        with ThreadPoolExecutor() as pool:
            self.programs = pool.submit(conda.provide, CACHE, "postgresql-16", _PACKAGES).result()
        self.data, self.port, self._log = folder / "data", free_port(), folder / "log"
        self._account = _account(self.data)
        self.data.mkdir(mode=0o700)
        if "user" in self._account:
            os.chown(self.data, self._account["user"], self._account["group"])

    def run(self, program, *arguments):
        command = [self.programs / program, *map(str, arguments)]
        return subprocess.check_output(command, text=True, **self._account)

    def client(self, program, *arguments):
        return self.run(program, "-h", LOOPBACK, "-p", self.port, "-U", "postgres", *arguments)

    @contextmanager
    def running(self, *settings):
        settings += (f"port={self.port}", f"listen_addresses={LOOPBACK}", "fsync=off")
        options = [word for one in (*settings, "unix_socket_directories=") for word in ("-c", one)]
        with self._log.open("ab") as log:
            command = [self.programs / "postgres", "-D", self.data, *options]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._account)
        try:
            eventually(lambda: not psycopg.pq.PGconn.ping(self.url("postgres").encode()))
            yield self
        finally:
            self._process.send_signal(signal.SIGINT)
            self._process.wait(60)

    def url(self, database, user=f"{ROLE}:{PASSWORD}"):
        """As a role that is no superuser, but may create databases and write to its own."""
        return f"postgresql://{user}@{LOOPBACK}:{self.port}/{database}"

    def as_superuser(self, database, script):
        with psycopg.connect(self.url(database, "postgres"), autocommit=True) as connection:
            cursor = connection.execute(script)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def logged_statements(self):
        """Afterwards, the list holds each statement that Oogway sent meanwhile."""
        start, logged = self._log.stat().st_size, []
        yield logged
        entries = re.split(r"\n(?!\t)", self._log.read_bytes()[start:].decode())
        said = (re.match(r"(?s)oogway LOG: +(?:statement|execute \S+): (.*)", e) for e in entries)
        logged += [" ".join(found[1].split()) for found in said if found]

    @contextmanager
    def frozen(self, database):
        """The connections to a database stay open, but not even their timeouts work."""
        query = f"SELECT pid FROM pg_stat_activity WHERE datname = '{database}'"
        ids = {pid for (pid,) in self.as_superuser("postgres", query)}
        backends = [p for p in psutil.Process(self._process.pid).children() if p.pid in ids]
        for process in backends:
            process.suspend()
        try:
            yield
        finally:
            for process in backends:
                process.resume()

    @contextmanager
    def replica(self):
        with scratch_home() as folder:
            copy = Cluster(folder)
            self.client("pg_basebackup", "-D", copy.data, "-R", "--checkpoint=fast", "--no-sync")
            with copy.running():
                yield copy


@contextmanager
def oldest_postgres(*settings):
    with scratch_home() as folder:
        cluster = Cluster(folder)
        options = ("--username=postgres", "--encoding=UTF8", "--auth=reject", "--no-sync")
        cluster.run("initdb", "-D", cluster.data, *options)
        (cluster.data / "pg_hba.conf").write_text(
            f"host all,replication postgres {LOOPBACK}/32 trust\n"
            f"host all all {LOOPBACK}/32 scram-sha-256\n"
        )
        with cluster.running(*settings):
            cluster.as_superuser(
                "template1",
                f"CREATE EXTENSION vector; CREATE ROLE {ROLE} LOGIN CREATEDB PASSWORD '{PASSWORD}'",
            )
            yield cluster
