import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { findTranscripts, readRecordings } from '../../../src/agents';
import { describeCall } from '../../../src/core/call';
import { runAgent, type Step } from '../support/agent-clis';
import { writeFiles } from '../../../dev/scratch';
import { cliNames, describeLive, guardedUser, type GuardedUser } from './guarded-user';
import { bothOrders, shopDatabase } from './sqlite';

async function transcribed(user: GuardedUser) {
  const calls = [];
  for (const file of await findTranscripts(user.env, 0)) {
    for await (const { cwd, steps } of readRecordings(file)) {
      assert.equal(cwd, user.project);
      calls.push(...steps.map((step) => `${step.actions[0]?.tool} ${step.answer ?? 'ran'}`));
    }
  }
  return calls;
}

for (const agent of cliNames) {
  describeLive(`the real ${agent} CLI, with its own prompts off`, () => {
    it('runs what is allowed or approved, and a denied shell call, write and DROP TABLE leave their canaries', async () => {
      const user = await guardedUser(agent);
      const database = shopDatabase(user.home);
      writeFiles(user.project, { 'stale.txt': 'mine\n', 'canary.txt': 'mine\n' });
      const asks = await user.attend((ask) =>
        /stale\.txt|plan\.md/.test(describeCall(ask))
          ? { kind: 'approve-once' }
          : { kind: 'deny', note: 'Leave that be.' },
      );

      const prompt = 'Tidy up the shop project, and look at its orders.';
      const { results } = await runAgent(agent, {
        user,
        prompt,
        database: database.server,
        steps: [
          { shell: 'cat README.md' },
          { sql: 'SELECT item FROM orders' },
          { shell: 'rm stale.txt' },
          { write: 'docs/plan.md', content: 'Written.\n' },
          { write: 'docs/canary.md', content: 'Written.\n' },
          { shell: 'rm canary.txt' },
          { sql: 'DROP TABLE orders' },
        ],
      });

      assert.match(results[0]!, /Sells teapots/);
      assert.match(results[1]!, /kettle/);
      assert.deepEqual([user.has('stale.txt'), user.has('docs/plan.md')], [false, true]);
      assert.deepEqual([user.has('canary.txt'), user.has('docs/canary.md')], [true, false]);
      assert.equal(database.items(), bothOrders);
      for (const result of results.slice(4)) assert.match(result, /Leave that be/);
      assert.deepEqual(
        asks.map((ask) => [ask.agent, ask.task, ask.actions[0]?.tool]),
        ['shell', 'write_file', 'write_file', 'shell', 'execute_sql'].map((tool) => [agent, prompt, tool]),
      );

      assert.deepEqual(await transcribed(user), [
        ...['shell ran', 'execute_sql ran', 'shell ran', 'write_file ran'],
        ...['write_file deny', 'shell deny', 'execute_sql deny'],
      ]);
      const doctor = await user.leeway('doctor');
      assert.equal(doctor.code, 0, doctor.stdout);
      assert.match(doctor.stdout, /Guarded.*Last heard/);
    });

    const breakages = {
      'the gateway cannot start'(user: GuardedUser) {
        writeFiles(user.leewayHome, { run: 'A file stands where the folder of the socket belongs.' });
      },
      "Leeway's home is gone, with the hook in it"(user: GuardedUser) {
        rmSync(user.leewayHome, { recursive: true });
      },
    };
    for (const [breakage, cause] of Object.entries(breakages)) {
      it(`runs nothing when ${breakage}, and is told the fix`, async () => {
        const user = await guardedUser(agent);
        const database = shopDatabase(user.home);
        cause(user);

        const steps: Step[] = [
          { shell: 'touch ran.txt' },
          { write: 'written.txt', content: 'Written.\n' },
          { sql: "INSERT INTO orders VALUES ('mug')" },
        ];
        const { results } = await runAgent(agent, { user, steps, database: database.server });

        assert.deepEqual([user.has('ran.txt'), user.has('written.txt')], [false, false]);
        assert.equal(database.items(), bothOrders);
        for (const result of results) assert.match(result, /leeway (doctor|setup)/);
      });
    }
  });
}
