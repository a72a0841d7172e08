import assert from 'node:assert/strict';
import { runAgent } from '../support/agent-clis';
import { describeLive, guardedUser } from './guarded-user';

describeLive('approvals of a real agent', () => {
  for (const agent of ['claude', 'copilot'] as const) {
    it(`teach Leeway, so that similar calls of ${agent} run with no prompt`, async () => {
      const user = await guardedUser(agent);
      const asks = await user.attend(() => ({ kind: 'approve' }));
      const notes = Array.from({ length: 10 }, (_, index) => `docs/note-${index}.md`);

      const steps = notes.map((write) => ({ write, content: 'A note.\n' }));
      await runAgent(agent, { user, steps, prompt: 'Write ten notes in docs.' });

      assert.deepEqual(notes.filter(user.has), notes);
      assert.ok(asks.length >= 1 && asks.length <= 6, `${asks.length} asks`);
      assert.doesNotMatch(JSON.stringify(asks.map((ask) => ask.actions)), /note-9/);
    });
  }
});
