-- name: server
SELECT current_database() AS database, current_setting('server_version') AS version,
       pg_is_in_recovery() AS is_replica, current_setting('is_superuser')::bool AS is_superuser,
       pg_encoding_to_char(encoding) AS encoding, datcollate AS collation,
       pg_database_size(oid) AS bytes
FROM pg_database WHERE datname = current_database();

-- name: settings
-- Only these, since others can hold paths, commands and passwords.
SELECT name, current_setting(name) AS value,
       CASE unit WHEN '8kB' THEN 8192 WHEN 'kB' THEN 1024 END * substring(setting FROM '^\d+$')::bigint
           AS bytes
FROM pg_settings
WHERE name IN ('shared_buffers', 'effective_cache_size', 'work_mem', 'maintenance_work_mem',
               'max_connections', 'max_parallel_workers', 'max_parallel_maintenance_workers',
               'random_page_cost', 'effective_io_concurrency', 'autovacuum',
               'autovacuum_vacuum_scale_factor', 'wal_level', 'max_wal_size', 'fsync',
               'data_checksums', 'hot_standby_feedback', 'hnsw.ef_search', 'hnsw.iterative_scan',
               'ivfflat.probes')
ORDER BY name;

-- name: extensions
SELECT extname AS name, extversion AS version, nspname AS schema, quote_ident(nspname) AS sql
FROM pg_extension JOIN pg_namespace n ON n.oid = extnamespace ORDER BY 1;

-- name: schemas
SELECT quote_ident(nspname) AS name, has_schema_privilege(oid, 'USAGE') AS is_readable
FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)' ORDER BY 1;

-- name: relations
SELECT c.oid AS id, c.oid::regclass::text AS name, relkind AS kind, relispopulated AS is_filled,
       (SELECT inhparent FROM pg_inherits WHERE inhrelid = c.oid AND relispartition) AS parent,
       has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AS is_readable,
       CASE WHEN reltuples >= 0 THEN reltuples::bigint END AS planned_rows,
       relpages::bigint * current_setting('block_size')::int AS planned_bytes,
       nullif(pg_stat_get_live_tuples(c.oid), 0) AS live_rows,
       pg_stat_get_dead_tuples(c.oid) AS dead_rows,
       ARRAY(SELECT DISTINCT refobjid::regclass::text FROM pg_rewrite r JOIN pg_depend d
             ON (d.classid, d.objid) = ('pg_rewrite'::regclass, r.oid)
             WHERE ev_class = c.oid AND refclassid = 'pg_class'::regclass AND refobjid <> c.oid
             ORDER BY 1) AS reads
FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE relkind IN ('r', 'p', 'm', 'v', 'f') AND nspname !~ '^(pg_|information_schema$)' ORDER BY 2;

-- name: columns
SELECT attrelid AS relation, quote_ident(attname) AS name, format_type(atttypid, atttypmod) AS type,
       attnotnull AS is_required, attidentity <> '' AS is_identity,
       attgenerated <> '' AS is_generated,
       typname IN ('vector', 'halfvec', 'sparsevec') AS is_vector,
       nullif(atttypmod, -1) AS dimensions,
       (SELECT max(null_frac) FROM pg_stats s
        WHERE typname IN ('vector', 'halfvec', 'sparsevec') AND NOT inherited
          AND (s.schemaname, s.tablename, s.attname) = (nspname, relname, a.attname)) AS null_share
FROM pg_attribute a JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
JOIN pg_type t ON t.oid = atttypid
WHERE relkind IN ('r', 'p', 'm', 'v', 'f') AND nspname !~ '^(pg_|information_schema$)'
  AND attnum > 0 AND NOT attisdropped
ORDER BY attrelid, attnum;

-- name: defaults
SELECT adrelid AS relation, quote_ident(attname) AS name, pg_get_expr(adbin, adrelid) AS definition
FROM pg_attrdef JOIN pg_attribute ON (attrelid, attnum) = (adrelid, adnum);

-- name: keys
SELECT conrelid AS relation, quote_ident(conname) AS name, contype AS kind,
       pg_get_constraintdef(oid) AS definition
FROM pg_constraint WHERE contype IN ('p', 'u', 'f', 'c', 'x') AND conrelid <> 0
ORDER BY position(contype::text IN 'pufcx'), conname;

-- name: indexes
SELECT indrelid AS relation, indexrelid::regclass::text AS name, indexrelid AS id,
       pg_get_indexdef(indexrelid) AS definition, amname AS method, c.reloptions AS options,
       indisunique AS is_unique, indisvalid AS is_valid, c.relispartition AS is_part,
       EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid) AS serves_a_key,
       (SELECT opcname FROM pg_opclass WHERE oid = indclass[0]) AS operator_class,
       ARRAY(SELECT quote_ident(attname) FROM pg_attribute
             WHERE attrelid = indrelid AND (attnum = indkey[0] OR indkey[0] = 0 AND attnum IN (
                 SELECT refobjsubid FROM pg_depend
                 WHERE (classid, objid) = ('pg_class'::regclass, indexrelid)))) AS leading,
       (SELECT sum(pg_relation_size(relid))::bigint FROM (
            SELECT indexrelid AS relid UNION SELECT relid FROM pg_partition_tree(indexrelid)) parts)
           AS bytes,
       pg_stat_get_numscans(indexrelid) AS scans,
       concat_ws(' ', indrelid, relam, indnkeyatts, indkey, indclass, indcollation, indoption,
                 indimmediate, indisreplident, to_jsonb(pg_index) -> 'indnullsnotdistinct',
                 pg_get_expr(indexprs, indrelid), '/', pg_get_expr(indpred, indrelid)) AS shape
FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = relam
JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname !~ '^(pg_|information_schema$)' ORDER BY 2;

-- name: sequences
SELECT seqrelid::regclass::text AS name, format_type(seqtypid, NULL) AS type, seqincrement AS step,
       (SELECT refobjid::regclass || '.' || quote_ident(attname)
        FROM pg_depend JOIN pg_attribute ON (attrelid, attnum) = (refobjid, refobjsubid)
        WHERE (classid, objid) = ('pg_class'::regclass, seqrelid) LIMIT 1) AS numbers
FROM pg_sequence JOIN pg_class c ON c.oid = seqrelid WHERE relpersistence <> 't' ORDER BY 1;

-- name: enums
SELECT enumtypid::regtype::text AS name, array_agg(enumlabel::text ORDER BY enumsortorder) AS labels
FROM pg_enum GROUP BY enumtypid ORDER BY 1;

-- name: triggers
-- Without their arguments and conditions.
SELECT tgrelid AS relation, quote_ident(tgname) AS name, tgfoid::regproc::text AS function,
       tgenabled <> 'D' AS is_on,
       concat_ws(' ',
           CASE WHEN tgtype & 2 > 0 THEN 'BEFORE' WHEN tgtype & 64 > 0 THEN 'INSTEAD OF'
                ELSE 'AFTER' END,
           concat_ws(' OR ', CASE WHEN tgtype & 4 > 0 THEN 'INSERT' END,
                     CASE WHEN tgtype & 16 > 0 THEN 'UPDATE' END,
                     CASE WHEN tgtype & 8 > 0 THEN 'DELETE' END,
                     CASE WHEN tgtype & 32 > 0 THEN 'TRUNCATE' END),
           CASE WHEN tgtype & 1 > 0 THEN 'FOR EACH ROW' END) AS event
FROM pg_trigger WHERE NOT tgisinternal ORDER BY tgrelid::regclass::text, 2;

-- name: functions
-- Without their bodies and default arguments, and without those of extensions.
SELECT p.oid::regprocedure::text AS name, format_type(prorettype, NULL) AS returns,
       lanname AS language, prosecdef AS runs_as_owner
FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace JOIN pg_language l ON l.oid = prolang
WHERE nspname !~ '^(pg_|information_schema$)' AND NOT EXISTS (
    SELECT FROM pg_depend WHERE (classid, objid, deptype) = ('pg_proc'::regclass, p.oid, 'e'))
ORDER BY 1;
