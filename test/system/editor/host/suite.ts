// These run inside the extension host, with the real `vscode` API.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import manifest from '../../../../package.json';
import { ScriptedAgent } from '../../../../dev/sample/scripted-agent';
import { GatewayClient } from '../../../../src/client';
import { launcherPath } from '../../../../src/setup/launcher';
import { writeFiles } from '../../../../dev/scratch';
import { eventually } from '../../../../dev/editor/eventually';

const leewayHome = process.env.LEEWAY_HOME!;
const gateway = new GatewayClient(leewayHome);
const extension = vscode.extensions.getExtension('leeway.leeway')!;
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs.map(({ label }) => label));

describe('in the extension host', () => {
  before(() => extension.activate());

  it('installs the launcher and attaches to the gateway', async () => {
    await eventually(async () => assert.ok((await gateway.requestIfRunning('status', {}))?.attendants));
    assert.ok(existsSync(launcherPath(leewayHome)));
  });

  it('registers every command of its manifest, and ships every file that it names', async () => {
    const registered = await vscode.commands.getCommands();
    const { commands, walkthroughs, jsonValidation } = manifest.contributes;
    assert.deepEqual(
      commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
    const files = [
      manifest.icon,
      ...walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown)),
      ...jsonValidation.map(({ url }) => url),
    ];
    assert.deepEqual(
      files.filter((file) => !existsSync(join(extension.extensionPath, file))),
      [],
    );
  });

  it('has no setting that a workspace can change', async () => {
    for (const [key, setting] of Object.entries(manifest.contributes.configuration.properties)) {
      const update = vscode.workspace
        .getConfiguration()
        .update(key, setting.default, vscode.ConfigurationTarget.Workspace);
      await assert.rejects(Promise.resolve(update), /only into User settings/);
    }
  });

  it('opens one tab for each page', async () => {
    for (const name of ['showTrustMap', 'showActivity', 'showTrustMap'])
      await vscode.commands.executeCommand(`leeway.${name}`);
    await eventually(() =>
      assert.deepEqual(
        tabs().filter((label) => /Trust|Activity/.test(label)),
        ['Trust Map', 'Agent Activity'],
      ),
    );
  });

  it('denies a call that waits for its window', async () => {
    const cwd = vscode.workspace.workspaceFolders![0]!.uri.fsPath;
    writeFiles(cwd, { '.leeway.json': JSON.stringify({ rules: [{ verdict: 'ask', program: 'ls' }] }) });
    let reply: string | undefined;
    void new ScriptedAgent({ leewayHome, env: process.env }, cwd)
      .call({ shell: 'ls' })
      .then(({ reason }) => (reply = reason));
    while (reply === undefined) {
      await vscode.commands.executeCommand('leeway.deny');
      // Slower than a key that is held down, which answers nothing.
      await new Promise((resolve) => setTimeout(resolve, 1500));
    }
    assert.match(reply, /developer denied/i);
  });

  after(() => gateway.requestIfRunning('stop', { handOver: true }));
});
