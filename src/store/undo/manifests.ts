import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { WorkspaceRef } from '../../core/facts';
import type { KeptCall } from '../../core/views';
import type { Entry } from './entries';
import type { KeptRef } from './git-refs';

/** All that was kept before one call, or before one restore. */
export interface Manifest extends KeptCall {
  readonly format: 1;
  readonly workspace: WorkspaceRef;
  /** Holds the developer's own content, so it is the last to go when space runs out. */
  readonly precious: boolean;
  /** Orders copies that were kept in the same millisecond. */
  readonly sequence: number;
  readonly entries: readonly Entry[];
  readonly refs: readonly KeptRef[];
}

export class Manifests {
  constructor(private readonly folder: string) {}

  /** A manifest appears whole or not at all, and only after the content that it names. */
  async save(manifest: Manifest): Promise<void> {
    const path = this.pathOf(manifest.id);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeFile(`${path}.draft`, JSON.stringify(manifest), { mode: 0o600, flush: manifest.precious });
    await rename(`${path}.draft`, path);
  }

  /** One that was pruned meanwhile stays gone, as its content is. */
  async replace(manifest: Manifest): Promise<void> {
    if (existsSync(this.pathOf(manifest.id))) await this.save(manifest);
  }

  /** Newest first. */
  async all(): Promise<Manifest[]> {
    const manifests: Manifest[] = [];
    for (const name of await readdir(this.folder).catch(() => [])) {
      if (!name.endsWith('.json')) continue;
      try {
        manifests.push(JSON.parse(await readFile(join(this.folder, name), 'utf8')) as Manifest);
      } catch (error) {
        console.error(error);
      }
    }
    return manifests.sort((a, b) => b.at.localeCompare(a.at) || b.sequence - a.sequence);
  }

  remove(id: string): Promise<void> {
    return rm(this.pathOf(id), { force: true });
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }
}

export function hashesOf({ entries, refs }: Manifest): string[] {
  return [...entries, ...refs].flatMap((item) => ('hash' in item ? item.hash : []));
}

/** How the paths stood before the first of the calls, which come newest first. Parents precede children. */
export function earliestEntries(manifests: readonly Manifest[]): Entry[] {
  const entries = new Map<string, Entry>();
  const holders = new Set<string>();
  for (const manifest of manifests.toReversed()) {
    const news = manifest.entries.filter(
      ({ path, kind }) => (kind === 'folder' || !holders.has(path)) && !isSettled(path, entries),
    );
    for (const entry of news) {
      entries.set(entry.path, entry);
      for (let above = dirname(entry.path); !holders.has(above); above = dirname(above)) holders.add(above);
    }
  }
  return [...entries.values()].sort((a, b) => a.path.length - b.path.length);
}

/** Whether an earlier entry already says what was, or was not, at the path. */
function isSettled(path: string, earlier: ReadonlyMap<string, Entry>): boolean {
  for (let above = dirname(path); above !== dirname(above); above = dirname(above)) {
    const entry = earlier.get(above);
    if (entry && (entry.kind !== 'folder' || entry.whole)) return true;
  }
  return earlier.has(path);
}
