// What went while a call's background job was young. Later on, it is more likely the developer's own tidying.
import type { WorkspaceRef } from '../core/facts';
import type { Loss } from './conclusion';
import type { OpenCall } from './history';
import type { Worktree } from './worktree';

export interface Ended {
  readonly id: string;
  readonly summary: string;
  readonly losses: readonly Loss[];
  readonly isKept: boolean;
}

export type OnBackgroundLoss = (workspace: WorkspaceRef, ended: Ended) => void;

const youngMs = 10 * 60_000;
/** How many of a call's changes have been looked at. */
const checked = new WeakMap<OpenCall, number>();

/** Tells of each job once. Call it in a turn. */
export async function tellOfBackground(worktree: Worktree, onLoss: OnBackgroundLoss): Promise<void> {
  for (const call of worktree.history.calls.values()) {
    if (!call.hasEnded || Date.now() - call.since > youngMs) continue;
    const news = call.files.slice(checked.get(call));
    if (news.length === 0) continue;
    checked.set(call, call.files.length);
    const losses = (await worktree.conclusionOf(call, false)).losses.filter(
      ({ harm }) => harm !== 'replaced',
    );
    if (losses.length === 0) continue;
    checked.set(call, Infinity);
    onLoss(worktree.workspace, { id: call.id, summary: call.summary, losses, isKept: true });
  }
}
