// What a developer would compare to see that their project is as it was.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '../../../dev/scratch';

export type Snapshot = Map<string, string>;

/** Undo leaves alone the folders that a tool manages. */
const managed = new Set(['.git', '.venv', 'node_modules', '__pycache__', '.ruff_cache', '.pytest_cache']);

function* filesIn(folder: string, prefix = ''): Generator<[string, string]> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (managed.has(entry.name)) continue;
    if (entry.isDirectory()) yield* filesIn(path, `${prefix}${entry.name}/`);
    else yield [prefix + entry.name, createHash('sha256').update(readFileSync(path)).digest('hex')];
  }
}

export function snapshotOf(project: string): Snapshot {
  return new Map([
    ...filesIn(project),
    ['(branches and tags)', git(project, 'for-each-ref', '--format=%(HEAD) %(refname) %(objectname)')],
    ['(stashes)', git(project, 'stash', 'list', '--format=%H')],
    ['(index)', git(project, 'ls-files', '--stage')],
  ]);
}

export function differences(one: Snapshot, other: Snapshot): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((name) => one.get(name) !== other.get(name));
}
