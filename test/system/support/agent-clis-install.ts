import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { condaProgram, quietNpm, toolsFolder } from '../../../dev/tools';

export const pinnedClis = {
  claude: '@anthropic-ai/claude-code@2.1.358',
  copilot: '@github/copilot@1.0.102',
  codex: '@openai/codex@0.177.4',
  gemini: '@google/gemini-cli@0.72.0',
} as const;

export type CliName = keyof typeof pinnedClis;

/** The folder of a Node that all four CLIs run on: Gemini CLI needs version 22. */
export function recentNodeFolder() {
  const recent = Number.parseInt(process.versions.node) >= 22;
  return dirname(recent ? process.execPath : condaProgram('node22', 'nodejs=22', 'node'));
}

/** Installs an agent's CLI once, and gives its path. */
export function installCli(name: CliName) {
  const spec = pinnedClis[name];
  const folder = join(toolsFolder, `${name}-${spec.split('@').at(-1)}`);
  if (!existsSync(folder)) {
    const partial = `${folder}.partial`;
    rmSync(partial, { recursive: true, force: true });
    mkdirSync(partial, { recursive: true });
    writeFileSync(join(partial, 'package.json'), '{}');
    // Only Claude Code needs its install script, which puts its binary in place.
    const flags = [...quietNpm, '--no-package-lock', `--ignore-scripts=${name !== 'claude'}`];
    execFileSync('npm', ['install', spec, '--prefix', partial, ...flags], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    renameSync(partial, folder);
  }
  return join(folder, 'node_modules', '.bin', name);
}
