import { basename, dirname } from 'node:path';
import { rebased, upwardsFrom } from '../paths';
import { disk } from './disk';
import type { Item, View } from './view';

/** `above`: a folder that only leads to a change, and shows whatever lies under it. */
type Entry = Item | 'gone' | 'above';

const newFolder: Item = { kind: 'folder', size: 0 };
const mostEntries = 5000;
const mostCharacters = 8_000_000;

const isCarrier = (path: string, entry: Entry) =>
  typeof entry === 'object' &&
  ((entry.origin ?? path) !== path || entry.secret !== undefined || entry.suspect === true);
const weightOf = (entry: Entry | undefined) => (typeof entry === 'object' ? (entry.text?.length ?? 0) : 0);

/** Changes that lie over a view: those of one call, or of a whole recording. */
export class Overlay implements View {
  private readonly entries = new Map<string, Entry>();
  private readonly children = new Map<string, Set<string>>();
  private readonly carrying = new Set<string>();
  private characters = 0;

  constructor(private readonly lower: View) {}

  item(path: string): Item | undefined {
    const found = this.decidingEntry(path);
    if (!found) return this.lower.item(path) ?? (this.entries.has(path) ? newFolder : undefined);
    const [at, entry] = found;
    if (entry === 'gone') return undefined;
    if (at === path) return entry;
    const inherited = entry.origin === undefined ? undefined : disk.item(rebased(path, at, entry.origin));
    if (!inherited) return this.entries.has(path) ? newFolder : undefined;
    return { ...inherited, copy: entry.copy, doubtful: entry.doubtful, secret: entry.secret };
  }

  names(folder: string): readonly string[] {
    const origin = this.item(folder)?.origin;
    const covered = this.decidingEntry(folder) !== undefined;
    const under = !covered ? this.lower.names(folder) : origin === undefined ? [] : disk.names(origin);
    const changed = this.children.get(folder);
    if (!changed) return under;
    const names = new Set(under);
    for (const path of changed) {
      if (this.entries.get(path) === 'gone') names.delete(basename(path));
      else names.add(basename(path));
    }
    return [...names];
  }

  text(path: string): string | undefined {
    const item = this.item(path);
    if (item?.kind !== 'file') return undefined;
    return item.written || item.origin === undefined ? item.text : disk.text(item.origin);
  }

  decides(path: string): boolean {
    return this.decidingEntry(path) !== undefined || this.lower.decides(path);
  }

  changedWithin(path: string): string[] {
    const own = this.ownWithin(path).filter((each) => this.entries.get(each) !== 'above');
    return [...new Set([...this.lower.changedWithin(path), ...own])];
  }

  carriers(): string[] {
    return [...this.lower.carriers(), ...this.carrying];
  }

  /** What this layer alone has put in place. */
  *items(): Generator<[path: string, item: Item]> {
    for (const [path, entry] of this.entries) if (typeof entry === 'object') yield [path, entry];
  }

  isNew(path: string): boolean {
    return this.lower.item(path) === undefined;
  }

  /** Replaces whatever is at the path, with all that lies beneath it. */
  put(path: string, item: Item | 'gone'): void {
    if (item === 'gone' && !this.item(dirname(path))) return;
    for (const each of this.ownWithin(path)) this.drop(each);
    this.store(path, item);
    for (const folder of upwardsFrom(dirname(path))) {
      const entry = this.entries.get(folder);
      if (entry === undefined || entry === 'gone') this.store(folder, entry ? newFolder : 'above');
      else break;
    }
  }

  /** Forgets the oldest changes, so that a session of any length takes the same memory. */
  trim(): void {
    if (this.entries.size <= mostEntries && this.characters <= mostCharacters) return;
    for (const [path, entry] of this.entries) {
      if (this.entries.size < mostEntries / 2 && this.characters < mostCharacters / 2) return;
      const carries = isCarrier(path, entry);
      const mustGo = this.entries.size > mostEntries * 0.9;
      if (!this.children.has(path) && (!carries || mustGo)) this.drop(path);
    }
  }

  private decidingEntry(path: string): [at: string, entry: Item | 'gone'] | undefined {
    if (this.entries.size === 0) return undefined;
    for (const at of upwardsFrom(path)) {
      const entry = this.entries.get(at);
      if (entry !== undefined && entry !== 'above') return [at, entry];
    }
    return undefined;
  }

  private ownWithin(path: string): string[] {
    const paths = this.entries.has(path) ? [path] : [];
    for (const each of paths) for (const child of this.children.get(each) ?? []) paths.push(child);
    return paths;
  }

  private store(path: string, entry: Entry): void {
    this.entries.set(path, entry);
    this.characters += weightOf(entry);
    if (isCarrier(path, entry)) this.carrying.add(path);
    const folder = dirname(path);
    if (folder !== path)
      this.children.set(folder, (this.children.get(folder) ?? new Set<string>()).add(path));
  }

  private drop(path: string): void {
    this.characters -= weightOf(this.entries.get(path));
    this.entries.delete(path);
    this.carrying.delete(path);
    const siblings = this.children.get(dirname(path));
    if (siblings?.delete(path) && siblings.size === 0) this.children.delete(dirname(path));
  }
}
