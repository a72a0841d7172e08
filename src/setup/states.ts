import { existsSync } from 'node:fs';
import { adapters, kindOfEvent, type Obstacle } from '../agents';
import { agentLabels, agentNames, type AgentName } from '../core/call';
import { InputError } from '../core/errors';
import { isInstalled, settingsFileOf, wantedHooks, type Where } from './agent-hooks';
import { addHooks, checkShape, ownHooks } from './hook-entries';
import { hookCommand, launcherPath } from './launcher';
import { readRegistrations } from './registrations';
import { peekSettings, readSettings } from './settings-file';
import { unreadableSyntax } from './syntax';

export interface AgentState {
  readonly agent: AgentName;
  readonly installed: boolean;
  readonly hooks: 'registered' | 'outdated' | 'missing' | 'unreadable';
  readonly file: string;
  /** Why the agent would not run the hooks. It is guarded when they are registered and there is none. */
  readonly obstacles: readonly Obstacle[];
}

/** An editor often lacks the variable with which a shell moved the agent's folder. */
function fileInUse(agent: AgentName, { leewayHome, env }: Where): string {
  const { settings } = adapters[agent];
  const folder = settings.folder(env);
  const unmoved = folder === settings.folder({ HOME: env.HOME, USERPROFILE: env.USERPROFILE });
  const recorded = readRegistrations(leewayHome).findLast((known) => known.agent === agent);
  return recorded && unmoved && !existsSync(folder) ? recorded.file : settingsFileOf(agent, env);
}

function inspect(
  agent: AgentName,
  file: string,
  { leewayHome, env }: Where,
  projects: readonly string[],
): Pick<AgentState, 'hooks' | 'obstacles'> {
  const { settings } = adapters[agent];
  const text = readSettings(file) ?? '';
  checkShape(text, file, settings.events);
  const gate = ownHooks(text).find(({ event }) => kindOfEvent(event) === 'call');
  if (!gate) return { hooks: 'missing', obstacles: [] };

  const current =
    addHooks(text, wantedHooks(agent, leewayHome)).text === text && existsSync(launcherPath(leewayHome));
  const hook = {
    file,
    group: gate.group,
    index: gate.index,
    command: hookCommand(leewayHome, agent, gate.event),
  };
  const syntax = unreadableSyntax(text, settings.tolerates).map((found) => ({
    message: `${agentLabels[agent]} cannot read ${file}, because it has ${found}.`,
    fix: 'Save it as plain JSON.',
  }));
  return {
    hooks: current ? 'registered' : 'outdated',
    obstacles: [...syntax, ...settings.obstacles({ env, projects, hook, read: peekSettings })],
  };
}

/** Where each agent stands, from its settings and those of the given projects. Starts no process. */
export function agentStates(where: Where, projects: readonly string[] = []): AgentState[] {
  return agentNames.map((agent) => {
    const file = fileInUse(agent, where);
    const state = { agent, file, installed: existsSync(file) || isInstalled(agent, where.env) };
    try {
      return { ...state, ...inspect(agent, file, where, projects) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const fix = `Mend the file, then run "leeway setup ${agent}".`;
      return { ...state, hooks: 'unreadable', obstacles: [{ message: error.message, fix }] };
    }
  });
}

export function isGuarded({ hooks, obstacles }: AgentState): boolean {
  return hooks === 'registered' && obstacles.length === 0;
}
