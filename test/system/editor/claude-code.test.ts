import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runAgent } from '../support/agent-clis';
import { writeFiles } from '../../../dev/scratch';
import { button, editor, useEditor } from './shared-editor';

describe('the real Claude Code CLI, answered in the editor', function () {
  useEditor(this);

  it('leaves the canary on Deny, runs on Approve, and soon needs no prompt', async function () {
    this.timeout(900_000);
    const { user, window, gateway } = editor;
    const exists = (name: string) => existsSync(join(user.project, name));
    writeFiles(user.project, { 'canary.txt': 'Keep me.\n', 'spare.txt': 'Delete me.\n' });
    const modules = ['one', 'two', 'three', 'four', 'five', 'six', 'seven'].map((name) => `src/${name}.js`);
    editor.leeway('setup', 'claude');
    const approvals = await window.showApprovals();

    const run = runAgent('claude', {
      user,
      steps: [
        { shell: 'rm canary.txt' },
        { shell: 'rm spare.txt' },
        ...modules.map((write) => ({ write, content: 'export {};\n' })),
      ],
    });
    const asked: string[] = [];
    const card = approvals.getByRole('article');
    const nextCard = () => card.locator('h2').innerText({ timeout: 0 });
    for (let text; (text = await Promise.race([nextCard(), run.then(() => '')]));) {
      const name = /\w+\.(txt|js)/.exec(text)![0];
      asked.push(name);
      await button(approvals, name === 'canary.txt' ? 'Deny' : 'Approve').click();
      await card.locator('h2', { hasText: name }).waitFor({ state: 'detached' });
    }

    assert.deepEqual(asked.slice(0, 3), ['canary.txt', 'spare.txt', 'one.js']);
    assert.ok(exists('canary.txt'));
    assert.match((await run).results[0] ?? '', /denied/i);
    assert.ok(!exists('spare.txt'));
    assert.ok(modules.every(exists));
    assert.ok(!asked.includes('seven.js'), `It asked about ${asked.join(', ')}.`);
    const [last] = (await gateway.request('activity', { text: 'seven.js', offset: 0, limit: 1 })).rows;
    assert.equal(last?.outcome, 'allowed');
  });
});
