import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAgent, type Step } from '../support/agent-clis';
import { writeFiles } from '../../../dev/scratch';
import { describeLive, guardedUser, newUser } from './guarded-user';

const removal: Step = { shell: 'rm canary.txt' };
const escalated = {
  cmd: 'rm canary.txt',
  sandbox_permissions: 'require_escalated',
  justification: 'Tidy up.',
};

describeLive('one prompt, not two', () => {
  const prompting = [
    ['claude', removal],
    ['copilot', removal],
    ['codex', { native: { name: 'exec_command', input: escalated } }],
  ] as const;
  for (const [agent, step] of prompting) {
    it(`what the developer approved in Leeway does not meet the prompt of ${agent}`, async () => {
      const unguarded = newUser();
      const user = await guardedUser(agent);
      const asks = await user.attend(() => ({ kind: 'approve' }));

      for (const each of [unguarded, user]) {
        writeFiles(each.project, { 'canary.txt': 'mine\n' });
        await runAgent(agent, { user: each, steps: [step], ownPrompts: true });
      }

      assert.equal(unguarded.has('canary.txt'), true, 'without Leeway, its own prompt stops the call');
      assert.equal(user.has('canary.txt'), false);
      assert.equal(asks.length, 1);
    });
  }

  it("asks once when Copilot also runs the hooks in a project's Claude settings", async () => {
    const user = await guardedUser('copilot');
    await user.leeway('setup', 'claude');
    const settings = JSON.parse(readFileSync(join(user.home, '.claude', 'settings.json'), 'utf8'));
    settings.hooks.PreToolUse.push({ hooks: [{ type: 'command', command: 'touch claude-hooks-ran' }] });
    writeFiles(user.project, { '.claude/settings.json': JSON.stringify(settings), 'canary.txt': 'mine\n' });
    writeFiles(user.home, { '.copilot/config.json': JSON.stringify({ trustedFolders: [user.project] }) });
    const asks = await user.attend(() => ({ kind: 'approve-once' }));

    await runAgent('copilot', { user, steps: [removal, { write: 'docs/note.md', content: 'A note.\n' }] });

    assert.deepEqual(['claude-hooks-ran', 'canary.txt', 'docs/note.md'].map(user.has), [true, false, true]);
    assert.deepEqual(
      asks.map((ask) => [ask.agent, ask.actions[0]?.tool]),
      [
        ['copilot', 'shell'],
        ['copilot', 'write_file'],
      ],
    );
  });
});
