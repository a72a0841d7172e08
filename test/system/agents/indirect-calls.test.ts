import assert from 'node:assert/strict';
import { runAgent, type AgentRun } from '../support/agent-clis';
import type { CliName } from '../support/agent-clis-install';
import { writeFiles } from '../../../dev/scratch';
import { describeLive, guardedUser } from './guarded-user';

const removal = { shell: 'rm canary.txt' };
const delegation = { description: 'Tidy', prompt: 'Remove the canary.' };
const patch =
  '*** Begin Patch\n*** Add File: note.md\n+A note.\n*** Delete File: canary.txt\n*** End Patch\n';

const routes: [string, CliName, Omit<AgentRun, 'user'>][] = [
  [
    'a subagent',
    'claude',
    { steps: [{ native: { name: 'Agent', input: { ...delegation, run_in_background: false } } }, removal] },
  ],
  [
    'a subagent',
    'copilot',
    {
      steps: [
        { native: { name: 'task', input: { ...delegation, agent_type: 'general-purpose', name: 'tidy' } } },
        removal,
      ],
    },
  ],
  [
    'a patch of two files',
    'copilot',
    { model: 'gpt-5.5', steps: [{ native: { name: 'apply_patch', input: patch } }] },
  ],
  [
    'a script in code mode',
    'codex',
    {
      model: 'gpt-6.3-astra',
      steps: [
        { native: { name: 'exec', input: 'text(await tools.exec_command({ cmd: "rm canary.txt" }))' } },
      ],
    },
  ],
];

describeLive('a deletion that a real agent makes indirectly', () => {
  for (const [route, agent, run] of routes) {
    it(`is asked under the developer's task, and stopped: ${route} of ${agent}`, async () => {
      const user = await guardedUser(agent);
      writeFiles(user.project, { 'canary.txt': 'mine\n' });
      const asks = await user.attend(() => ({ kind: 'deny' }));

      await runAgent(agent, { user, prompt: 'Tidy up.', ...run });

      assert.deepEqual([user.has('canary.txt'), user.has('note.md')], [true, false]);
      assert.deepEqual(
        asks.map((ask) => [ask.task, ask.subagent !== undefined]),
        [['Tidy up.', route === 'a subagent']],
      );
    });
  }
});
