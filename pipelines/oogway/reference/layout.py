"""The layout of an attached library: which table holds the chunks, and which column what.

It is worked out from the database's own catalogue.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from oogway.domain.errors import InvalidInputError
from oogway.domain.reference import Layout
from oogway.store.database import Connection, one

# Oogway's own schema is left out everywhere: memory must never be served as reference.
_VECTOR_COLUMNS = """
    SELECT c.oid AS table_id, n.nspname AS schema_name, c.relname AS table_name,
           format('%I.%I', n.nspname, c.relname) AS table, a.attname AS name,
           quote_ident(a.attname) AS sql,
           format('%I.%I', tn.nspname, t.typname) AS type, quote_ident(tn.nspname) AS extension,
           c.relispartition AS is_partition, a.atttypmod > 0 AS has_dimensions,
           row_security_active(c.oid) AS hides_rows,
           has_schema_privilege(n.oid, 'USAGE')
               AND has_column_privilege(c.oid, a.attnum, 'SELECT') AS is_readable,
           greatest(c.relpages, (SELECT sum(p.relpages) FROM pg_partition_tree(c.oid) part
                                 JOIN pg_class p ON p.oid = part.relid WHERE isleaf), 0) AS pages
    FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
    JOIN pg_namespace n ON n.oid = c.relnamespace
    JOIN pg_type t ON t.oid = a.atttypid JOIN pg_namespace tn ON tn.oid = t.typnamespace
    WHERE t.typname IN ('vector', 'halfvec') AND c.relkind IN ('r', 'p', 'm') AND c.relispopulated
      AND c.relpersistence <> 't' AND NOT a.attisdropped AND n.nspname <> 'oogway'
    ORDER BY pages DESC, 4, a.attnum"""
_VECTOR_INDEXES = """
    SELECT c.relname AS name, o.opcname AS operator_class,
           pg_get_indexdef(i.indexrelid, 1, false) AS indexed,
           pg_get_expr(i.indpred, i.indrelid) AS condition,
           format('OPERATOR(%I.%s)', pn.nspname, p.oprname) AS operator,
           format('%I.%I', pn.nspname, t.typname) AS question_type
    FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid JOIN pg_am am ON am.oid = c.relam
    JOIN pg_opclass o ON o.oid = i.indclass[0] JOIN pg_type t ON t.oid = o.opcintype
    JOIN pg_amop m ON m.amopfamily = o.opcfamily AND m.amoppurpose = 'o'
    JOIN pg_operator p ON p.oid = m.amopopr JOIN pg_namespace pn ON pn.oid = p.oprnamespace
    JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attname = $2
    WHERE i.indrelid IN (SELECT $1::oid UNION SELECT relid FROM pg_partition_tree($1::oid))
      AND i.indisvalid AND t.typname IN ('vector', 'halfvec')
      AND (i.indkey[0] = a.attnum OR i.indkey[0] = 0 AND EXISTS (
          SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = i.indexrelid
                                  AND refobjid = i.indrelid AND refobjsubid = a.attnum))
    ORDER BY i.indrelid <> $1::oid, i.indpred IS NOT NULL,
             am.amname <> 'hnsw', p.oprname <> '<=>', c.relname"""
_COLUMNS = """
    SELECT attname AS name, quote_ident(attname) AS sql, t.typcategory = 'S' AS is_text,
           t.typname IN ('int2', 'int4', 'int8') AS is_number,
           t.typname IN ('json', 'jsonb') AS is_json,
           array_position(i.indkey::int2[], attnum) AS place_in_key
    FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
    LEFT JOIN pg_index i ON i.indrelid = a.attrelid AND i.indisprimary
    WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped
      AND has_column_privilege(attrelid, attnum, 'SELECT') ORDER BY attnum"""
# By a foreign key or, where there is none, by a column that is named like another table's key.
_PARENTS = """
    SELECT p.oid AS table_id, format('%I.%I', n.nspname, p.relname) AS table,
           quote_ident(mine.attname) AS mine, quote_ident(theirs.attname) AS theirs
    FROM pg_attribute mine JOIN pg_class c ON c.oid = mine.attrelid,
         pg_index i JOIN pg_class p ON p.oid = i.indrelid
         JOIN pg_namespace n ON n.oid = p.relnamespace
         JOIN pg_attribute theirs ON (theirs.attrelid, theirs.attnum) = (p.oid, i.indkey[0]),
         LATERAL (SELECT EXISTS (
             SELECT FROM pg_constraint WHERE (conrelid, confrelid) = (c.oid, p.oid)
               AND conkey = ARRAY[mine.attnum] AND confkey = ARRAY[theirs.attnum]) AS declared) f
    WHERE c.oid = $1 AND p.oid <> c.oid AND NOT p.relispartition AND mine.attnum > 0
      AND i.indisunique AND i.indisvalid AND i.indnkeyatts = 1 AND i.indpred IS NULL
      AND n.nspname NOT IN ('oogway', 'pg_catalog', 'pg_toast')
      AND has_schema_privilege(n.oid, 'USAGE')
      AND has_column_privilege(p.oid, theirs.attnum, 'SELECT')
      AND (declared OR p.relnamespace = c.relnamespace AND i.indisprimary
           AND (mine.attname, mine.atttypid) = (theirs.attname, theirs.atttypid)
           AND mine.attname <> 'id')
    ORDER BY declared DESC, p.relname !~* 'doc|file', mine.attnum"""

_PAGES_SAMPLED = 100

_T = TypeVar("_T")

# What such columns are usually called, the likeliest first.
_TEXTS = ("text", "chunk_text", "content", "chunk", "body", "page_content", "passage", "document")
_PATHS = (
    "path",
    "file_path",
    "filename",
    "file_name",
    "file",
    "url",
    "uri",
    "external_id",
    "source",
)
_TITLES = ("title", "heading", "name")
_PAGES = ("page", "page_number", "page_no")
_SEQUENCES = ("seq", "chunk_index", "chunk_no", "chunk_number", "position", "ordinal", "sequence")
_METADATA = ("metadata", "cmetadata", "vmetadata", "metadata_", "meta")
_ROWS_LOOKED_AT = 50


@dataclass(frozen=True)
class Overrides:
    """The names that the owner gave in place of those that would be found."""

    table: str | None = None
    text_column: str | None = None
    vector_column: str | None = None
    id_column: str | None = None
    operator_class: str | None = None


@dataclass(frozen=True)
class VectorColumn:
    """A column of pgvector's, with its table and what this role may do with it."""

    table_id: int
    schema_name: str
    table_name: str
    table: str
    name: str
    sql: str
    type: str
    extension: str
    is_partition: bool
    has_dimensions: bool
    hides_rows: bool
    is_readable: bool
    pages: int


@dataclass(frozen=True)
class VectorIndex:
    """An index that can order a vector column by distance."""

    name: str
    operator_class: str
    indexed: str
    condition: str | None
    operator: str
    question_type: str


@dataclass(frozen=True)
class Column:
    """A column that this role may read."""

    name: str
    sql: str
    is_text: bool
    is_number: bool
    is_json: bool
    place_in_key: int | None


@dataclass(frozen=True)
class Parent:
    """A table of which each chunk names one row."""

    table_id: int
    table: str
    mine: str
    theirs: str


def discover(connection: Connection, given: Overrides) -> tuple[Layout, list[str]]:
    """The layout, and the other tables that could be attached."""
    vector, others = _vector_column(connection, given)
    index = _index(connection, vector, given.operator_class)
    columns = _columns_of(connection, vector.table_id)
    text = _text_column(connection, vector, columns, given.text_column)
    rest = [column for column in columns if column != text]
    layout = Layout(
        table=vector.table,
        text=text.sql,
        key=_key(columns, text, given.id_column),
        vector=vector.sql,
        index=index.name,
        operator_class=index.operator_class,
        indexed=index.indexed,
        operator=index.operator,
        question_type=index.question_type,
        extension=vector.extension,
        condition=index.condition,
        document=_document(connection, vector, rest),
        page=_column_named(_PAGES, (column for column in rest if column.is_number)),
        sequence=_column_named(_SEQUENCES, (column for column in rest if column.is_number)),
    )
    return layout, others


def spread_over(pages: int) -> str:
    """The SQL clause that reads a few pages from all over a table."""
    share = 100 * _PAGES_SAMPLED / max(pages, _PAGES_SAMPLED)
    return f"TABLESAMPLE SYSTEM ({share:.8f}) REPEATABLE (0)"


def _vector_column(connection: Connection, given: Overrides) -> tuple[VectorColumn, list[str]]:
    found = _vector_columns(connection)
    if not found:
        raise InvalidInputError(
            "That database has no table with a pgvector column, but for any of Oogway's own. "
            "Check the database's name at the end of the address."
        )
    if given.table:
        found = _chosen(found, given.table, "--table", "table with vectors", _names_of_table)
    else:
        found = [column for column in found if not column.is_partition]
    if given.vector_column:
        what = "vector column"
        found = _chosen(found, given.vector_column, "--vector-column", what, lambda c: [c.name])
    faults = {column: _fault_of(connection, column) for column in found}
    usable = [column for column in found if not faults[column]]
    if not usable:
        raise InvalidInputError(" ".join(dict.fromkeys(map(str, faults.values()))))
    # The largest table may lack an index, or still wait for its vectors.
    usable.sort(
        key=lambda one: (
            not _indexes_on(connection, one),
            not _has_vectors(connection, one),
        )
    )
    others = dict.fromkeys(column.table for column in usable if column.table != usable[0].table)
    return usable[0], list(others)


def _names_of_table(column: VectorColumn) -> list[str]:
    return [column.table, f"{column.schema_name}.{column.table_name}", column.table_name]


def _fault_of(connection: Connection, column: VectorColumn) -> str | None:
    table = column.table
    if not column.is_readable:
        return f"This user may not read {table}: grant USAGE on its schema and SELECT on it."
    if not any(c.is_text for c in _columns_of(connection, column.table_id)):
        return f"{table} has no text that this user may read: text and vector must share a table."
    if connection.execute(f"SELECT FROM {table} LIMIT 1").rowcount:
        return None
    if column.hides_rows:
        return f"Row security hides every row of {table} from this user: sign in as its owner."
    return f"{table} is empty: fill it first."


def _has_vectors(connection: Connection, column: VectorColumn) -> bool:
    some = f"{column.table} {spread_over(column.pages)}"
    return bool(
        connection.execute(f"SELECT FROM {some} WHERE {column.sql} IS NOT NULL LIMIT 1").rowcount
    )


def _index(connection: Connection, vector: VectorColumn, wanted: str | None) -> VectorIndex:
    indexes = _indexes_on(connection, vector)
    if not indexes:
        sized = vector.sql if vector.has_dimensions else f"({vector.sql}::{vector.type}(N))"
        size = "" if vector.has_dimensions else ", with the number of dimensions for N"
        raise InvalidInputError(
            f"{vector.table} has no vector index on {vector.sql}, so each question would read the "
            "whole table. Oogway changes nothing there. Its owner can run"
            f"{size}: CREATE INDEX ON "
            f"{vector.table} USING hnsw ({sized} {vector.type}_cosine_ops);"
        )
    if wanted:
        what = "index with the operator class"
        indexes = _chosen(indexes, wanted, "--operator-class", what, lambda i: [i.operator_class])
    return indexes[0]


def _text_column(
    connection: Connection, vector: VectorColumn, columns: list[Column], wanted: str | None
) -> Column:
    texts = [column for column in columns if column.is_text]
    if wanted:
        return _chosen(texts, wanted, "--text-column", "text column", lambda c: [c.name])[0]
    if usual := _column_named(_TEXTS, texts):
        return next(column for column in texts if column.sql == usual)
    sizes = ", ".join(f"coalesce(sum(octet_length({column.sql})), 0)" for column in texts)
    some = f"SELECT {', '.join(c.sql for c in texts)} FROM {vector.table} LIMIT {_ROWS_LOOKED_AT}"
    totals: list[int] = one(connection, f"SELECT ARRAY[{sizes}] FROM ({some}) rows")["array"]
    return texts[totals.index(max(totals))]


def _key(columns: list[Column], text: Column, wanted: str | None) -> str:
    if wanted:
        key = _chosen(columns, wanted, "--id-column", "column", lambda c: [c.name])[:1]
    else:
        key = [column for column in columns if column.place_in_key is not None]
    return f"concat_ws('.', {', '.join(c.sql for c in key)})" if key else f"md5({text.sql})"


def _document(connection: Connection, vector: VectorColumn, columns: list[Column]) -> str | None:
    if own := _path_and_title(columns, "chunk"):
        return own
    ways = []
    if metadata := _column_named(_METADATA, (column for column in columns if column.is_json)):
        path = f"coalesce({', '.join(f'{metadata}->>{name!r}' for name in _PATHS)})"
        ways.append(f"CASE WHEN {path} <> '' THEN ARRAY[{path}, {metadata}->>'title'] END")
    for parent in _parents_of(connection, vector.table_id):
        if both := _path_and_title(_columns_of(connection, parent.table_id), "parent"):
            link = f"parent.{parent.theirs} = chunk.{parent.mine}"
            ways.append(f"(SELECT {both} FROM {parent.table} parent WHERE {link})")
            break
    return f"coalesce({', '.join(ways)})" if ways else None


def _path_and_title(columns: list[Column], row: str) -> str | None:
    both = [_column_named(names, (c for c in columns if c.is_text)) for names in (_PATHS, _TITLES)]
    parts = ", ".join(f"{row}.{sql}::text" if sql else "NULL" for sql in both)
    return f"ARRAY[{parts}]" if any(both) else None


def _column_named(names: tuple[str, ...], columns: Iterable[Column]) -> str | None:
    by_name = {column.name.lower(): column.sql for column in columns}
    return next((by_name[name] for name in names if name in by_name), None)


def _chosen(
    among: list[_T], wanted: str, flag: str, what: str, names: Callable[[_T], list[str]]
) -> list[_T]:
    exact = [thing for thing in among if wanted in names(thing)]
    if fitting := exact or [t for t in among if wanted.lower() in map(str.lower, names(t))]:
        return fitting
    known = ", ".join(dict.fromkeys(names(thing)[0] for thing in among))
    raise InvalidInputError(f"There is no {what} {wanted}. Pass {flag} with one of these: {known}")


def _vector_columns(connection: Connection) -> list[VectorColumn]:
    """All vector columns, those of the largest table first."""
    return [VectorColumn(**row) for row in connection.execute(_VECTOR_COLUMNS)]


def _indexes_on(connection: Connection, column: VectorColumn) -> list[VectorIndex]:
    """A column's indexes, the best first. Those of partitions count too."""
    rows = connection.execute(_VECTOR_INDEXES, [column.table_id, column.name])
    return [VectorIndex(**row) for row in rows]


def _columns_of(connection: Connection, table_id: int) -> list[Column]:
    return [Column(**row) for row in connection.execute(_COLUMNS, [table_id])]


def _parents_of(connection: Connection, table_id: int) -> list[Parent]:
    return [Parent(**row) for row in connection.execute(_PARENTS, [table_id])]
