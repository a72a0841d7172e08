// What is known of one worktree, and which of its changes fall to each call that is under way.
import { basename, dirname, join } from 'node:path';
import { withJournals, withoutJournalSuffix, isDatabaseFile } from '../core/database-files';
import { isWithin } from '../core/paths';
import {
  fileIn,
  gitFolderOf,
  isGitObject,
  isGitsOwn,
  isSame,
  linkedFolderOf,
  type FileChange,
  type GitChange,
} from './entries';
import type { About } from './records';
import type { GitState, Pack } from './repository';
import { Tree, type Placed } from './tree';

/** What a call is about to do, as far as it could be read. */
export interface Intent extends About {
  /** By which its result is known: the agent's id for it, and a hash of the call. */
  readonly callId?: string;
  readonly key?: string;
  /** The files and folders that it changes by name. */
  readonly named: readonly string[];
  /** It may change what it does not name. */
  readonly isOpaque: boolean;
  /** It is a git command, whose changes to branches and stashes were judged. */
  readonly isGit?: boolean;
  /** It leaves something running. */
  readonly lingers?: boolean;
  /** The developer's work that the verdict knew it would destroy or change. */
  readonly foreseen: readonly string[];
  readonly destroys?: boolean;
  readonly runs?: readonly string[];
  /** The content ids of the files whose new text is known. */
  readonly expected?: readonly string[];
}

export interface OpenCall extends Intent {
  readonly since: number;
  /** Its result has come, and what it left running may still be at work. */
  readonly hasEnded?: boolean;
  /** The named paths that the worktree's checkpoint does not cover, and what was there. */
  readonly apart?: { readonly paths: readonly string[]; readonly placed: readonly Placed[] };
  readonly files: FileChange[];
  readonly git: GitChange[];
  readonly packs: readonly Pack[];
}

export type Event =
  /** `step` is absent for what is only learned, and has not changed. */
  | { readonly seen: readonly Placed[]; readonly step?: number; readonly saved?: readonly string[] }
  | { readonly repository: string; readonly state?: GitState; readonly changes?: readonly GitChange[] }
  | { readonly opened: OpenCall }
  | { readonly closed: string; readonly isSure?: boolean }
  /** The first checkpoint is whole, and the developer has been told of these gaps in it. */
  | { readonly told: readonly string[] }
  /** What no call did has been dealt with, up to this step. */
  | { readonly settled: number };

export class History {
  readonly tree = new Tree();
  readonly repositories = new Map<string, GitState>();
  readonly calls = new Map<string, OpenCall>();
  /** What has changed with no call to account for it. */
  between: { files: FileChange[]; git: GitChange[] } = { files: [], git: [] };
  told?: Set<string>;
  step = 0;

  /** Gives the changes that no running call can have made. */
  apply(event: Event): FileChange[] {
    if ('seen' in event) return this.see(event);
    if ('opened' in event) this.calls.set(event.opened.id, event.opened);
    else if ('closed' in event) this.close(event.closed, event.isSure);
    else if ('told' in event) this.told = new Set([...(this.told ?? []), ...event.told]);
    else if ('settled' in event) {
      const isLater = ({ step }: { step: number }) => step > event.settled;
      this.between = { files: this.between.files.filter(isLater), git: this.between.git.filter(isLater) };
      this.step = Math.max(this.step, event.settled);
    } else {
      if (event.state) this.repositories.set(event.repository, event.state);
      else this.repositories.delete(event.repository);
      const takers = this.takersOf(join(event.repository, '.git'));
      for (const { git } of takers.length > 0 ? takers : [this.between])
        for (const change of event.changes ?? []) git.push(change);
      this.step = Math.max(this.step, event.changes?.[0]?.step ?? 0);
    }
    return [];
  }

  /** The events that lead to the same state, once `between` is empty. */
  *events(): Generator<Event> {
    let seen: Placed[] = [];
    for (const placed of this.tree) {
      if (seen.push(placed) < 2000) continue;
      yield { seen };
      seen = [];
    }
    yield { seen };
    for (const [repository, state] of this.repositories) yield { repository, state };
    for (const opened of this.calls.values()) yield { opened };
    yield { settled: this.step };
    if (this.told) yield { told: [...this.told] };
  }

  private see({ seen, step, saved }: Extract<Event, { seen: unknown }>): FileChange[] {
    const all: FileChange[] = [];
    for (const [path, after] of seen) {
      const before = this.tree.set(path, after);
      if (step !== undefined && !isSame(before, after)) all.push({ path, before, after, step });
    }
    this.step = Math.max(this.step, step ?? 0);
    const unclaimed: FileChange[] = [];
    for (const change of withWholeDatabases(withoutBookkeeping(all), this.tree)) {
      const takers = this.takersOf(change.path, fileIn(change.after)?.content, saved);
      for (const { files } of takers) files.push(change);
      if (takers.every(({ hasEnded }) => hasEnded)) unclaimed.push(change);
      if (takers.length === 0 && change.before) this.between.files.push(change);
    }
    return unclaimed;
  }

  private takersOf(path: string, content = '', saved: readonly string[] = []): OpenCall[] {
    const calls = [...this.calls.values()];
    const running = calls.filter(({ hasEnded }) => !hasEnded);
    const names = (call: OpenCall) => call.named.some((each) => isWithin(path, each) || isWithin(each, path));
    // This comes first, as VS Code's own agent saves its edits through the editor too.
    const author = running.findLast((call) => call.expected?.includes(content) && names(call));
    if (author) return [author];
    if (saved.some((each) => isWithin(path, each))) return [];
    const takers = running.filter((call) => call.isOpaque || names(call));
    return takers.length > 0 ? takers : calls.filter(({ hasEnded }) => hasEnded).slice(-1);
  }

  /** What a call with a result has taken is no longer that of the others, which may never get theirs. */
  private close(id: string, isSure = false): void {
    const call = this.calls.get(id);
    this.calls.delete(id);
    if (!call || !isSure || this.calls.size === 0) return;
    const keyOf = (change: FileChange | GitChange) =>
      `${change.step} ${'path' in change ? change.path : change.part}`;
    const isNamed = (path: string) => call.named.some((each) => isWithin(path, each));
    const taken = new Set([...call.files, ...call.git].map(keyOf));
    for (const other of this.calls.values()) {
      // An earlier call that is still running may be the one that did it, so it keeps what was not named.
      const files = other.files.flatMap((change) =>
        !taken.has(keyOf(change)) ? [change] : isNamed(change.path) ? [] : [{ ...change, shared: true }],
      );
      const git = other.git.map((change) =>
        taken.has(keyOf(change)) ? { ...change, shared: true } : change,
      );
      this.calls.set(other.id, { ...other, files, git });
    }
  }
}

/** Git's own files count only where the whole of `.git` came or went, and where objects or a linked worktree went. */
export function withoutBookkeeping(changes: readonly FileChange[]): FileChange[] {
  const whole = new Set(changes.filter(({ path }) => basename(path) === '.git').map(({ path }) => path));
  const unlinked = new Set(
    changes.flatMap(({ path, after }) => (!after && linkedFolderOf(path) === path ? path : [])),
  );
  const isNeeded = (path: string) => isGitObject(path) || unlinked.has(linkedFolderOf(path) ?? '');
  return changes.filter(
    ({ path, after }) =>
      !isGitsOwn(path) || whole.has(gitFolderOf(path) ?? dirname(path)) || (!after && isNeeded(path)),
  );
}

/** A database and its journals are one thing, so those that did not change are named too. */
export function withWholeDatabases(changes: readonly FileChange[], tree: Tree): FileChange[] {
  const paths = new Set(changes.map(({ path }) => path));
  const unchanged = changes.flatMap(({ path, step }) => {
    const database = withoutJournalSuffix(path);
    if (database === path && !isDatabaseFile(path)) return [];
    return withJournals(database).flatMap((other) => {
      const entry = paths.has(other) ? undefined : tree.get(other);
      paths.add(other);
      return entry ? [{ path: other, before: entry, after: entry, step }] : [];
    });
  });
  return [...changes, ...unchanged];
}
