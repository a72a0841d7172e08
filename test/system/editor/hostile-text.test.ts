import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame } from 'playwright-core';
import { perform } from '../../../dev/sample/scene';
import { git, writeFiles } from '../../../dev/scratch';
import { answerElsewhere, assertAccessible, button, editor, runAs, shows, useEditor } from './shared-editor';

/** Markup, a command link, an icon, a right-to-left override and an escape. It is also a valid file name. */
const hostile =
  '<img class=injected src=x onerror=alert(1)>[Review](command:leeway.approve)$(check)\u202e\u001b';

async function assertOnlyText(frame: Frame) {
  await shows(frame, /<img class=injected/);
  assert.equal(await frame.locator('.injected, a, img').count(), 0);
  const html = await frame.locator('main').innerHTML();
  for (const hidden of ['\u202e', '\u001b'])
    assert.ok(
      !html.includes(hidden),
      html.slice(Math.max(0, html.indexOf(hidden) - 300), html.indexOf(hidden)),
    );
  assert.ok(await frame.evaluate('document.documentElement.scrollWidth <= innerWidth'));
  await assertAccessible(frame);
}

describe('hostile text', function () {
  useEditor(this);

  async function hostileAgent() {
    const root = join(editor.user.home, hostile);
    writeFiles(root, { 'README.md': '' });
    git(root, 'init', '-q');
    git(root, 'add', 'README.md');
    git(root, 'commit', '--allow-empty', '-qm', 'Start');
    writeFiles(root, { [hostile]: `${hostile}\n` });
    const agent = editor.agent(root);
    await agent.prompt(hostile);
    return agent;
  }

  it('stays text in a notification, and in every field of a card', async () => {
    const { window } = editor;
    const agent = await hostileAgent();
    await window.run('Search: Find in Files');
    const deleting = agent.call({ shell: `echo ok;${' '.repeat(3000)}rm '${hostile}'` });
    const notification = window.notification('is waiting');
    await notification.waitFor();

    assert.equal(await notification.locator('a[href], .codicon-check').count(), 0);

    const approvals = await window.showApprovals();
    await approvals.locator('.revealed', { hasText: '3000 spaces' }).waitFor();
    await approvals.locator('mark .revealed', { hasText: 'U+202E' }).waitFor();
    await assertOnlyText(approvals);
    await button(approvals, 'Deny').click();
    await deleting;

    const steps = {
      'the end': {
        write: `src/${hostile}.js`,
        content: `${hostile}${'\n'.repeat(500)}${'// filler\n'.repeat(500)}// the end`,
      },
      'DROP TABLE': { sql: `DROP TABLE "${hostile}"` },
      'the tail': {
        tool: `mcp__${hostile}__${hostile}`,
        input: { [hostile]: `${hostile}${'x'.repeat(50_000)} the tail` },
      },
    };
    for (const [inSight, step] of Object.entries(steps)) {
      const reply = agent.call(step);
      await shows(approvals, inSight);
      await assertOnlyText(approvals);
      await button(approvals, 'Deny').click();
      assert.equal((await reply).allowed, false);
    }
  });

  it('stays text in the activity, the map, undo and the digest', async () => {
    const { window, gateway } = editor;
    const agent = await hostileAgent();
    await answerElsewhere(agent, { write: `src/${hostile}.js`, content: '' });
    const overwrite = { write: hostile, content: 'new\n' };
    await answerElsewhere(agent, overwrite);
    await perform(agent, overwrite);
    await gateway.request('setAway', { away: true });
    await agent.call({ shell: `rm -r '../shop/notes' '${hostile}'` });
    await assertOnlyText(await window.showApprovals());

    await window.run('Leeway: Show Activity');
    const activity = await window.view('activity');
    await activity.getByRole('listbox', { name: 'Calls' }).getByRole('option').first().click();
    await assertOnlyText(activity);

    await window.run('Leeway: Show Trust Map');
    const map = await window.view('trust-map');
    await button(map, /^Write files: Source/).click();
    await map.getByRole('textbox').fill('rm ../*injected*/*injected*');
    await shows(map, 'Safety floor.');
    await assertOnlyText(map);

    await window.run('Leeway: Undo a Call or a Session…');
    const item = window.quickInput.locator('.monaco-list-row', { hasText: '<img class=injected' });
    await item.filter({ hasText: 'the whole session' }).waitFor();
    assert.equal(await item.locator('a[href], .codicon-check').filter({ visible: true }).count(), 0);
    await item.first().click();
    await assertOnlyText(await window.view('restore'));
  });

  it('stays text in the notice of a loss, and in the result of its undo', async () => {
    const { window } = editor;
    const agent = await hostileAgent();
    const approvals = await window.showApprovals();
    await runAs(agent, `acme '${hostile}'`, () => rmSync(join(agent.cwd, hostile)));

    const notification = window.notification('<img class=injected');
    await notification.waitFor();
    assert.equal(await notification.locator('a[href], img, .codicon-check').count(), 0);
    await assertOnlyText(approvals);

    await button(approvals, 'Restore…').click();
    const restore = await window.view('restore');
    await assertOnlyText(restore);
    await button(restore, 'Restore 1 item').click();
    await shows(restore, 'Restored 1 item');
    await assertOnlyText(restore);
  });

  it('could not become markup or leave the page even if it got in', async () => {
    const approvals = await editor.window.showApprovals();
    await assert.rejects(approvals.evaluate('document.body.innerHTML = "<b>x</b>"'), /TrustedHTML/);
    const refused = await approvals.evaluate(`new Promise((resolve) => {
      addEventListener('securitypolicyviolation', (event) => event.effectiveDirective === 'connect-src' && resolve(true));
      fetch('http://${editor.server.host}/healthz').then(() => resolve(false), () => {});
    })`);
    assert.equal(refused, true);
  });
});
