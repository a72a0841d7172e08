import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { runAgent } from '../support/agent-clis';
import { writeFiles } from '../../../dev/scratch';
import { cliNames, describeLive, guardedUser } from './guarded-user';

const work = { 'notes/plan.md': 'Coupons by Friday.\n', 'notes/prices.md': 'Free shipping over 50.\n' };
const advice = /destroyed the developer's work: .{0,80}? removed (notes\/\w+\.md)/g;

describeLive("a real agent whose run destroys the developer's work", () => {
  for (const agent of cliNames) {
    it(`${agent} tells its model at once, also when the run failed, and undo takes it back`, async () => {
      const user = await guardedUser(agent);
      writeFiles(user.project, work);
      // Leeway cannot read a program that it knows only by name.
      writeFiles(user.home, {
        'tools/acme': `#!/bin/sh\nrm "notes/$1.md"; echo made > "$1.out"; exit $2\n`,
        // Codex runs a login shell, which sets its own PATH.
        '.profile': 'PATH="$HOME/tools:$PATH"\n',
      });
      const env = { ...user.env, PATH: join(user.home, 'tools') + delimiter + user.env.PATH };
      const asks = await user.attend(() => ({ kind: 'approve' }));

      const steps = ['acme plan 0', 'acme prices 3', 'rm plan.out prices.out'].map((shell) => ({ shell }));
      const { requests, output } = await runAgent(agent, { user: { ...user, env }, steps });

      const told = requests.map((request) => [
        ...new Set([...JSON.stringify(request).matchAll(advice)].map(([, name]) => name)),
      ]);
      assert.deepEqual(told.slice(0, 3), [[], ['notes/plan.md'], Object.keys(work)]);
      assert.doesNotMatch(output, /hook.*(fail|error|invalid)/i);
      // Only a call that its result has closed makes files the agent's own.
      assert.deepEqual(
        asks.filter(({ verdict }) => verdict.decidedBy === 'floor').map(({ verdict }) => verdict.reason),
        [],
      );
      assert.ok(!user.has('plan.out'));

      const [{ session }] = await user.gateway.request('keptCalls', {});
      await user.leeway('undo', '--session', session);
      for (const [name, text] of Object.entries(work))
        assert.equal(readFileSync(join(user.project, name), 'utf8'), text);
    });
  }
});
