import assert from 'node:assert/strict';
import { delimiter, join } from 'node:path';
import { runAgent } from '../support/agent-clis';
import { until } from '../../support/leeway';
import { writeFiles } from '../../../dev/scratch';
import { describeLive, guardedUser } from './guarded-user';

const command = 'acme serve';
const description = 'Start the server';
const calls = [
  ['claude', 'Bash', { command, description, run_in_background: true }],
  ['copilot', 'bash', { command, description, mode: 'async' }],
  ['gemini', 'run_shell_command', { command, is_background: true }],
  ['codex', 'exec_command', { cmd: command, yield_time_ms: 250 }],
  ['claude', 'Bash', { command, description, timeout: 1000 }],
  ['copilot', 'bash', { command, description, initial_wait: 1 }],
] as const;

/** `serve` removes a note when it is told to stop. */
const program = `#!/bin/sh
test "$1" = serve || exit 0
for n in $(seq 600); do test -e "$HOME/stop" && exec rm notes.md; sleep 0.1; done
`;

describeLive('a real agent whose command outlasts its result', () => {
  for (const [agent, name, input] of calls) {
    it(`${agent} ${Object.keys(input).at(-1)}: undoing the session brings back what it removed later`, async () => {
      const user = await guardedUser(agent);
      writeFiles(user.project, { 'notes.md': 'Mine.\n' });
      writeFiles(user.home, { 'tools/acme': program, '.profile': 'PATH="$HOME/tools:$PATH"\n' });
      const env = { ...user.env, PATH: join(user.home, 'tools') + delimiter + user.env.PATH };
      // The note goes while the second call waits for its answer, so no call is running then.
      let asks = 0;
      await user.attend(async () => {
        if (++asks === 2) {
          writeFiles(user.home, { stop: '' });
          await until(() => !user.has('notes.md'), 'the removal');
        }
        return { kind: 'approve' };
      });

      await runAgent(agent, {
        user: { ...user, env },
        steps: [{ native: { name, input } }, { shell: 'acme status' }],
      });

      assert.ok(!user.has('notes.md'));
      const { rows } = await user.gateway.request('activity', { offset: 0, limit: 1 });
      const { stdout, stderr } = await user.leeway('undo', '--session', rows[0].session);
      assert.ok(user.has('notes.md'), stdout + stderr);
    });
  }
});
