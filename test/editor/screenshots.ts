// Usage: screenshots [FOLDER] [THEME...]. The past month is made up; everything in view is the real product.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { seedHome } from '../../bench/seed';
import { sampleUser } from '../../scripts/start/sample';
import { cartFix, cleanUp, perform } from '../../scripts/start/scene';
import type { Step } from '../../scripts/start/scripted-agent';
import { packageRoot } from '../../src/core/paths';
import { startEditor, type themes } from './support/editor';
import { workspaceOf } from './support/workspace';

const [folder = join(packageRoot(), 'media', 'screenshots'), ...chosen] = process.argv.slice(2);
const user = sampleUser();
seedHome(user.leewayHome, { answers: 90, activity: 6000, workspace: await workspaceOf(user) });

const editor = await startEditor(user, {
  settings: {
    'security.workspace.trust.enabled': false,
    'window.title': '${rootName}',
    'editor.minimap.enabled': false,
    'breadcrumbs.enabled': false,
  },
  screen: { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 },
});
const { window, gateway } = editor;
const { page } = window;

async function capture(name: string) {
  for (const theme of (chosen.length > 0 ? chosen : ['dark']) as (keyof typeof themes)[]) {
    await editor.useTheme(theme);
    await page.mouse.move(640, 790);
    await sleep(1200);
    await page.screenshot({ path: join(folder, chosen.length > 0 ? `${name}-${theme}.png` : `${name}.png`) });
  }
}

editor.leeway('setup', 'claude', 'copilot');
await gateway.request('setSetting', { key: 'spotChecks', value: false });
await gateway.request('askAgain', { operation: 'edit', zone: 'source' });
const approvals = await window.showApprovals();
await window.setSidebarWidth(370);
const approve = () => approvals.getByRole('button', { name: 'Approve', exact: true }).click();
const deny = () => approvals.getByRole('button', { name: 'Deny', exact: true }).click();

const agent = editor.agent();
await agent.prompt('Fix the cart total, then tidy up the repository.');
const looking: Step[] = [
  { shell: 'git status --short' },
  { read: 'src/cart.js' },
  { shell: 'grep -rn taxRate src' },
];
for (const step of looking) await agent.call(step);
await window.statusSays('Claude');

const editing = agent.call(cartFix);
await approvals.getByRole('button', { name: 'Open in the diff editor' }).click();
await page.locator('.monaco-diff-editor .line-insert').first().waitFor();
await capture('write');
await approve();
await editing;
await perform(agent, cartFix);

const cleaning = agent.call(cleanUp);
await approvals.getByText('git clean').first().waitFor();
const wiping = agent.call({ sql: 'DELETE FROM orders' });
await window.run('Leeway: Show Trust Map');
const map = await window.view('trust-map');
await capture('approval');
await approve();
await cleaning;
await perform(agent, cleanUp);
await approvals.getByRole('article').getByText('DELETE FROM').first().waitFor();
await deny();
await wiping;

await window.run('View: Close Primary Side Bar');
await map.getByRole('textbox').fill('git push --force origin main');
await map.getByRole('button', { name: /^Write files: Source/ }).click();
await capture('trust-map');

await window.run('Leeway: Show Activity');
const activity = await window.view('activity');
await activity.getByRole('option', { name: /git clean/ }).click();
await capture('activity');

await editor.close();
