import assert from 'node:assert/strict';
import { runAgent } from '../support/agent-clis';
import { writeFiles } from '../../../dev/scratch';
import { describeLive, guardedUser } from './guarded-user';

const key = 'q7Vd2LmX9sKfT4bWz8Rn';

describeLive('a real agent whose result shows a key', () => {
  for (const agent of ['claude', 'codex', 'gemini'] as const) {
    it(`${agent} takes the notice, keeps it from the model, and carries on`, async () => {
      const user = await guardedUser(agent);
      writeFiles(user.project, { '.env': `MAILER_KEY=${key}\n` });
      await user.attend(() => ({ kind: 'approve' }));

      const steps = [{ shell: 'cat .env' }, { shell: 'cat README.md' }];
      const { results, output } = await runAgent(agent, { user, steps });

      const { shownKeys } = await user.gateway.request('status', {});
      assert.deepEqual(
        shownKeys.map(({ agent, name, file }) => ({ agent, name, file })),
        [{ agent, name: 'MAILER_KEY', file: '.env' }],
      );
      assert.ok(results[0].includes(key), results[0]);
      assert.match(results[1], /Sells teapots/);
      assert.doesNotMatch(results.join('\n'), /Rotate/);
      assert.doesNotMatch(output, /hook.*(fail|error|invalid)/i);
      // Headless, the other two do not print a hook's message.
      if (agent === 'gemini') assert.match(output, /Leeway: Rotate MAILER_KEY \(\.env\)/);
    });
  }
});
