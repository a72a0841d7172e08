// What an undo will do, worked out before anything is touched.
import type { Witness } from '../../core/observation';
import type { Entry, FileChange } from '../entries';
import type { Objects } from '../objects';
import type { Pack } from '../repository';

export interface FileStep {
  readonly path: string;
  readonly from?: Entry;
  readonly to?: Entry;
  /** `beside`: it puts an old version next to `original`, which the developer has changed since. */
  readonly how: 'restore' | 'merge' | 'beside';
  readonly original?: string;
}

export interface GitStep {
  readonly repository: string;
  readonly part: string;
  readonly from?: string;
  readonly to?: string;
}

export interface Plan {
  files: FileStep[];
  git: GitStep[];
  readonly packs: Pack[];
  /** What stays as it is, and why. */
  readonly notes: string[];
  /** What could be taken back at another try. */
  readonly left: string[];
}

/** A change of a record in format 1 does not say what the call made of the path. */
export type Undone = FileChange & { readonly isOpenEnded?: boolean };

export interface Present {
  readonly root: string;
  readonly objects: Objects;
  readonly witness: Witness;
  /** What is at a path now, with a copy of it kept where there is room. */
  at(path: string): Promise<Entry | undefined>;
  /** A path as the developer would write it. */
  nameOf(path: string): string;
}

export function groupedBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
