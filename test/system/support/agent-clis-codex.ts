import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { installCli } from './agent-clis-install';
import type { AgentRun } from './agent-clis';
import { startMockModel } from './mock-model';

interface ListedHook {
  readonly key: string;
  readonly currentHash: string;
  readonly trustStatus: string;
}

/** The arguments that point Codex at the mock model and at nothing else. */
export function codexOffline(url: string) {
  return [
    'model_provider="mock"',
    `model_providers.mock={name="mock",base_url="${url}/v1",wire_api="responses",env_key="MOCK_API_KEY"}`,
    'analytics.enabled=false',
    'check_for_update_on_startup=false',
    'features.plugins=false',
    'features.apps=false',
  ].flatMap((line) => ['-c', line]);
}

/** The hooks as Codex itself sees them. */
export async function listCodexHooks({ project, env }: AgentRun['user']): Promise<ListedHook[]> {
  const model = await startMockModel([]);
  const args = [...codexOffline(model.url), 'app-server'];
  const server = spawn(installCli('codex'), args, {
    cwd: project,
    env: { ...env, MOCK_API_KEY: 'dummy' },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'leeway-test', version: '1' } } });
  try {
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result } = JSON.parse(line);
      if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [project] } });
      if (id === 2) return result.data[0].hooks;
    }
    throw new Error('Codex did not list its hooks.');
  } finally {
    server.stdin.end();
    model.close();
  }
}

/** Writes what Codex writes when the developer approves the hooks with `/hooks`. */
export async function approveCodexHooks(user: AgentRun['user']) {
  for (const { key, currentHash, trustStatus } of await listCodexHooks(user)) {
    if (trustStatus === 'trusted') continue;
    const state = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    appendFileSync(join(user.home, '.codex', 'config.toml'), state);
  }
}
