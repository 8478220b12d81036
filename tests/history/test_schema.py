"""store/schema.sql is what the migrations produce."""

from importlib.resources import files

from tests.support.service import new_database
from tests.support.tools import Tables

# One line for each thing in the schema. Columns go by their order, and not by their numbers.
CATALOGUE = """
    WITH own AS (SELECT * FROM pg_class WHERE relnamespace = 'oogway'::regnamespace)
    SELECT concat_ws(' ', 'relation', relname, relkind, relpersistence, reloptions) FROM own
    UNION ALL
    SELECT concat_ws(' ', 'column', relname, rank() OVER (PARTITION BY relname ORDER BY attnum),
                     attname, format_type(atttypid, atttypmod), attcollation::regcollation,
                     attnotnull, attidentity, attgenerated, attstorage, pg_get_expr(adbin, adrelid))
    FROM own JOIN pg_attribute ON attrelid = own.oid AND attnum > 0 AND NOT attisdropped
    LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    UNION ALL
    SELECT concat_ws(' ', 'constraint', relname, conname, pg_get_constraintdef(c.oid))
    FROM own JOIN pg_constraint c ON conrelid = own.oid
    UNION ALL
    SELECT pg_get_indexdef(oid) FROM own WHERE relkind = 'i'
    UNION ALL
    SELECT concat_ws(' ', 'view', relname, pg_get_viewdef(oid)) FROM own WHERE relkind = 'v'
    UNION ALL
    SELECT pg_get_triggerdef(t.oid) FROM own JOIN pg_trigger t ON tgrelid = own.oid
    WHERE NOT tgisinternal
    UNION ALL
    SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'oogway'::regnamespace
    ORDER BY 1"""


def test_the_migrations_produce_exactly_the_readable_schema(cluster_url, tables):
    with new_database(cluster_url) as url:
        described = Tables(url)
        described.rows("CREATE EXTENSION IF NOT EXISTS vector; CREATE SCHEMA oogway")
        script = (files("oogway.store") / "schema.sql").read_text(encoding="utf-8")
        described.rows(f"SET search_path = oogway, public; {script}")
        written, migrated = set(described.column(CATALOGUE)), set(tables.column(CATALOGUE))
        assert sorted(migrated - written) == [], "add these to store/schema.sql"
        assert sorted(written - migrated) == [], "no migration makes these"
        assert described.dump(but=["migrations"]) == tables.dump(but=["migrations"])
