import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { LiveUser, shell } from '../../../dev/live/user';
import { scratchUser, writeFiles } from '../../../dev/scratch';
import { python3 } from '../support/python';

/** Runs a statement a line over one connection, and prints the first column of each result. */
const client = `import sqlite3, sys
connection = sqlite3.connect("app.db", isolation_level=None)
connection.execute("PRAGMA journal_mode = WAL")
for line in sys.argv[1:] or sys.stdin:
    print(*[row[0] for row in connection.execute(line)], flush=True)
connection.close()
`;
const create = ['CREATE TABLE orders(item)', "INSERT INTO orders VALUES ('teapot'), ('kettle')"];

describe('a real SQLite database in WAL mode', function () {
  this.timeout(600_000);
  let live: LiveUser;
  const cleanups: (() => unknown)[] = [];

  beforeEach(async () => {
    live = await LiveUser.start(scratchUser({ '.gitignore': 'app.db*\n' }));
    writeFiles(live.user.home, { 'client.py': client });
  });
  afterEach(async () => {
    for (const cleanup of cleanups.splice(0)) await cleanup();
    await live.stop();
  });

  const script = () => join(live.user.home, 'client.py');
  const execute = (...statements: string[]) =>
    execFileSync(python3(), [script(), ...statements], { cwd: live.project, encoding: 'utf8' }).trim();
  const items = () => execute('SELECT item FROM orders');
  const runOf = (...statements: string[]) =>
    live.unseen([python3(), script(), ...statements].map((word) => `"${word}"`).join(' '));

  /** The developer's own app, which holds its connection open. */
  async function startApp(...statements: string[]) {
    const app = spawn(python3(), [script()], { cwd: live.project });
    const exited = once(app, 'exit');
    const lines = createInterface(app.stdout)[Symbol.asyncIterator]();
    const ask = async (statement: string) => (app.stdin.write(`${statement}\n`), (await lines.next()).value);
    const crash = () => (app.kill('SIGKILL'), exited);
    cleanups.push(crash);
    for (const statement of statements) await ask(statement);
    return { ask, crash, close: () => (app.stdin.end(), exited) };
  }

  it('is quiet about a run that adds rows, and tells of one that empties a table', async () => {
    execute(...create);
    await live.enter(live.project);
    assert.equal((await live.call(runOf("INSERT INTO orders VALUES ('cup')"))).toAgent, undefined);

    assert.match((await live.call(runOf('DELETE FROM orders'))).toAgent ?? '', /app\.db/);
    assert.equal((await live.cli('undo', '--last')).code, 0);
    assert.equal(items(), 'teapot kettle cup');
  });

  it('tells of a table that is emptied while the app runs, when only the log has changed', async () => {
    execute(...create);
    await startApp('SELECT 1 FROM orders');
    await live.enter(live.project);

    assert.match((await live.call(runOf('DELETE FROM orders'))).toAgent ?? '', /app\.db/);
  });

  it('tells of a table that is emptied when its rows were only in the log', async () => {
    await (await startApp(...create)).crash();
    await live.enter(live.project);

    assert.match((await live.call(runOf('DELETE FROM orders'))).toAgent ?? '', /app\.db/);
  });

  it('is not restored under a live connection, and is once that has closed', async () => {
    const app = await startApp(...create);
    await live.enter(live.project);
    await live.call(runOf('DELETE FROM orders'));

    const refused = await live.cli('undo', '--last');
    assert.match(refused.output, /app\.db was not restored: process \d+ has it open/);
    assert.notEqual(refused.code, 0);
    assert.equal(await app.ask('SELECT count(*) FROM orders'), '0');

    await app.close();
    const { code, output } = await live.cli('undo', '--last');
    assert.equal(code, 0, output);
    assert.equal(items(), 'teapot kettle');
    assert.equal(execute('PRAGMA integrity_check'), 'ok');
  });

  it('comes back from `rm app.db` with the rows that only its log held', async () => {
    await (await startApp(...create)).crash();
    assert.ok(statSync(join(live.project, 'app.db-wal')).size > 0);
    await live.enter(live.project);

    assert.deepEqual((await live.call(shell('rm app.db'))).ask?.undo, { possible: true });
    // SQLite discards a log that it finds without its file.
    await live.call(runOf('SELECT 1'));
    assert.ok(!existsSync(join(live.project, 'app.db-wal')));
    const { code, output } = await live.cli('undo', '--session', live.session);
    assert.equal(code, 0, output);
    assert.equal(items(), 'teapot kettle');
  });

  for (const command of ['rm app.db', 'rm app.db*', 'sqlite3 app.db "DELETE FROM orders"']) {
    it(`${command} meets the floor once a person's app has put rows in the log of the agent's database`, async () => {
      await live.enter(live.project);
      await live.call(runOf(...create));
      assert.notEqual(JSON.parse((await live.cli('check', '--json', command)).output).decidedBy, 'floor');

      await startApp("INSERT INTO orders VALUES ('mine')");
      assert.equal((await live.begin(shell(command))).ask?.verdict.decidedBy, 'floor');
    });
  }
});
