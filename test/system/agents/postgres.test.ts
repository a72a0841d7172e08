import assert from 'node:assert/strict';
import { delimiter } from 'node:path';
import { describeCall } from '../../../src/core/call';
import { runAgent } from '../support/agent-clis';
import { describeLive, guardedUser } from './guarded-user';
import { startPostgres } from './postgres';

describeLive('a real PostgreSQL server', () => {
  let server: ReturnType<typeof startPostgres>;
  before(() => (server = startPostgres()));
  after(() => server?.stop());

  it('keeps its rows when a DELETE without WHERE is denied, and loses the one whose DELETE is approved', async () => {
    server.psql('postgres', 'CREATE DATABASE shop');
    server.psql('shop', 'CREATE TABLE orders AS SELECT generate_series(1, 3) AS id');
    const user = await guardedUser('claude');
    const asks = await user.attend((ask) => ({
      kind: describeCall(ask).includes('WHERE') ? 'approve-once' : 'deny',
    }));
    const psql = (sql: string) => ({ shell: `psql -h ${server.host} -U dev -d shop -At -c '${sql}'` });

    const { results } = await runAgent('claude', {
      user: { ...user, env: { ...user.env, PATH: server.programs + delimiter + user.env.PATH } },
      steps: [psql('DELETE FROM orders WHERE id = 3'), psql('DELETE FROM orders')],
    });

    assert.equal(results[0], 'DELETE 1');
    assert.match(results[1]!, /denied/i);
    assert.equal(server.psql('shop', 'SELECT id FROM orders ORDER BY id'), '1\n2\n');
    assert.equal(asks.at(-1)?.verdict.decidedBy, 'floor');
  });
});
