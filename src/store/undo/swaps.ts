import { randomBytes } from 'node:crypto';
import { chmod, mkdir, rename, rm, symlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { codeOf, InputError } from '../../core/errors';
import { entryAt, type Entry } from './entries';
import type { Objects } from './objects';

/** One rename of a restore: what was built at `staged` takes the place of `path`. */
export interface Swap {
  readonly path: string;
  /** Absent where the path is only to be removed. */
  staged?: string;
}

export interface RestorePlan {
  readonly swaps: readonly Swap[];
  /** Each entry, at the place where it is built. */
  readonly staged: readonly Entry[];
  /** Folders that are still there, and only get their mode back. */
  readonly modes: readonly { path: string; mode: number }[];
}

/** Works out the fewest renames. A missing folder is built whole beside its place, so nothing else takes space. */
export async function planRestore(entries: readonly Entry[]): Promise<RestorePlan> {
  const restored = new Set(entries.map(({ path }) => path));
  const swaps = new Map<string, Swap>();
  const staged: Entry[] = [];
  const modes: { path: string; mode: number }[] = [];
  const standing = new Map<string, Promise<string | undefined>>();

  /** The topmost path, from this one up, that is not a folder now. */
  function firstNonFolder(path: string): Promise<string | undefined> {
    if (path === dirname(path)) return Promise.resolve(undefined);
    const found =
      standing.get(path) ??
      firstNonFolder(dirname(path)).then(
        async (above) => above ?? ((await entryAt(path))?.kind === 'folder' ? undefined : path),
      );
    standing.set(path, found);
    return found;
  }

  for (const entry of entries) {
    const top = await firstNonFolder(entry.path);
    if (top === undefined && entry.kind === 'folder') {
      modes.push({ path: entry.path, mode: entry.mode });
      continue;
    }
    const path = top ?? entry.path;
    if (entry.kind === 'absent' && path !== entry.path) continue;
    if (!restored.has(path) && (await entryAt(path))?.kind === 'link') {
      throw new InputError(
        `${path} is now a link, so ${entry.path} cannot be put back. Move the link away first.`,
      );
    }
    const swap = swaps.get(path) ?? { path };
    swaps.set(path, swap);
    if (entry.kind === 'absent') continue;
    swap.staged ??= join(dirname(path), `.leeway-${randomBytes(6).toString('hex')}`);
    staged.push({ ...entry, path: join(swap.staged, relative(path, entry.path)) });
  }
  return { swaps: [...swaps.values()], staged, modes };
}

export async function stage({ staged }: RestorePlan, objects: Objects): Promise<void> {
  for (const entry of staged) {
    await mkdir(entry.kind === 'folder' ? entry.path : dirname(entry.path), { recursive: true });
    if (entry.kind === 'link') await symlink(entry.to, entry.path);
    if (entry.kind === 'file') await objects.copyOut(entry.hash, entry.path);
  }
  // Children first, as a folder's mode may forbid entering it.
  for (const entry of staged.toReversed()) if ('mode' in entry) await chmod(entry.path, entry.mode);
}

export async function unstage(swaps: readonly Swap[]): Promise<void> {
  for (const { staged } of swaps) if (staged) await rm(staged, { recursive: true, force: true });
}

/** Gives why some paths could not be swapped. Can be run again after a crash, and then does what is left. */
export async function commit({ swaps, modes }: Omit<RestorePlan, 'staged'>): Promise<string[]> {
  const stuck: string[] = [];
  for (const swap of swaps) {
    await swapIn(swap).catch((error: unknown) => {
      stuck.push(`${swap.path} (${codeOf(error)})`);
      return unstage([swap]);
    });
  }
  for (const { path, mode } of modes) await chmod(path, mode).catch(console.error);
  return stuck;
}

async function swapIn({ path, staged }: Swap): Promise<void> {
  const built = staged === undefined ? undefined : await entryAt(staged);
  if (built?.kind === 'absent') return;
  if (!built || built.kind === 'folder' || (await entryAt(path))?.kind === 'folder') {
    await rm(path, { recursive: true, force: true });
  }
  if (built) await rename(built.path, path);
}
