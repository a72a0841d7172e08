import assert from 'node:assert/strict';
import { approveCodexHooks, listCodexHooks } from '../support/agent-clis-codex';
import { describeLive, newUser } from './guarded-user';

describeLive("Codex's approval of hooks", () => {
  it('is reported by the doctor just as Codex sees it, and outlasts a second setup', async () => {
    const user = newUser();
    const statuses = async () => [...new Set((await listCodexHooks(user)).map((hook) => hook.trustStatus))];
    assert.match((await user.leeway('setup', 'codex')).stdout, /\/hooks/);

    assert.deepEqual(await statuses(), ['untrusted']);
    const waiting = await user.leeway('doctor');
    assert.equal(waiting.code, 1);
    assert.match(waiting.stdout, /Codex skips the hook until you approve it/);

    await approveCodexHooks(user);
    await user.leeway('setup', 'codex');
    assert.deepEqual(await statuses(), ['trusted']);
    assert.equal((await user.leeway('doctor')).code, 0);
  });
});
