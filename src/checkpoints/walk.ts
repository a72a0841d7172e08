// Finds where the disk differs from a tree, by names and times alone.
import type { Stats } from 'node:fs';
import { dirname } from 'node:path';
import { linkAt, namesIn, Pace, statAt } from './disk';
import { fileIn, isSame, type Entry, type FileEntry } from './entries';
import { childOf, type Placed, type Tree } from './tree';
import type { Watcher } from './watcher';

export interface Bounds {
  /** Whether a folder that is met for the first time is left closed. */
  skips(folder: string): boolean | Promise<boolean>;
  /** Whether there is now room for a file that has no copy. */
  isOverdue?(path: string, entry: FileEntry): boolean;
  readonly mostEntries: number;
  readonly watcher?: Watcher;
}

export interface Walked {
  /** Folders, links and what has gone. */
  readonly placed: Placed[];
  /** The files that are new or may have changed, still unread. */
  readonly files: (readonly [path: string, entry: FileEntry])[];
  /** The folders that were left closed for their size, or that cannot be read. */
  readonly unentered: string[];
}

export function fileEntryOf({ mode, size, mtimeMs, ctimeMs, ino, nlink }: Stats): FileEntry {
  const entry = { kind: 'file', mode: mode & 0o7777, size, mtimeMs, ctimeMs, ino } as const;
  return nlink > 1 ? { ...entry, hasLinks: true } : entry;
}

export function isUntouched(
  known: Entry | undefined,
  { size, mtimeMs, ctimeMs, ino }: Stats | FileEntry,
): boolean {
  return (
    known?.kind === 'file' &&
    known.ctimeMs === ctimeMs &&
    known.mtimeMs === mtimeMs &&
    known.size === size &&
    known.ino === ino
  );
}

class Walk implements Walked {
  readonly placed: Placed[] = [];
  readonly files: Walked['files'] = [];
  readonly unentered: string[] = [];
  readonly folders: { path: string; stat: Stats; known: Entry | undefined }[] = [];
  private added = 0;

  constructor(
    private readonly tree: Tree,
    private readonly bounds: Bounds,
  ) {}

  visit(path: string, known: Entry | undefined): void {
    let stat: Stats | undefined;
    let link: string | undefined;
    try {
      stat = statAt(path);
      link = stat?.isSymbolicLink() ? linkAt(path) : undefined;
    } catch {
      // What cannot be looked at has not been seen to change.
      return;
    }
    if (stat?.isDirectory()) return void this.folders.push({ path, stat, known });
    if (known?.kind === 'folder') this.removeBeneath(path);
    if (stat?.isFile()) {
      const file = isUntouched(known, stat) ? fileIn(known) : undefined;
      if (!file || file.racy || (!file.kept && this.bounds.isOverdue?.(path, file)))
        this.files.push([path, fileEntryOf(stat)]);
      return;
    }
    // A device, a socket or a pipe has no content to keep.
    const entry = link === undefined ? undefined : ({ kind: 'link', to: link } as const);
    if (!isSame(known, entry)) this.placed.push([path, entry]);
  }

  /** A folder stays open or closed for as long as it is there, or its files would seem to come and go. */
  async enter({ path, stat, known }: Walk['folders'][number], pace: Pace): Promise<void> {
    const { tree, bounds } = this;
    const isNew = known?.kind !== 'folder';
    let names: string[] | undefined;
    if (isNew ? !(await bounds.skips(path)) : !known.closed) {
      bounds.watcher?.watch(path, stat);
      names = this.namesOrNothing(path, isNew);
    }
    const entry = {
      kind: 'folder',
      mode: stat.mode & 0o7777,
      ...((isNew ? !names : known.closed) && { closed: true }),
    } as const;
    if (!isSame(known, entry)) this.placed.push([path, entry]);
    if (!names) return;
    const children = tree.childrenOf(path);
    for (const name of children ? new Set([...names, ...children.keys()]) : names) {
      if (name !== '') this.visit(childOf(path, name), children?.get(name));
      if (pace.isDue) await pace.pause();
    }
  }

  private namesOrNothing(path: string, isNew: boolean): string[] | undefined {
    try {
      const names = namesIn(path);
      if (!isNew || this.tree.size + this.added + names.length <= this.bounds.mostEntries) {
        if (isNew) this.added += names.length;
        return names;
      }
    } catch {
      // Named below, like one that is too large.
    }
    if (!isNew) return undefined;
    this.unentered.push(path);
    this.bounds.watcher?.unwatch(path);
    return undefined;
  }

  private removeBeneath(folder: string): void {
    this.bounds.watcher?.unwatch(folder);
    for (const [path, { kind }] of this.tree.beneath(folder)) {
      if (kind === 'folder') this.bounds.watcher?.unwatch(path);
      this.placed.push([path, undefined]);
    }
  }
}

/** The paths, less those that lie beneath another of them. */
export function outermost(paths: Iterable<string>): string[] {
  const all = new Set(paths);
  const hasOneAbove = (path: string): boolean =>
    path !== dirname(path) && (all.has(dirname(path)) || hasOneAbove(dirname(path)));
  return [...all].filter((path) => !hasOneAbove(path));
}

/** Looks at the paths and at all beneath them, the shallowest first. Changes nothing in the tree. */
export async function walk(tree: Tree, paths: Iterable<string>, bounds: Bounds): Promise<Walked> {
  const pace = new Pace();
  const found = new Walk(tree, bounds);
  for (const path of outermost(paths)) {
    found.visit(path, tree.get(path));
    if (pace.isDue) await pace.pause();
  }
  for (const folder of found.folders) await found.enter(folder, pace);
  return found;
}
