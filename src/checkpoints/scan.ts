// Brings the knowledge of some paths up to date, and decides what there is room to keep.
import { basename, dirname, join, sep } from 'node:path';
import { largestHashed } from '../core/content-id';
import { codeOf, messageOf } from '../core/errors';
import type { Witness } from '../core/observation';
import { copyFile } from './copying';
import { Pace } from './disk';
import { fileIn, gitFolderOf, isGitObject, isGitsOwn, type FileEntry } from './entries';
import { StoreIsFull, type Objects } from './objects';
import { committedBlobs, tracksBeneath } from './repository';
import type { Placed, Tree } from './tree';
import { walk, type Walked } from './walk';
import type { Watcher } from './watcher';

export interface Store {
  readonly objects: Objects;
  /** Lets older copies go. Those of destroyed work go only for `precious` content. */
  makeRoom(bytes: number, isPrecious: boolean): Promise<void>;
}

export interface Scanned {
  readonly placed: Placed[];
  /** Files and folders that are too large to keep, or cannot be read. */
  readonly uncovered: string[];
  /** The files that there should have been room for, and why there was none. */
  readonly failed: Map<string, string>;
}

export interface Site {
  readonly root: string;
  readonly tree: Tree;
  readonly witness: Witness;
  readonly watcher: Watcher;
  /** The share of the cap and of the entries that it may take. */
  readonly share: number;
}

const mostEntries = 250_000;
/** A repository's objects are copied only while it is small. */
const history = { bytes: 64 * 2 ** 20, files: 5000 };
const small = 256 * 1024;
const unneededInGit = /^(?:modules|worktrees|lfs|rr-cache|annex)$/;

/** Gives the entry, or nothing where there is none to record. */
export async function keep(
  path: string,
  seen: FileEntry,
  store: Store,
  pace: Pace,
  how: { stores: boolean; committed?: string; isPrecious?: boolean },
) {
  const { objects } = store;
  if (!how.stores && !how.committed && seen.size > largestHashed) return seen;
  const copy = () => copyFile(path, { objects, pace, ...how });
  try {
    return await copy();
  } catch (error) {
    if (!(error instanceof StoreIsFull)) throw error;
    await store.makeRoom(seen.size, how.isPrecious === true);
    return copy();
  }
}

/** Which files a worktree's share of the store has room for. */
class Room {
  private keptBytes: number;
  private readonly historyFits = new Map<string, boolean>();
  private readonly objectFiles: Walked['files'];

  constructor(
    private readonly site: Site,
    private readonly cap: number,
    files: Walked['files'],
    /** Half is left free when many files come at once, for the small edits that follow. */
    private readonly isBulk: boolean,
  ) {
    this.keptBytes = site.tree.keptBytes;
    this.objectFiles = files.filter(([path]) => isGitObject(path));
  }

  kindOf(path: string, { size }: FileEntry): ReturnType<Witness['fileKind']> {
    if (!isGitsOwn(path)) return this.site.witness.fileKind(path);
    const fits = isGitObject(path)
      ? this.hasRoomForHistory(join(gitFolderOf(path) ?? '', 'objects'))
      : size <= 2 ** 20;
    return fits ? 'output' : 'generated';
  }

  /** `known` is the version that it would take the place of. */
  take(kind: ReturnType<Witness['fileKind']>, { size }: FileEntry, known: FileEntry | undefined): boolean {
    const others = this.keptBytes - (known?.kept === 'store' ? known.size : 0);
    const share = { ordinary: this.isBulk || size > small ? 0.5 : 1, output: 0.25, generated: 0, private: 0 }[
      kind
    ];
    const fits = share > 0 && others + size <= this.cap * share;
    this.keptBytes = others + (fits ? size : 0);
    return fits;
  }

  giveBack({ size }: FileEntry): void {
    this.keptBytes -= size;
  }

  private hasRoomForHistory(folder: string): boolean {
    if (!this.historyFits.has(folder)) {
      const all = [
        ...this.site.tree.beneath(folder),
        ...this.objectFiles.filter(([path]) => path.startsWith(folder)),
      ];
      const bytes = all.reduce((sum, [, entry]) => sum + (fileIn(entry)?.size ?? 0), 0);
      this.historyFits.set(folder, all.length <= history.files && bytes <= history.bytes);
    }
    return this.historyFits.get(folder) === true;
  }
}

const isUnreadable = (error: unknown) => /^E(?:ACCES|PERM|BUSY|LOOP)$/.test(codeOf(error) ?? '');

async function skips(folder: string, { root, witness }: Site): Promise<boolean> {
  if (/^\/(?:proc|sys|dev|run)$/.test(folder)) return true;
  if (basename(dirname(folder)) === '.git') return unneededInGit.test(basename(folder));
  const kind = folder === root || gitFolderOf(folder) ? 'ordinary' : witness.folderKind(folder);
  return kind === 'private' || (kind === 'managed' && !(await tracksBeneath(root, folder)));
}

/** Changes nothing in the tree. */
export async function scan(site: Site, paths: Iterable<string>, store: Store): Promise<Scanned> {
  const { root, tree, watcher, share } = site;
  const bounds = {
    skips: (folder: string) => skips(folder, site),
    mostEntries: mostEntries * share,
    watcher,
  };
  const { placed, files, unentered } = await walk(tree, paths, bounds);
  const scanned: Scanned = {
    placed,
    uncovered: unentered.filter((path) => !gitFolderOf(path)),
    failed: new Map(),
  };
  if (files.length === 0) return scanned;

  const cap = store.objects.capBytes() * share;
  const isBulk = tree.size === 0 || files.length > 200 || files.some(([, { size }]) => size > largestHashed);
  const committed = isBulk ? await committedBlobs(root) : undefined;
  const prefix = join(root, sep).length;
  const room = new Room(site, cap, files, isBulk);
  const pace = new Pace();
  // Small files first: they are most of a person's work, and little of the room.
  const rank = ({ size }: FileEntry) => Math.max(size, small);
  const queue = files.sort((a, b) => rank(a[1]) - rank(b[1])).reverse();
  for (let next; (next = queue.pop());) {
    const [path, seen] = next;
    const known = fileIn(tree.get(path));
    const kind = room.kindOf(path, seen);
    const stores = room.take(kind, seen, known);
    const blob =
      committed?.(path.slice(prefix).replaceAll(sep, '/')) ??
      (known?.kept === 'git' ? known.content : undefined);
    let entry: FileEntry | undefined = seen;
    try {
      if (kind === 'ordinary' || stores || blob)
        entry = await keep(path, seen, store, pace, { stores, committed: blob });
    } catch (error) {
      if (codeOf(error) === 'ENOENT') entry = undefined;
      else if (kind === 'ordinary' && seen.size <= small && !isUnreadable(error)) {
        scanned.failed.set(path, messageOf(error));
        entry = { ...seen, racy: true };
      }
    }
    if (stores && entry?.kept !== 'store') room.giveBack(seen);
    if (entry && !entry.kept && kind === 'ordinary' && cap > 0 && !scanned.failed.has(path))
      scanned.uncovered.push(path);
    placed.push([path, entry]);
    if (pace.isDue) await pace.pause();
  }
  return scanned;
}
