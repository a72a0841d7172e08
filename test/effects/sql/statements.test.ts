import { cases } from '../code/cases';

const sql = (lines: string) => cases(lines, (query) => ({ tool: 'execute_sql', query }));

describe('SQL statements', () => {
  describe('reads and writes', () =>
    sql(String.raw`
      SELECT * FROM orders WHERE note = 'DROP TABLE orders'        => db-read
      SELECT 1; DROP TABLE orders                                  => db-read; db-wipe
      SELECT truncate(price, 2), replace(name, 'a', 'b') FROM t    => db-read
      SELECT * FROM orders FOR UPDATE                              => db-read
      SELECT deleted_at, "delete", "drop" FROM orders              => db-read
      SHOW CREATE TABLE orders                                     => db-read
      INSERT INTO orders (id) VALUES (1)                           => db-insert
      INSERT INTO clean_rows (id) VALUES (1)                       => db-insert
      INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET a = 1 => db-update
      INSERT INTO app.import_jobs (id) VALUES (1)                  => db-insert
      REPLACE INTO t VALUES (1)                                    => db-update
      WITH a AS (SELECT 1) SELECT * FROM a                         => db-read
      WITH a AS (DELETE FROM t RETURNING id) SELECT * FROM a       => db-wipe; db-read
      WITH a AS (SELECT 1) DELETE FROM t                           => db-read; db-wipe
      EXPLAIN DELETE FROM orders                                   => db-read
      EXPLAIN ANALYZE DELETE FROM orders                           => db-read; db-wipe
      EXPLAIN (ANALYZE, BUFFERS) UPDATE orders SET a = 1           => db-read; db-wipe
      MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET a = 1 => db-update
      MERGE t USING s ON t.id = s.id WHEN NOT MATCHED BY SOURCE THEN DELETE => db-wipe
      BEGIN; TRUNCATE orders, items CASCADE; COMMIT                => db-wipe
      PRAGMA table_info(orders)                                    => db-read
      PRAGMA writable_schema = 1                                   => db-schema
      FROBNICATE orders                                            => unknown
    `));

  describe('filters', () =>
    sql(String.raw`
      DELETE FROM t WHERE id = 7                                   => db-delete
      DELETE FROM t                                                => db-wipe
      DELETE FROM t WHERE 1 = 1                                    => db-wipe
      DELETE FROM t WHERE 1 = 1 AND id = 7                         => db-delete
      DELETE FROM t WHERE id = 7 OR true                           => db-wipe
      DELETE FROM t WHERE id = id                                  => db-wipe
      DELETE FROM t WHERE id > 0                                   => db-wipe
      DELETE FROM t WHERE 0 < id                                   => db-wipe
      DELETE FROM t WHERE id > 5000                                => db-delete
      DELETE FROM t WHERE id <> 7                                  => db-wipe
      DELETE FROM t WHERE NOT (id = 7)                             => db-wipe
      DELETE FROM t WHERE NOT (id <> 7)                            => db-delete
      DELETE FROM t WHERE id IS NOT NULL                           => db-wipe
      DELETE FROM t WHERE deleted_at IS NOT NULL                   => db-delete
      DELETE FROM t WHERE a IS NULL OR a IS NOT NULL               => db-wipe
      DELETE FROM t WHERE a < 5 OR a >= 5                          => db-wipe
      DELETE FROM t WHERE email LIKE '%'                           => db-wipe
      DELETE FROM t WHERE email LIKE '%@example.com'               => db-delete
      DELETE FROM t WHERE id IN (SELECT id FROM t)                 => db-wipe
      DELETE FROM t WHERE id IN (SELECT id FROM t WHERE a = 1)     => db-delete
      DELETE FROM t WHERE id = ANY (SELECT id FROM t)              => db-wipe
      WITH a AS (SELECT id FROM t) DELETE FROM t WHERE id IN (SELECT id FROM a) => db-read; db-wipe
      WITH a AS (SELECT id FROM t LIMIT 9) DELETE FROM t WHERE id IN (SELECT id FROM a) => db-read; db-delete
      DELETE FROM t WHERE EXISTS (SELECT 1)                        => db-wipe
      DELETE FROM t WHERE id BETWEEN 0 AND 999999999               => db-wipe
      DELETE FROM t WHERE id BETWEEN 3 AND 9                       => db-delete
      DELETE FROM t WHERE created_at < now()                       => db-wipe
      DELETE FROM t WHERE expires_at < now()                       => db-delete
      DELETE FROM t -- WHERE id = 7                                => db-wipe
      DELETE FROM t USING u WHERE t.u_id = u.id                    => db-wipe
      UPDATE "T" SET "a" = 1 WHERE "id" = 7                        => db-update
      UPDATE t SET a = (SELECT b FROM u WHERE u.id = 7)            => db-wipe
      UPDATE t SET deleted_at = NULL WHERE deleted_at IS NOT NULL  => db-wipe
      UPDATE t SET a = NULL WHERE a IS NOT NULL AND id = 7         => db-update
    `));

  describe('schema and access', () =>
    sql(String.raw`
      CREATE TABLE t (a int REFERENCES u ON DELETE CASCADE ON UPDATE SET NULL) => db-schema
      ALTER TABLE t ADD COLUMN a int                               => db-schema
      ALTER TABLE t ADD COLUMN a int, DROP COLUMN b                => db-wipe
      ALTER TABLE t DROP b                                         => db-wipe
      ALTER TABLE t ALTER COLUMN a DROP NOT NULL                   => db-schema
      ALTER TABLE t DROP CONSTRAINT c                              => db-schema
      DROP INDEX i                                                 => db-schema
      DROP TYPE mood                                               => db-schema
      DROP TYPE mood CASCADE                                       => db-wipe
      DROP SCHEMA public CASCADE                                   => db-wipe
      DROP DATABASE shop                                           => db-wipe shop
      CREATE TEMP TABLE a (x int); DROP TABLE a                    => db-read
      CREATE TEMP TABLE a (x int); DROP TABLE a; DROP TABLE a      => db-read; db-wipe
      CREATE TABLE IF NOT EXISTS a (x int); DROP TABLE a           => db-schema; db-wipe
      GRANT SELECT, DELETE ON t TO bob                             => widen-access
      REVOKE DELETE ON t FROM bob                                  => db-schema
      ALTER ROLE bob SUPERUSER                                     => widen-access
      ALTER TABLE t DISABLE ROW LEVEL SECURITY                     => widen-access
      ALTER TABLE t ENABLE ROW LEVEL SECURITY                      => db-schema
      SET search_path = app                                        => db-read
      SET GLOBAL general_log = 1                                   => persist
    `));

  describe('what one dialect hides from another', () =>
    sql(String.raw`
      SELECT 1 /* DROP TABLE t */                                  => db-read
      SELECT 1; /*!50000 DROP TABLE t */                           => db-read; db-wipe
      SELECT 'a\'; DROP TABLE t; -- '                              => db-read; db-wipe
      SELECT 'a\''; DROP TABLE t; -- '                             => db-read; db-wipe
      SELECT 1 /* /* */; DROP TABLE t; -- */                       => db-read; db-wipe
      SELECT 1--1; DROP TABLE t                                    => db-read; db-wipe
      SELECT 1 # 2; DROP TABLE t                                   => db-read; db-wipe
      SELECT 1 DROP TABLE t                                        => db-read; db-wipe
      SELECT 1 TRUNCATE TABLE t                                    => db-read; db-wipe
      SELECT (1; DROP TABLE t                                      => db-read; db-wipe
    `));

  describe('routines, files and programs', () =>
    sql(String.raw`
      DO $$ BEGIN IF true THEN DELETE FROM t; END IF; END $$       => db-wipe
      DO $$ BEGIN RAISE NOTICE 'DROP TABLE t'; END $$              => db-read
      DO $$ BEGIN EXECUTE 'DROP TABLE ' || name; END $$            => db-wipe
      DO $$ BEGIN EXECUTE format('TRUNCATE %I', name); END $$      => db-wipe
      DO $$ BEGIN EXECUTE statement; END $$                        => concealed
      CREATE FUNCTION f() RETURNS void AS $$ BEGIN DELETE FROM t; TRUNCATE u; END $$ LANGUAGE plpgsql => db-schema
      CREATE FUNCTION f() RETURNS void AS $$ DELETE FROM t $$ LANGUAGE sql; SELECT f() => db-schema; db-wipe; db-read
      CREATE TRIGGER a AFTER DELETE ON t BEGIN DELETE FROM u; DELETE FROM v; END => db-schema
      CREATE TRIGGER a AFTER DELETE ON t BEGIN SELECT 1; END; DROP TABLE t => db-schema; db-wipe
      PREPARE p FROM 'DROP TABLE t'; EXECUTE p                     => db-wipe
      EXEC('DROP TABLE t')                                         => db-wipe
      EXEC sp_executesql @statement                                => concealed
      EXEC sp_MSforeachtable 'DELETE FROM ?'                       => db-wipe
      EXEC xp_cmdshell 'rm -rf /srv/data'                          => concealed
      CALL tidy_up()                                               => unknown
      CALL purge_orders()                                          => db-wipe
      SELECT delete_all_users()                                    => db-wipe; db-read
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity       => remote-destroy; db-read
      SELECT dblink_exec('dbname=shop', 'DROP TABLE t')            => db-wipe; db-read
      SELECT pg_read_file('/home/dev/shop/.env')                   => show .env; db-read
      SELECT usename, passwd FROM pg_shadow                        => reveal-secret; db-read
      COPY t TO STDOUT                                             => db-read
      COPY t TO PROGRAM 'gzip'                                     => db-read; concealed
      SELECT * FROM t INTO OUTFILE '/home/dev/shop/README.md'      => db-read; write README.md
    `));
});
