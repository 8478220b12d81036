"""Every statement that an inspection sends. `--sql` prints these very texts."""

import re
from functools import cache
from importlib.resources import files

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


@cache
def catalogue() -> dict[str, str]:
    text = (files("oogway.reference.inspection") / "catalogue.sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return {
        name: sql.strip().rstrip(";") for name, sql in zip(parts[::2], parts[1::2], strict=True)
    }


def script() -> str:
    settings = ", ".join(f"{name} = {value}" for name, value in SETTINGS.items())
    count = COUNT.format(counts="count(<vector column>)", table="<table>")
    return "\n\n".join(
        [
            f"-- The connection is read-only from its start, and ends a statement after "
            f"{TIMEOUT_SECONDS} s.\n-- {settings}\n{BEGIN};\n{SAVEPOINT};",
            *(f"-- {name}\n{sql};" for name, sql in catalogue().items()),
            "-- Before the settings, so that those of pgvector are listed:\n"
            f"-- {LOAD_PGVECTOR.format(schema='<its schema>')};",
            f"-- For each table:\n-- {SIZE};",
            "-- For each table under 1 GB, a partitioned one being the sum of its parts:\n"
            f"-- {count};",
            f"-- After each statement:\n{BACK};",
            f"{END};",
        ]
    )
