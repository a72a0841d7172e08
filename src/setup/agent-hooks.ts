import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { adapters, kindOfEvent } from '../agents';
import type { AgentName } from '../core/call';
import type { WantedHooks } from './hook-entries';
import { hookCommand } from './launcher';

/** Whose agents: the variables that locate their settings, and the Leeway home that their hooks call. */
export interface Where {
  readonly leewayHome: string;
  readonly env: NodeJS.ProcessEnv;
}

export function settingsFileOf(agent: AgentName, env: NodeJS.ProcessEnv): string {
  const { settings } = adapters[agent];
  return join(settings.folder(env), settings.file);
}

export function wantedHooks(agent: AgentName, leewayHome: string): WantedHooks {
  const { settings } = adapters[agent];
  const entries = settings.events.map((event): [string, unknown] => [
    event,
    settings.entry(hookCommand(leewayHome, agent, event), kindOfEvent(event)),
  ]);
  return { required: settings.required ?? {}, entries: Object.fromEntries(entries) };
}

/** It has a settings folder, or a program on the `PATH`. */
export function isInstalled(agent: AgentName, env: NodeJS.ProcessEnv): boolean {
  const { settings } = adapters[agent];
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const names = settings.programs.flatMap((program) => endings.map((ending) => program + ending));
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter(Boolean);
  return (
    existsSync(settings.folder(env)) ||
    folders.some((folder) => names.some((name) => existsSync(join(folder, name))))
  );
}
