import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { BrowserContextOptions } from 'playwright-core';
import type { SampleUser } from '../sample/user';
import { ScriptedAgent } from '../sample/scripted-agent';
import { GatewayClient } from '../../src/client';
import { launchBrowser } from './browser';
import { startCodeServer } from './code-server';
import { eventually, patienceMs } from './eventually';
import { EditorWindow } from './window';

export const themes = {
  dark: { name: 'Dark 2026', kind: 'vscode-dark' },
  light: { name: 'Light 2026', kind: 'vscode-light' },
  'high-contrast': { name: 'Dark High Contrast', kind: 'vscode-high-contrast' },
  'high-contrast-light': { name: 'Light High Contrast', kind: 'vscode-high-contrast-light' },
};

interface Options {
  readonly env?: NodeJS.ProcessEnv;
  readonly settings?: object;
  readonly screen?: BrowserContextOptions;
}

/** A real editor with the packaged extension, open on the user's project and attached to their gateway. */
export async function startEditor(user: SampleUser, { env, settings, screen }: Options = {}) {
  const server = await startCodeServer(
    { ...user.env, ...env },
    // The project is never trusted, so every test also shows that Leeway works in Restricted Mode.
    {
      'security.workspace.trust.startupPrompt': 'never',
      'security.workspace.trust.banner': 'never',
      'workbench.colorTheme': themes.dark.name,
      ...settings,
    },
  );
  const browser = await launchBrowser();
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    ...screen,
  });
  context.setDefaultTimeout(patienceMs);
  const gateway = new GatewayClient(user.leewayHome);
  const leeway = (...args: string[]) =>
    execFileSync(join(user.leewayHome, 'bin', 'leeway'), args, { env: user.env, encoding: 'utf8' });

  async function openWindow(query: Record<string, string>) {
    const before = (await gateway.requestIfRunning('status', {}))?.attendants ?? 0;
    const window = new EditorWindow(await context.newPage());
    await window.page.goto(`http://${server.host}/?${new URLSearchParams(query)}`);
    await eventually(async () =>
      assert.equal((await gateway.requestIfRunning('status', {}))?.attendants, before + 1),
    );
    return window;
  }

  const window = await openWindow({ folder: user.project });
  return {
    user,
    server,
    context,
    gateway,
    window,
    leeway,
    openWindow,
    agent: (cwd = user.project) => new ScriptedAgent(user, cwd),
    async useTheme(theme: keyof typeof themes) {
      await window.run('Preferences: Color Theme');
      await window.quickInput.getByPlaceholder('Select Color Theme').fill(themes[theme].name);
      await window.pick(themes[theme].name);
      const approvals = await window.view('approvals');
      await approvals
        .locator(`body[data-vscode-theme-kind="${themes[theme].kind}"]`)
        .waitFor({ state: 'attached' });
    },
    async close() {
      await browser.close();
      await server.stop();
      leeway('stop');
    },
  };
}

export type Editor = Awaited<ReturnType<typeof startEditor>>;
