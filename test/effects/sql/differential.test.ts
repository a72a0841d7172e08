import fc from 'fast-check';
import sqlParser from 'node-sql-parser';
import assert from 'node:assert/strict';
import { readSql } from '../../../src/effects/sql/read';

const databases = {
  postgres: 'PostgresQL',
  mysql: 'MySQL',
  sqlite: 'Sqlite',
  sqlserver: 'TransactSQL',
} as const;

const operationOf: Record<string, string> = {
  select: 'db-read',
  insert: 'db-insert',
  update: 'db-update',
  delete: 'db-delete',
  drop: 'db-wipe',
};

const text = fc.constantFrom("'a'", "'; DROP TABLE t'", "'it''s'", "'--'", "'/*'", `'"'`, "')'");
const space = fc.constantFrom(' ', '\n', ' /* ; DELETE FROM t */ ', " /* ' */ ", ' -- ; DROP TABLE t\n');
const statement = fc
  .tuple(
    fc.constantFrom(
      'SELECT a FROM t WHERE b = ?',
      'SELECT a FROM t WHERE b IN (SELECT c FROM u WHERE d = ?)',
      'INSERT INTO t (a) VALUES (?)',
      'UPDATE t SET a = ? WHERE id = 7',
      'DELETE FROM t WHERE a = ?',
      'DROP TABLE t',
    ),
    text,
    space,
  )
  .map(([form, value, between]) => form.replaceAll(' ', between).replace('?', value));

describe('SQL, beside node-sql-parser', () => {
  const parser = new sqlParser.Parser();
  for (const [dialect, database] of Object.entries(databases)) {
    it(`finds the same statements in ${dialect}`, () =>
      fc.assert(
        fc.property(fc.array(statement, { minLength: 1, maxLength: 4 }), (statements) => {
          const sql = statements.join(';');
          const expected = [parser.astify(sql, { database })].flat().map(({ type }) => operationOf[type]);
          const found = readSql(sql, dialect as keyof typeof databases);
          assert.deepEqual(
            found.map((finding) => finding.kind === 'database' && finding.operation),
            expected,
          );
        }),
        { seed: 3, numRuns: 40 },
      ));
  }
});
