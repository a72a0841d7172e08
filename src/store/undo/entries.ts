import { lstat, readdir, readlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf } from '../../core/errors';
import { isWithin } from '../../core/paths';

/** What was at a path. A file's `hash` is empty until its content is stored. */
export type Entry = { readonly path: string } & (
  | { readonly kind: 'file'; readonly mode: number; readonly size: number; readonly hash: string }
  | { readonly kind: 'link'; readonly to: string }
  /** `whole`: every entry beneath it is listed too. */
  | { readonly kind: 'folder'; readonly mode: number; readonly whole: boolean }
  | { readonly kind: 'absent' }
);

export interface Allowance {
  readonly bytes: number;
  readonly files: number;
}

/** Its message finishes the sentence "It cannot be undone: …". */
export class CannotKeep extends Error {}

const batchSize = 64;

/** Describes a path itself. A device, socket or pipe has no content to keep, and gives `undefined`. */
export async function entryAt(path: string): Promise<Entry | undefined> {
  try {
    const info = await lstat(path);
    const mode = info.mode & 0o7777;
    if (info.isFile()) return { path, kind: 'file', mode, size: info.size, hash: '' };
    if (info.isSymbolicLink()) return { path, kind: 'link', to: await readlink(path) };
    return info.isDirectory() ? { path, kind: 'folder', mode, whole: false } : undefined;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return { path, kind: 'absent' };
    throw error;
  }
}

/** The entries at and beneath the paths. Stops as soon as they are over the allowance. */
export async function survey(paths: Iterable<string>, allowance: Allowance): Promise<Entry[]> {
  const roots = new Set(paths);
  const queue = new Set(roots);
  const pending = queue.values();
  const entries: Entry[] = [];
  let bytes = 0;

  async function visit(path: string) {
    const entry = await entryAt(path);
    // Node mangles a name that is not UTF-8, and then cannot find it.
    if (entry?.kind === 'absent' && !roots.has(path)) throw new CannotKeep(`${path} cannot be read`);
    if (entry?.kind === 'folder') for (const name of await readdir(path)) queue.add(join(path, name));
    if (entry?.kind === 'file') bytes += entry.size;
    if (entry) entries.push(entry.kind === 'folder' ? { ...entry, whole: true } : entry);
  }

  for (let done = 0; done < queue.size;) {
    const batch = Array.from({ length: Math.min(batchSize, queue.size - done) }, () => pending.next().value!);
    done += batch.length;
    await Promise.all(batch.map(visit));
    if (queue.size > allowance.files) throw new CannotKeep(`it has over ${allowance.files} files`);
    if (bytes > allowance.bytes) throw new CannotKeep(`it is larger than ${allowance.bytes / 2 ** 20} MB`);
  }
  return entries;
}

/** The folders between the paths and `root`, which go too when a call empties them. */
export async function foldersAbove(paths: readonly string[], root: string): Promise<Entry[]> {
  const folders = new Set(paths.map((path) => dirname(path)));
  for (const folder of folders) if (isWithin(folder, root)) folders.add(dirname(folder));
  const inside = [...folders].filter((folder) => folder !== root && isWithin(folder, root));
  return (await Promise.all(inside.map(entryAt))).flatMap((entry) => (entry?.kind === 'folder' ? entry : []));
}

export function sizeOf(entries: readonly Entry[]): number {
  return entries.reduce((bytes, entry) => bytes + (entry.kind === 'file' ? entry.size : 0), 0);
}
