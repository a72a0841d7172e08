import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../../dev/scratch';
import { cli, Developer, until } from '../../support/leeway';
import { python3 } from '../support/python';

describe('the command line', function () {
  this.timeout(600_000);
  let dev: Developer;

  beforeEach(() => {
    dev = new Developer();
    writeFiles(dev.user.project, { 'notes.md': 'Mine.\n' });
  });
  afterEach(() => dev.leave());

  it('watch answers asks in a real terminal', async () => {
    await dev.cli('setup', 'claude');
    const inTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, cli, 'watch'];
    const terminal = spawn(python3(), inTerminal, { env: dev.user.env });
    let screen = '';
    terminal.stdout.on('data', (chunk) => (screen += chunk));
    try {
      await until(() => screen.includes('watching'), 'the greeting');
      for (const [key, expected] of [
        ['n', 'deny'],
        ['y', 'allow'],
      ]) {
        screen = '';
        const decided = dev.shell('rm notes.md # \x1b[2J');
        await until(() => screen.includes('Approve?'), 'the prompt');
        assert.ok(screen.includes('rm notes.md # ⟨U+001B⟩[2J'));
        terminal.stdin.write(key);
        assert.equal((await decided).decision, expected);
      }
      assert.equal(
        readFileSync(join(dev.user.leewayHome, 'feedback.jsonl'), 'utf8').match(/"type":"answer"/g).length,
        2,
      );
      terminal.stdin.write('q');
      await until(() => terminal.exitCode === 0, 'the exit');
    } finally {
      terminal.kill();
    }
  });
});
