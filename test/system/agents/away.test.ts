import assert from 'node:assert/strict';
import { describeCall } from '../../../src/core/call';
import { runAgent } from '../support/agent-clis';
import { writeFiles } from '../../../dev/scratch';
import { describeLive, guardedUser, minutes } from './guarded-user';

describeLive('a real agent that works while nobody answers', () => {
  it('waits out one deadline in 200 calls with 10 asks, and the digest lists all 10', async () => {
    const user = await guardedUser('claude', { askTimeoutSeconds: 3 });
    const canaries = Array.from({ length: 10 }, (_, index) => `draft-${index}.txt`);
    writeFiles(user.project, Object.fromEntries(canaries.map((name) => [name, `My ${name}\n`])));
    const waitedFor = await user.attend(() => undefined);

    const steps = canaries.flatMap((name) => [
      ...Array.from({ length: 19 }, (_, lines) => ({ shell: `head -n ${lines + 2} README.md` })),
      { shell: `rm ${name}` },
    ]);
    const { results } = await runAgent('claude', { user, steps, timeoutMs: 7 * minutes });

    assert.equal(results.filter((result) => result.includes('Sells teapots')).length, 190);
    assert.deepEqual(canaries.filter(user.has), canaries);
    assert.deepEqual(waitedFor.map(describeCall), ['rm draft-0.txt']);
    assert.match(results.at(-1)!, /other work/);
    const digest = await user.gateway.request('digest', {});
    assert.deepEqual(
      digest?.missed.map(describeCall).sort(),
      canaries.map((name) => `rm ${name}`),
    );
  });
});
