import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Action } from '../../src/core/call';
import type { Rule } from '../../src/core/settings';
import { effectsOf } from '../../src/effects';
import { floorVerdict } from '../../src/guard/floor';
import { machineOf, Workspaces, type SessionWorkspace } from '../../src/workspace';

export type Step = string | Action;

interface User {
  readonly home: string;
  readonly project: string;
}

/** One agent session, whose calls are judged and never run. */
export class Agent {
  private constructor(
    readonly workspace: SessionWorkspace,
    readonly workspaces: Workspaces,
    private readonly cwd: string,
  ) {}

  static async start({ home, project }: User, options: { recording?: boolean; saved?: unknown } = {}) {
    const leewayHome = join(home, '.leeway');
    mkdirSync(leewayHome, { recursive: true });
    const { recording = false, saved } = options;
    const authorshipFolder = recording ? undefined : join(leewayHome, 'authorship');
    const workspaces = new Workspaces({
      machine: machineOf({ home, leewayHome }),
      recording,
      authorshipFolder,
    });
    return new Agent(await workspaces.open(project, { saved }), workspaces, project);
  }

  async assess(step: Step, rules: readonly Rule[] = []) {
    const action: Action = typeof step === 'string' ? { tool: 'shell', command: step } : step;
    const call = { agent: 'check', session: 'test', cwd: this.cwd, actions: [action] };
    return this.workspace.assess(await effectsOf(call, this.workspace.surroundings), rules);
  }

  async verdict(step: Step) {
    return floorVerdict(await this.assess(step), new Set());
  }

  /** The names of what the call would lose. */
  async lost(step: Step) {
    return (await this.assess(step)).flatMap(({ facts }) => facts.losses ?? []).map(({ name }) => name);
  }

  async exposed(step: Step) {
    return (await this.assess(step)).find(({ facts }) => facts.exposes)?.facts.exposes;
  }

  /** Lets a call through. `standIn` makes the changes that running it would have made. */
  async does(step: Step, standIn: () => unknown = () => undefined) {
    const effects = await this.assess(step);
    this.workspace.release(effects);
    standIn();
    await this.workspace.finish(effects, false);
  }
}

/** Lets the clock that stamps files move on. */
export const aMomentLater = () => setTimeout(25);
