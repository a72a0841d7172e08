// Reads the copies that 0.1.0 kept, in format 1.
import type { WorkspaceRef } from '../core/facts';
import { droppedRef, type Entry } from './entries';
import type { CallRecord } from './records';

type ReleasedEntry = { readonly path: string } & (
  | { readonly kind: 'file'; readonly mode: number; readonly size: number; readonly hash: string }
  | { readonly kind: 'link'; readonly to: string }
  | { readonly kind: 'folder'; readonly mode: number }
  | { readonly kind: 'absent' }
);

export interface ReleasedRecord {
  readonly format: 1;
  readonly id: string;
  readonly session: string;
  readonly summary: string;
  readonly workspace: WorkspaceRef;
  readonly at: string;
  readonly sequence: number;
  readonly precious: boolean;
  readonly items: readonly string[];
  readonly entries: readonly ReleasedEntry[];
  readonly refs: readonly { folder: string; ref: string; commit: string; hash: string }[];
}

function entryOf(entry: ReleasedEntry): Entry | undefined {
  if (entry.kind === 'absent') return undefined;
  if (entry.kind !== 'file') return entry;
  const { mode, size, hash } = entry;
  return { kind: 'file', mode, size, content: hash, kept: 'store', mtimeMs: 0, ctimeMs: 0, ino: 0 };
}

export function fromReleased({ entries, refs, precious, sequence, ...about }: ReleasedRecord): CallRecord {
  // Before every later record, and among themselves by time.
  const step = Date.parse(about.at) + Math.min(sequence, 999) / 1000 - 1e13;
  return {
    ...about,
    sequence: step,
    worth: precious ? 'destroyed' : 'routine',
    count: about.items.length,
    files: entries.map((entry) => ({ path: entry.path, before: entryOf(entry), step })),
    git: refs.toReversed().map(({ folder, ref, commit }) => droppedRef(folder, ref, commit, step)),
    packs: refs.map(({ folder, hash }) => ({ repository: folder, content: hash })),
  };
}
