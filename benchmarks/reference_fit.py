"""Whether reference fits: what /v1/context gives questions on and off a library's subjects."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import psycopg

import harness
from gate import Shares, cases
from harness import Client
from oogway.chat.runtime import Runtime
from oogway.language.text import passages
from oogway.reference import attachment, ingest
from oogway.reference.layout import Overrides
from oogway.store import library

# Of Python's manual, which makes a library large.
_MANUAL_PASSAGES = 340
_TABLE = """
    CREATE EXTENSION IF NOT EXISTS vector;
    DROP TABLE IF EXISTS chunks;
    CREATE TABLE chunks (id serial PRIMARY KEY, text text, embedding vector({size}));
    CREATE INDEX ON chunks USING hnsw (embedding vector_cosine_ops)"""


@dataclass(frozen=True)
class Scenario:
    label: str
    # By file name.
    texts: dict[str, str]
    # Each with the text of the document that answers it.
    on_topic: list[tuple[str, str]]
    off_topic: list[str]
    # Off topic too, but each has a key word of some document.
    sharing_a_word: list[str]


def scenarios(name: str) -> Iterator[Scenario]:
    known = cases(f"reference_{name}")
    documents, off_topic = known["documents"], known["off_topic"]
    programming, sharing = known.get("programming", []), known.get("off_topic_sharing_a_word", [])

    def scenario(label: str, some: list[dict[str, Any]], more_off_topic: list[str]) -> Scenario:
        asked = [(question, d["text"]) for d in some for question in d["questions"]]
        texts = {d["name"]: d["text"] for d in some}
        return Scenario(label, texts, asked, off_topic + more_off_topic, sharing)

    for first in range(0, len(documents), 2):
        yield scenario("two documents", documents[first : first + 2], programming)
    yield scenario("all documents", documents, programming)
    large = scenario("with Python's manual", documents, [])
    manual = dict.fromkeys(text for _, text in passages("\n\n".join(topics.values())))
    large.texts.update({f"{n}.txt": text for n, text in enumerate(list(manual)[:_MANUAL_PASSAGES])})
    yield large


def add(client: Client, runtime: Runtime, texts: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory() as folder, runtime.database.apart() as connection:
        for name, text in texts.items():
            (path := Path(folder, name)).write_text(text, encoding="utf-8")
            ingest.add_file(connection, path, ingest.Wanted(), lambda _: None)
    client.wait_for_vectors()


@contextmanager
def moved_outside(runtime: Runtime) -> Iterator[None]:
    """The same passages and vectors, in a table of another database that is attached."""
    with runtime.database.apart() as connection:
        rows = connection.execute(
            """SELECT concat_ws(E'\\n', heading, text) AS text, embedding::text
               FROM reference_chunks JOIN reference_vectors ON chunk_id = id"""
        ).fetchall()
        library.remove(connection, None)
        if not connection.execute("SELECT FROM pg_database WHERE datname = 'outside'").rowcount:
            connection.execute("CREATE DATABASE outside")
    url = psycopg.conninfo.make_conninfo(runtime.database.read_only.url, dbname="outside")
    with psycopg.connect(url) as outside:
        outside.execute(_TABLE.format(size=rows[0]["embedding"].count(",") + 1))
        insert = "INSERT INTO chunks (text, embedding) VALUES (%(text)s, %(embedding)s::vector)"
        outside.cursor().executemany(insert, rows)
        outside.execute("ANALYZE chunks")
    found = attachment.examine(url, Overrides()).library("outside", runtime.embedder.space(), 30)
    with runtime.database.transaction() as connection:
        library.attach(connection, found)
    yield
    with runtime.database.transaction() as connection:
        library.detach(connection, found.name)


def ask(client: Client, scenario: Scenario, label: str, shares: Shares, *, verbose: bool) -> None:
    off_topic = [(question, None) for question in scenario.off_topic + scenario.sharing_a_word]
    for question, home in [*scenario.on_topic, *off_topic]:
        context = client.context("reader", question, reference=True)
        if troubles := [notice for notice in context["notices"] if ", but" in notice]:
            raise SystemExit(troubles[0])
        given = [source["text"] for source in context["sources"]]
        if home is None:
            shares.add(f"{label}: off topic, given nothing", is_right := not given)
            if scenario.sharing_a_word:
                kind = "sharing a word" if question in scenario.sharing_a_word else "ordinary"
                shares.add(f"{label}: off topic and {kind}, given nothing", is_right)
        else:
            # In the attached table, a heading stands before each passage.
            is_right = any(text.rpartition("\n")[2] in home for text in given)
            shares.add(f"{label}: on topic, given a passage of its document", is_right)
        if verbose and not is_right:
            print(f"{label}: {question!r} got {[text[:30] for text in given]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sets = ("held_out", "tuning", "plain", "hard", "slang")
    parser.add_argument("--set", choices=sets, default="held_out")
    parser.add_argument("--misses", action="store_true", help="list the questions that go wrong")
    given, shares = parser.parse_args(), Shares()
    with harness.service() as (client, runtime):
        for scenario in scenarios(given.set):
            add(client, runtime, scenario.texts)
            ask(client, scenario, f"{scenario.label}, added", shares, verbose=given.misses)
            with moved_outside(runtime):
                ask(client, scenario, f"{scenario.label}, attached", shares, verbose=given.misses)
    shares.show()


if __name__ == "__main__":
    main()
