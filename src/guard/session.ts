import type { AssessedEffect } from '../core/facts';
import { storableText, summaryOf } from '../core/storable';
import { Turns } from '../core/turns';
import type { TrajectorySession } from '../trajectory';
import type { SessionWorkspace } from '../workspace';
import type { Judgement } from './judgement';

export interface SavedSession {
  readonly cwd: string;
  readonly task?: string;
  readonly workspace: unknown;
  readonly trajectory: unknown;
}

const longestTask = 600;
/** "Yes" and "go on" continue a task, and do not name one. */
const shortestTask = 16;

/** What Leeway remembers of one agent session. */
export class Session {
  private readonly turns = new Turns();

  constructor(
    readonly cwd: string,
    readonly workspace: SessionWorkspace,
    readonly trajectory: TrajectorySession,
    public task?: string,
  ) {}

  /** Runs steps that read or move the trajectory's state one at a time, as agents call in parallel. */
  inTurn<T>(step: () => T | Promise<T>): Promise<T> {
    return this.turns.take(step);
  }

  prompt(text: string): Promise<void> {
    if (this.task === undefined || text.length >= shortestTask) this.task = storableText(text, longestTask);
    return this.inTurn(() => this.trajectory.prompt(text));
  }

  advance(judgement: Judgement, outcome: 'allowed' | 'approved' | 'denied'): Promise<void> {
    if (outcome !== 'denied') this.workspace.release(judgement.effects);
    return this.inTurn(() =>
      this.trajectory.advance(judgement.trajectory, outcome, summaryOf(judgement.call)),
    );
  }

  /** Takes in a call's result. `effects` are those of a call that really ran on this disk. */
  async observe(output: string, failed: boolean, effects?: readonly AssessedEffect[]): Promise<void> {
    await this.inTurn(() => this.trajectory.observe(output, failed));
    if (effects) await this.workspace.finish(effects, failed);
  }

  toJSON(): SavedSession {
    const { cwd, task } = this;
    return { cwd, task, workspace: this.workspace.toJSON(), trajectory: this.trajectory.toJSON() };
  }
}
