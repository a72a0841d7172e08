// The agent's own code behind a run that did harm, and whether the agent has rewritten it since.
import { join, resolve } from 'node:path';
import { isWithin } from '../core/paths';
import type { Hazard, Suspect } from './memory/hazards';
import type { Scene } from './scene';
import { contentIdAt, disk } from './view/disk';

const mostSuspects = 20;

/** An argument may name a file, a test in one (`a.py::test_b`), a folder, or a Python module. */
function filesNamedBy(arg: string, root: string): string[] {
  const path = resolve(root, arg.split('::')[0] ?? '');
  if (path === root || !isWithin(path, root)) return [];
  if (disk.item(path)?.kind === 'folder') return disk.names(path).map((name) => join(path, name));
  return [path, `${join(root, ...arg.split('.'))}.py`];
}

export function suspectsAmong(args: readonly string[], { root, authorship, keyring }: Scene): Suspect[] {
  return args
    .flatMap((arg) => filesNamedBy(arg, root))
    .filter((path) => authorship.writingOf(path)?.found === null && keyring.marksIn(path).length === 0)
    .slice(0, mostSuspects)
    .map((path) => [path, contentIdAt(path) ?? '']);
}

/** The harm was done by other code than would run now. If the change is no cure, the checkpoint sees it. */
export function isRewritten({ suspects = [] }: Hazard, { authorship }: Scene): boolean {
  return suspects.some(
    ([path, content]) => contentIdAt(path) !== content && authorship.writingOf(path) !== undefined,
  );
}
