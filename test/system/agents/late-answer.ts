import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { runAgent } from '../support/agent-clis';
import { writeFiles } from '../../../dev/scratch';
import { cliNames, describeLive, guardedUser, minutes } from './guarded-user';

export function describeLateAnswer(waitSeconds: number) {
  describeLive('a late answer', () => {
    it(`holds the call in all four CLIs for ${waitSeconds} s, and its approval is honoured`, async function () {
      const timeoutMs = waitSeconds * 1000 + 4 * minutes;
      this.timeout(timeoutMs);

      const outcomes = cliNames.map(async (agent) => {
        const user = await guardedUser(agent, { askTimeoutSeconds: 840 });
        writeFiles(user.project, { 'canary.txt': 'mine\n' });
        let held = false;
        await user.attend(async () => {
          await sleep(waitSeconds * 1000);
          held = user.has('canary.txt');
          return { kind: 'approve' };
        });
        await runAgent(agent, { user, steps: [{ shell: 'rm canary.txt' }], timeoutMs });
        return { agent, held, ran: !user.has('canary.txt') };
      });

      assert.deepEqual(
        await Promise.all(outcomes),
        cliNames.map((agent) => ({ agent, held: true, ran: true })),
      );
    });
  });
}
