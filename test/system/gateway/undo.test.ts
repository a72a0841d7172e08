import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { treeOf } from '../../../dev/live/random-session';
import { scratchUser } from '../../../dev/scratch';
import { busyProject } from '../../support/busy-project';
import { Developer } from '../../support/leeway';
import { python3 } from '../support/python';

describe('undo', function () {
  this.timeout(600_000);
  let dev: Developer;

  beforeEach(async () => (dev = await Developer.setUp(scratchUser(), { spotChecks: false })));
  afterEach(() => dev.leave());

  it('restores a SQLite file', async () => {
    const seat = await dev.attend();
    const project = busyProject();
    const python = (sql: string) =>
      execFileSync(
        python3(),
        ['-c', 'import sqlite3,sys; c=sqlite3.connect("data/app.sqlite"); c.executescript(sys.argv[1])', sql],
        { cwd: project },
      );
    python('CREATE TABLE orders(id); INSERT INTO orders VALUES (1);');
    const tree = treeOf(project);
    const command = 'sqlite3 data/app.sqlite "DROP TABLE orders"';
    const place = { cwd: project, session_id: project };
    const decided = dev.shell(command, place);
    assert.deepEqual((await seat.answer({ kind: 'approve' })).undo, { possible: true });
    await decided;
    python('DROP TABLE orders');
    await dev.hook('PostToolUse', {
      ...place,
      tool_name: 'Bash',
      tool_input: { command },
      tool_response: '',
    });
    await dev.cli('undo', '--last');
    assert.deepEqual(treeOf(project), tree);
  });
});
