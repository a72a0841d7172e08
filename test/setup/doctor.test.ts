import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { agentNames, type AgentName } from '../../src/core/call';
import { agentStates, isGuarded, planSetup, type Finding } from '../../src/setup';
import { launcherPath } from '../../src/setup/launcher';
import { remoteKind } from '../../src/setup/remote';
import { Developer } from '../support/leeway';
import { scratchUser, writeFiles } from '../../dev/scratch';

describe('leeway doctor', () => {
  let developer: Developer;
  beforeEach(() => (developer = new Developer(scratchUser(undefined, "Zoë O'Neil"))));
  afterEach(() => developer.leave());

  async function examine() {
    const { code, stdout } = await developer.cli('doctor', '--json');
    const findings: Finding[] = JSON.parse(stdout);
    const about = (subject: string) =>
      findings.flatMap((it) => (it.subject === subject ? `${it.status}: ${it.message}` : [])).join('\n');
    return { code, about };
  }

  it("sends a call through each agent's hook, which leaves no trace", async () => {
    await developer.cli('setup', ...agentNames);
    const { code, about } = await examine();

    for (const label of ['Claude Code', 'Copilot', 'Gemini CLI', 'Cursor'])
      assert.match(about(label), /^ok: Guarded/);
    assert.equal(about('Codex'), 'problem: Codex skips the hook until you approve it.');
    assert.equal(code, 1);
    assert.equal((await developer.gateway.request('activity', { offset: 0, limit: 1 })).total, 0);
    assert.deepEqual((await developer.gateway.request('status', {})).lastHeard, {});
  });

  it('fails when no agent is guarded', async () => {
    writeFiles(developer.user.home, { '.claude/settings.json': '{}' });
    const { code, about } = await examine();
    assert.match(about('Claude Code'), /^warning: Not guarded/);
    assert.match(about('Agents'), /^problem: No agent is guarded/);
    assert.equal(code, 1);
  });

  it('passes after setup, says that observe mode stops nothing, and fails once the hook is taken out', async () => {
    writeFiles(developer.user.leewayHome, { 'settings.json': '{"mode": "observe"}' });
    await developer.cli('setup', 'claude');
    const healthy = await examine();
    assert.equal(healthy.code, 0);
    assert.match(healthy.about('Gateway'), /warning: Observe mode/);

    writeFiles(developer.user.home, { '.claude/settings.json': '{}' });
    assert.match((await examine()).about('Claude Code'), /^problem: The hook is missing/);
  });

  it('reports a gateway that cannot start, and the denial that the agent would get', async () => {
    await developer.cli('setup', 'codex');
    writeFiles(developer.user.leewayHome, { run: 'In the way.' });
    const { about } = await examine();
    assert.match(about('Gateway'), /^problem: .*could not start/);
    assert.match(about('Codex'), /^problem: A harmless call did not get through: .*could not start/);
  });
});

describe('where each agent stands', () => {
  /** A user with the hooks of all agents in place, and a launcher that is never run. */
  function registered() {
    const user = scratchUser();
    const where = { leewayHome: user.leewayHome, env: { HOME: user.home, USERPROFILE: user.home } };
    for (const { file, after } of planSetup(where, agentNames)) writeFiles('', { [file]: after! });
    writeFiles('', { [launcherPath(user.leewayHome)]: '' });
    const stateOf = (agent: AgentName) =>
      agentStates(where, [user.project]).find((it) => it.agent === agent)!;
    return { ...user, stateOf };
  }

  const switches: [AgentName, file: string, text: string][] = [
    ['claude', 'shop/.claude/settings.json', '{"disableAllHooks": true}'],
    ['claude', 'shop/.claude/settings.local.json', '\uFEFF{"disableAllHooks": true}'],
    ['copilot', 'shop/.claude/settings.json', '{"disableAllHooks": true}'],
    ['copilot', 'shop/.github/copilot/settings.local.json', '{"disableAllHooks": true}'],
    ['copilot', '.copilot/settings.json', '{"disableAllHooks": true}'],
    ['copilot', 'shop/.vscode/settings.json', '{ // Quiet.\n"chat.useHooks": false }'],
    ['copilot', 'shop/.vscode/settings.json', '{"chat.hookFilesLocations": {"~/.copilot/hooks": false}}'],
    ['codex', 'shop/.codex/config.toml', '[features]\r\nhooks = false'],
    ['codex', '.codex/config.toml', 'features.hooks = false'],
    ['gemini', 'shop/.gemini/settings.json', '{"hooksConfig": {"enabled": false}}'],
    ['gemini', 'shop/.gemini/settings.json', '{"hooksConfig": {"disabled": ["leeway"]}}'],
  ];
  for (const [agent, file, text] of switches) {
    it(`${agent} is not guarded with ${JSON.stringify(text)} in ${file}`, () => {
      const { home, stateOf } = registered();
      const named = () =>
        stateOf(agent).obstacles.some(({ message }) => message.startsWith(join(home, file)));
      writeFiles(home, { [file]: text.replace(/true|false|leeway/, (word) => String(word === 'false')) });
      assert.equal(named(), false);
      writeFiles(home, { [file]: text });
      assert.equal(named(), true);
      assert.equal(isGuarded(stateOf(agent)), false);
    });
  }

  it('Gemini CLI is not guarded in a folder that it distrusts', () => {
    const { home, project, stateOf } = registered();
    const trust = (rules: object) =>
      writeFiles(home, { '.gemini/trustedFolders.json': JSON.stringify(rules) });
    trust({ [home]: 'DO_NOT_TRUST' });
    assert.match(stateOf('gemini').obstacles[0]?.message ?? '', /does not trust/);
    trust({ [home]: 'DO_NOT_TRUST', [project]: 'TRUST_FOLDER' });
    assert.equal(isGuarded(stateOf('gemini')), true);
  });

  it("Codex's approval of another hook in the same place does not count", () => {
    const { home, stateOf } = registered();
    const key = JSON.stringify(`${stateOf('codex').file}:pre_tool_use:0:0`);
    writeFiles(home, { '.codex/config.toml': `[hooks.state.${key}]\ntrusted_hash = "sha256:00"` });
    assert.match(stateOf('codex').obstacles[0]?.message ?? '', /until you approve/);
  });

  it('a hook that was narrowed or shortened, or whose launcher is gone, is outdated', () => {
    const { leewayHome, stateOf } = registered();
    const { file } = stateOf('claude');
    const text = readFileSync(file, 'utf8');
    for (const changed of [
      text.replace('900', '5'),
      text.replace('"hooks": [', '"matcher": "Read", "hooks": ['),
    ]) {
      writeFiles('', { [file]: changed });
      assert.equal(stateOf('claude').hooks, 'outdated');
    }
    assert.equal(stateOf('cursor').hooks, 'registered');
    rmSync(launcherPath(leewayHome));
    assert.equal(stateOf('cursor').hooks, 'outdated');
  });

  it('settings that do not parse are reported with their line', () => {
    const { home, stateOf } = registered();
    writeFiles(home, { '.cursor/hooks.json': '{\n]' });
    assert.equal(stateOf('cursor').hooks, 'unreadable');
    assert.match(stateOf('cursor').obstacles[0]?.message ?? '', /hooks\.json, line 2/);
  });

  it('a container, WSL and an SSH host are told from a desktop', () => {
    const kind = (env: NodeJS.ProcessEnv, marker?: string) => remoteKind(env, (file) => file === marker);
    assert.equal(kind({}), undefined);
    assert.equal(kind({ WSL_DISTRO_NAME: 'Ubuntu' }, '/.dockerenv'), 'container');
    assert.equal(kind({ CODESPACES: 'true' }), 'container');
    assert.equal(kind({ WSL_DISTRO_NAME: 'Ubuntu' }), 'WSL');
    assert.equal(kind({ SSH_CONNECTION: '1' }), 'SSH');
  });
});
