import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../../../dev/editor/eventually';
import { carelessTest, perform } from '../../../dev/sample/scene';
import { untrackedFiles } from '../../../dev/sample/user';
import { writeFiles } from '../../../dev/scratch';
import {
  answerElsewhere,
  assertAccessible,
  button,
  capture,
  editor,
  runAs,
  shows,
  useEditor,
} from './shared-editor';

describe('what a run was seen to do', function () {
  useEditor(this);

  const read = (name: string) => readFileSync(join(editor.user.project, name), 'utf8');

  async function placesThatSay(text: string) {
    const approvals = await editor.window.showApprovals();
    const banner = approvals.locator('.banner', { hasText: text });
    const notification = editor.window.notification(text);
    await banner.waitFor();
    await notification.waitFor();
    return { approvals, banner, notification };
  }

  async function loseNote() {
    const agent = editor.agent();
    await answerElsewhere(agent, carelessTest);
    await perform(agent, carelessTest);
    return placesThatSay('"npm test" removed notes/launch-plan.md');
  }

  for (const place of ['notification', 'banner'] as const) {
    it(`restores destroyed work from the ${place}, and then stops telling of it`, async () => {
      const places = await loseNote();
      await assertAccessible(places.approvals);
      await capture('loss');

      await places[place].getByRole('button', { name: 'Restore…' }).click();
      const restore = await editor.window.view('restore');
      await restore.locator('.call', { hasText: 'npm test' }).waitFor();
      await button(restore, 'Restore 1 item').click();
      await shows(restore, 'Restored 1 item');
      assert.equal(read('notes/launch-plan.md'), untrackedFiles['notes/launch-plan.md']);
      await places.banner.waitFor({ state: 'detached' });
    });
  }

  it('keeps the copy when the notice is dismissed', async () => {
    const { banner, notification } = await loseNote();
    await notification.getByRole('button', { name: 'Dismiss' }).click();
    await banner.waitFor({ state: 'detached' });
    editor.leeway('undo', '--last');
    assert.equal(read('notes/launch-plan.md'), untrackedFiles['notes/launch-plan.md']);
  });

  it('names a file that is too large to keep, and offers no restore of it', async () => {
    const { gateway, user } = editor;
    await gateway.request('setSetting', { key: 'undo', value: { maxMegabytes: 1 } });
    try {
      writeFiles(user.project, { 'sales.csv': 'teapot,1\n'.repeat(200_000) });
      await runAs(editor.agent(), 'npm test', () => undefined);
      const { approvals, banner, notification } = await placesThatSay('keeps no copy of sales.csv');
      await assertAccessible(approvals);
      await capture('too-large');
      for (const place of [banner, notification])
        assert.equal(await place.getByRole('button', { name: 'Restore…' }).count(), 0);

      await button(approvals, 'Open settings').click();
      await editor.window.page.getByRole('tab', { name: /settings\.json/ }).waitFor();
      await button(approvals, 'Dismiss').click();
      await banner.waitFor({ state: 'detached' });
    } finally {
      rmSync(join(user.project, 'sales.csv'));
      await gateway.request('setSetting', { key: 'undo', value: {} });
    }
  });

  it("leaves a save in the editor during a run as the developer's", async () => {
    const { window, user, gateway } = editor;
    const { keyboard } = window.page;
    const agent = editor.agent();
    await window.run('Go to File...');
    await window.quickInput.locator('input[type=text]').fill('src/tax.js');
    await window.pick('tax.js');
    const text = window.page.locator('.view-lines', { hasText: 'taxRate' });

    await runAs(agent, 'npm test', async () => {
      writeFiles(user.project, { 'report.txt': 'All passed.\n' });
      await text.click();
      await keyboard.press('Control+End');
      await keyboard.insertText('// Mine.');
      await keyboard.press('Control+s');
      await eventually(() => assert.match(read('src/tax.js'), /Mine/));
    });

    const judgeOf = (command: string) =>
      JSON.parse(editor.leeway('check', '--json', '--cwd', user.project, command)).decidedBy;
    assert.equal(judgeOf('git reset --hard'), 'floor');
    assert.notEqual(judgeOf('rm report.txt'), 'floor');
    const { items } = await gateway.request('restore', { session: agent.session });
    assert.deepEqual(
      items.map(({ action, name }) => [action, name]),
      [['remove', 'report.txt']],
    );
    assert.match(read('src/tax.js'), /Mine/);
  });
});
