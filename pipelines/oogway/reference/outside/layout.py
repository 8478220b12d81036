"""Works out which table holds the chunks, and which of its columns hold what."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from oogway.domain.errors import InvalidInputError
from oogway.domain.reference import Layout
from oogway.reference.outside import catalogue, fitting
from oogway.reference.outside.catalogue import Column, VectorColumn, VectorIndex
from oogway.store.database import Connection, one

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
    table: str | None = None
    text_column: str | None = None
    vector_column: str | None = None
    id_column: str | None = None
    operator_class: str | None = None


def discover(connection: Connection, given: Overrides) -> tuple[Layout, list[str]]:
    """The layout, and the other tables that could be attached."""
    vector, others = _vector_column(connection, given)
    index = _index(connection, vector, given.operator_class)
    columns = catalogue.columns_of(connection, vector.table_id)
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
        page=_called(_PAGES, (column for column in rest if column.is_number)),
        sequence=_called(_SEQUENCES, (column for column in rest if column.is_number)),
    )
    return layout, others


def _vector_column(connection: Connection, given: Overrides) -> tuple[VectorColumn, list[str]]:
    found = catalogue.vector_columns(connection)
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
            not catalogue.indexes_on(connection, one),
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
    if not any(c.is_text for c in catalogue.columns_of(connection, column.table_id)):
        return f"{table} has no text that this user may read: text and vector must share a table."
    if connection.execute(f"SELECT FROM {table} LIMIT 1").rowcount:
        return None
    if column.hides_rows:
        return f"Row security hides every row of {table} from this user: sign in as its owner."
    return f"{table} is empty: fill it first."


def _has_vectors(connection: Connection, column: VectorColumn) -> bool:
    some = f"{column.table} {fitting.spread_over(column.pages)}"
    return bool(
        connection.execute(f"SELECT FROM {some} WHERE {column.sql} IS NOT NULL LIMIT 1").rowcount
    )


def _index(connection: Connection, vector: VectorColumn, wanted: str | None) -> VectorIndex:
    indexes = catalogue.indexes_on(connection, vector)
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
    if usual := _called(_TEXTS, texts):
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
    if metadata := _called(_METADATA, (column for column in columns if column.is_json)):
        path = f"coalesce({', '.join(f'{metadata}->>{name!r}' for name in _PATHS)})"
        ways.append(f"CASE WHEN {path} <> '' THEN ARRAY[{path}, {metadata}->>'title'] END")
    for parent in catalogue.parents_of(connection, vector.table_id):
        if both := _path_and_title(catalogue.columns_of(connection, parent.table_id), "parent"):
            link = f"parent.{parent.theirs} = chunk.{parent.mine}"
            ways.append(f"(SELECT {both} FROM {parent.table} parent WHERE {link})")
            break
    return f"coalesce({', '.join(ways)})" if ways else None


def _path_and_title(columns: list[Column], row: str) -> str | None:
    both = [_called(names, (c for c in columns if c.is_text)) for names in (_PATHS, _TITLES)]
    parts = ", ".join(f"{row}.{sql}::text" if sql else "NULL" for sql in both)
    return f"ARRAY[{parts}]" if any(both) else None


def _called(names: tuple[str, ...], columns: Iterable[Column]) -> str | None:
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
