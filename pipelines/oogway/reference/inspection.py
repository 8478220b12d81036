"""The inspection of any PostgreSQL database, in one read-only transaction that is rolled back.

Every statement that it sends is here or in inspection.sql, and `--sql` prints these very texts.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import psycopg
from psycopg.rows import DictRow

from oogway.domain.errors import UnavailableError
from oogway.language.files import Report
from oogway.reference import connections
from oogway.store.database import Connection

# A table of this size or more, with its indexes and all its partitions, is never read.
LARGEST_COUNTED = 2**30
TIMEOUT_SECONDS = 60
# As options of the connection. With this search path, the catalogue spells every name in full.
SETTINGS = {
    "search_path": "pg_catalog",
    "lock_timeout": "2s",
    # A count that a policy has thinned out would pass for exact. This makes it fail instead.
    "row_security": "off",
    "standard_conforming_strings": "on",
}

BEGIN = "BEGIN READ ONLY"
SAVEPOINT = "SAVEPOINT start"
# After each statement: it lets go of locks, and lets the rest go on after a refusal.
BACK = "ROLLBACK TO start"
END = "ROLLBACK"

LOAD_PGVECTOR = "SELECT '[1]'::{schema}.vector IS NULL"
SIZE = "SELECT pg_total_relation_size($1::oid) AS total, pg_indexes_size($1::oid) AS indexes"
COUNT = "SELECT count(*) AS rows, ARRAY[{counts}]::bigint[] AS filled FROM ONLY {table}"

_STORES_ROWS = ("r", "m")
# By SQLSTATE. The server's own words could quote a row.
_REASONS = {
    "42501": "this role may not read it",
    "55P03": "another session holds a lock",
    "57014": "it took too long",
}


@dataclass(frozen=True)
class Figure:
    """A count or a size, which may be an estimate or unknown."""

    # None if it is unknown.
    value: float | None
    is_exact: bool

    def __add__(self, other: "Figure") -> "Figure":
        if self.value is None or other.value is None:
            return Figure(None, False)
        return Figure(self.value + other.value, self.is_exact and other.is_exact)


UNKNOWN, NOTHING = Figure(None, False), Figure(0, True)


@dataclass
class Relation:
    """A table or a view, with its partitions and its figures."""

    facts: DictRow
    parts: list["Relation"] = field(default_factory=list)
    size: Figure = UNKNOWN
    size_of_indexes: Figure = UNKNOWN
    rows: Figure = UNKNOWN
    # How many rows lack a vector, by column.
    nulls: dict[str, Figure] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.facts["name"])

    def leaves(self) -> Iterator["Relation"]:
        if self.facts["kind"] != "p":
            yield self
        for part in self.parts:
            yield from part.leaves()


class Gap(NamedTuple):
    """Something that could not be read."""

    what: str
    table: str | None
    reason: str


@dataclass
class Survey:
    """All that an inspection found."""

    # The rows of each statement of the catalogue.
    rows: dict[str, list[DictRow]] = field(default_factory=dict)
    relations: list[Relation] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    _by_relation: dict[tuple[str, int], list[DictRow]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def note(self, kind: str, rows: list[DictRow] | None) -> None:
        if rows is None:
            self.unread.add(kind)
        self.rows[kind] = rows or []
        for row in self.rows[kind]:
            self._by_relation[kind, row.get("relation", 0)].append(row)

    def of(self, relation: Relation, kind: str) -> list[DictRow]:
        return self._by_relation.get((kind, relation.facts["id"]), [])

    def vector_columns(self, relation: Relation) -> list[DictRow]:
        return [column for column in self.of(relation, "columns") if column["is_vector"]]

    def vector_indexes(self, relation: Relation, column: DictRow) -> list[DictRow]:
        return [
            index
            for index in self.of(relation, "indexes")
            if column["name"] in index["leading"] and index["method"] != "btree"
        ]

    def duplicate_indexes(self) -> list[list[DictRow]]:
        """In each group, the one to keep stands first."""
        alike = defaultdict(list)
        for index in self.rows["indexes"]:
            if index["is_valid"]:
                alike[index["shape"]].append(index)
        return [
            sorted(group, key=lambda i: (not i["serves_a_key"], not i["is_unique"], -i["scans"]))
            for group in alike.values()
            if len(group) > 1 and not all(index["is_part"] for index in group)
        ]


def take_survey(url: str, report: Report) -> Survey:
    try:
        # Closing, unlike leaving the connection's own block, never commits.
        with closing(connections.connect(url, TIMEOUT_SECONDS, **SETTINGS)) as connection:
            connection.execute(BEGIN)
            connection.execute(SAVEPOINT)
            survey = _Surveyor(connection).survey(report)
            connection.execute(END)
    except psycopg.Error as error:
        raise UnavailableError(
            f"The database broke off: {connections.reason_of(error)}. Nothing there was changed. "
            "Try again."
        ) from error
    return survey


def sql_script() -> str:
    settings = ", ".join(f"{name} = {value}" for name, value in SETTINGS.items())
    count = COUNT.format(counts="count(<vector column>)", table="<table>")
    return "\n\n".join(
        [
            f"-- The connection is read-only from its start, and ends a statement after "
            f"{TIMEOUT_SECONDS} s.\n-- {settings}\n{BEGIN};\n{SAVEPOINT};",
            *(f"-- {name}\n{sql};" for name, sql in catalogue_statements().items()),
            "-- Before the settings, so that those of pgvector are listed:\n"
            f"-- {LOAD_PGVECTOR.format(schema='<its schema>')};",
            f"-- For each table:\n-- {SIZE};",
            "-- For each table under 1 GB, a partitioned one being the sum of its parts:\n"
            f"-- {count};",
            f"-- After each statement:\n{BACK};",
            f"{END};",
        ]
    )


@cache
def catalogue_statements() -> dict[str, str]:
    text = (files("oogway.reference") / "inspection.sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return {
        name: sql.strip().rstrip(";") for name, sql in zip(parts[::2], parts[1::2], strict=True)
    }


class _Surveyor:
    """One inspection under way. A statement that is refused becomes a gap."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._found = Survey()

    def survey(self, report: Report) -> Survey:
        found = self._found
        for kind, sql in sorted(catalogue_statements().items(), key=lambda s: s[0] == "settings"):
            if kind == "settings":
                self._load_pgvector()
            found.note(kind, self._ask(f"The {kind}", sql))
        by_id = {row["id"]: Relation(row) for row in found.rows["relations"]}
        found.relations = list(by_id.values())
        for relation in found.relations:
            if parent := by_id.get(relation.facts["parent"]):
                parent.parts.append(relation)
        wholes = [r for r in found.relations if not r.facts["parent"] and r.facts["kind"] != "v"]
        for done, whole in enumerate(wholes):
            report(done, len(wholes))
            self._measure(whole)
        return found

    def _load_pgvector(self) -> None:
        for extension in self._found.rows["extensions"]:
            if extension["name"] == "vector":
                sql = LOAD_PGVECTOR.format(schema=extension["sql"])
                self._ask("The settings of pgvector", sql)

    def _measure(self, whole: Relation) -> None:
        """Find its size and rows. A view or a foreign table could hide anything, so is unread."""
        stored = [leaf for leaf in whole.leaves() if leaf.facts["kind"] in _STORES_ROWS]
        for leaf in stored:
            self._weigh(leaf)
        size = sum((leaf.size for leaf in stored), NOTHING)
        is_small = size.is_exact and (size.value or 0) < LARGEST_COUNTED
        for leaf in stored:
            self._estimate(leaf)
            if is_small and leaf.facts["is_readable"] and leaf.facts["is_filled"]:
                self._count(leaf)
        self._add_up(whole)

    def _weigh(self, table: Relation) -> None:
        table.size = Figure(table.facts["planned_bytes"], False)
        if rows := self._ask("The size of", SIZE, table, [table.facts["id"]]):
            table.size = Figure(rows[0]["total"], True)
            table.size_of_indexes = Figure(rows[0]["indexes"], True)

    def _estimate(self, table: Relation) -> None:
        planned, live = table.facts["planned_rows"], table.facts["live_rows"]
        rows = planned or live or planned
        table.rows = Figure(rows, False)
        for column in self._found.vector_columns(table):
            share = 0 if rows == 0 else column["null_share"]
            known = rows is not None and share is not None
            table.nulls[column["name"]] = Figure(rows * share if known else None, False)

    def _count(self, table: Relation) -> None:
        names = list(table.nulls)
        counts = ", ".join(f"count({name})" for name in names)
        sql = COUNT.format(counts=counts, table=table.name)
        for row in self._ask("The exact count of", sql, table) or []:
            table.rows = Figure(row["rows"], True)
            for name, filled in zip(names, row["filled"], strict=True):
                table.nulls[name] = Figure(row["rows"] - filled, True)

    def _add_up(self, table: Relation) -> None:
        if table.facts["kind"] != "p":
            return
        for part in table.parts:
            self._add_up(part)
        here = [part for part in table.parts if part.facts["kind"] != "f"]
        table.size = sum((part.size for part in here), NOTHING)
        table.size_of_indexes = sum((part.size_of_indexes for part in here), NOTHING)
        table.rows = sum((part.rows for part in table.parts), NOTHING)
        for name in (column["name"] for column in self._found.vector_columns(table)):
            table.nulls[name] = sum(
                (part.nulls.get(name, UNKNOWN) for part in table.parts), NOTHING
            )

    def _ask(
        self, what: str, sql: str, of: Relation | None = None, parameters: list[int] | None = None
    ) -> list[DictRow] | None:
        rows = None
        try:
            rows = self._connection.execute(sql, parameters, prepare=False).fetchall()
        except psycopg.Error as error:
            if self._connection.closed:
                raise
            reason = _REASONS.get(error.sqlstate or "", f"PostgreSQL gave error {error.sqlstate}")
            self._found.gaps.append(Gap(what, of.name if of else None, reason))
        self._connection.execute(BACK, prepare=False)
        return rows
