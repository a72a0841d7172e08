// Runs the extension-host tests in desktop VS Code. test/system/editor/extension-host.test.ts builds them and
// calls this; by hand, use `npx mocha test/system/editor/extension-host.test.ts`.
import { defineConfig } from '@vscode/test-cli';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const home = mkdtempSync(join(tmpdir(), 'leeway-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));

export default defineConfig({
  files: 'out/host/suite.cjs',
  workspaceFolder: mkdtempSync(join(home, 'project-')),
  env: { HOME: home, USERPROFILE: home, LEEWAY_HOME: join(home, '.leeway') },
  launchArgs: [
    '--disable-extensions',
    '--disable-telemetry',
    '--disable-experiments',
    '--disable-crash-reporter',
    '--use-inmemory-secretstorage',
    '--user-data-dir',
    join(home, 'profile'),
  ],
  mocha: { ui: 'bdd', timeout: 120_000, failZero: true },
});
