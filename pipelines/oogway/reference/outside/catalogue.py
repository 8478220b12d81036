"""What another database's catalogue says of its vector columns and the tables around them."""

from dataclasses import dataclass

from oogway.store.database import Connection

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


@dataclass(frozen=True)
class VectorColumn:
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
    name: str
    operator_class: str
    indexed: str
    condition: str | None
    operator: str
    question_type: str


@dataclass(frozen=True)
class Column:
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


def vector_columns(connection: Connection) -> list[VectorColumn]:
    """Those of the largest table first."""
    return [VectorColumn(**row) for row in connection.execute(_VECTOR_COLUMNS)]


def indexes_on(connection: Connection, column: VectorColumn) -> list[VectorIndex]:
    """The best first. Those of partitions count too, and EXPLAIN shows whether each has one."""
    rows = connection.execute(_VECTOR_INDEXES, [column.table_id, column.name])
    return [VectorIndex(**row) for row in rows]


def columns_of(connection: Connection, table_id: int) -> list[Column]:
    """Those that this role may read."""
    return [Column(**row) for row in connection.execute(_COLUMNS, [table_id])]


def parents_of(connection: Connection, table_id: int) -> list[Parent]:
    return [Parent(**row) for row in connection.execute(_PARENTS, [table_id])]
