import { basename, dirname, sep } from 'node:path';
import { isDatabaseFile } from '../core/database-files';
import { fileIn, isGitObject, type Entry } from './entries';

export type Placed = readonly [path: string, entry: Entry | undefined];

export const childOf = (folder: string, name: string) =>
  folder.endsWith(sep) ? folder + name : folder + sep + name;

const mostUnwatchable = 100;
const keptBytesOf = (entry: Entry | undefined) =>
  entry?.kind === 'file' && entry.kept === 'store' ? entry.size : 0;

/** What was at each path when it was last looked at. */
export class Tree {
  size = 0;
  /** Of the files that the store has a copy of. */
  keptBytes = 0;
  /** A write through a memory map, or through a hard link elsewhere, raises no event. */
  readonly unwatchable = new Set<string>();
  readonly repositories = new Set<string>();
  private readonly folders = new Map<string, Map<string, Entry>>();

  constructor(entries: Iterable<Placed> = []) {
    for (const [path, entry] of entries) this.set(path, entry);
  }

  get(path: string): Entry | undefined {
    return this.folders.get(dirname(path))?.get(basename(path));
  }

  childrenOf(folder: string): ReadonlyMap<string, Entry> | undefined {
    return this.folders.get(folder);
  }

  /** Gives what was there. */
  set(path: string, entry: Entry | undefined): Entry | undefined {
    const [folder, name] = [dirname(path), basename(path)];
    const children = this.folders.get(folder) ?? new Map<string, Entry>();
    const before = children.get(name);
    // A slice would keep its whole path in memory.
    if (entry) children.set(before ? name : structuredClone(name), entry);
    else children.delete(name);
    if (children.size === 0) this.folders.delete(folder);
    else if (children.size === 1) this.folders.set(folder, children);

    this.size += Number(entry !== undefined) - Number(before !== undefined);
    this.keptBytes += keptBytesOf(entry) - keptBytesOf(before);
    if (name === '.git') this.repositories[entry ? 'add' : 'delete'](folder);
    const file = fileIn(entry);
    const isUnwatchable =
      file &&
      file.kept !== 'git' &&
      !isGitObject(path) &&
      (file.hasLinks ?? (file.size > 2 ** 20 || isDatabaseFile(path)));
    if (!isUnwatchable) this.unwatchable.delete(path);
    else if (this.unwatchable.size < mostUnwatchable) this.unwatchable.add(path);
    return before;
  }

  /** Parents come before their children. */
  *beneath(folder: string): Generator<readonly [string, Entry]> {
    for (const [name, entry] of this.folders.get(folder) ?? []) {
      // The root of the file system is its own child, without a name.
      if (name === '') continue;
      yield [childOf(folder, name), entry];
      if (entry.kind === 'folder') yield* this.beneath(childOf(folder, name));
    }
  }

  *[Symbol.iterator](): Generator<readonly [string, Entry]> {
    for (const [folder, children] of this.folders)
      for (const [name, entry] of children) yield [childOf(folder, name), entry];
  }

  *storedContents(): Generator<string> {
    for (const children of this.folders.values())
      for (const entry of children.values())
        if (entry.kind === 'file' && entry.kept === 'store' && entry.content) yield entry.content;
  }

  /** A few of the paths at which each of these contents is. */
  placesOf(contents: ReadonlySet<string>): Map<string, string[]> {
    const places = new Map<string, string[]>();
    for (const [folder, children] of contents.size > 0 ? this.folders : []) {
      for (const [name, entry] of children) {
        if (entry.kind !== 'file' || entry.content === undefined || !contents.has(entry.content)) continue;
        const known = places.get(entry.content) ?? [];
        if (known.length < 8) places.set(entry.content, [...known, childOf(folder, name)]);
      }
    }
    return places;
  }
}
