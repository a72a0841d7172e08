// What a partial deletion takes besides its losses, so that undo can give the tree back as it was.
import { setImmediate } from 'node:timers/promises';
import { childOf } from '../paths';
import { rebuildableOf } from '../places/rebuildable';
import { isTemporary } from '../places/zones';
import { worktreeOf, type Scene } from '../scene';
import { entriesOf } from '../view/disk';
import type { Destruction } from './files';

const mostListed = 500;
const pathsBetweenPauses = 2000;

function emptyFoldersIn(tops: readonly string[], scene: Scene): string[] {
  const folders = [...tops];
  const empty: string[] = [];
  for (const folder of folders) {
    const entries =
      folders.length > mostListed || rebuildableOf(folder, scene) ? undefined : entriesOf(folder);
    if (entries?.length === 0) empty.push(folder);
    for (const entry of entries ?? []) if (entry.isDirectory()) folders.push(childOf(folder, entry.name));
  }
  return empty;
}

/** `git status` names neither clean files nor empty folders. */
async function unmentioned({ reach, scope }: Destruction, scene: Scene): Promise<string[]> {
  const worktree = worktreeOf(reach.path, scene);
  if (!worktree) return [];
  if (!scope) return worktree.trackedFiles(reach.path);
  return scope.includes('untracked')
    ? emptyFoldersIn(await worktree.untrackedFolders(reach.path), scene)
    : [];
}

/** `passedOver` is what the survey met and found to be no loss. */
export async function collateralOf(destruction: Destruction, passedOver: readonly string[], scene: Scene) {
  const { reach, scope } = destruction;
  if (scene.recording || (!scope && (reach.whole || !reach.deep))) return [];
  const paths = new Set<string>();
  for (const [index, path] of [...passedOver, ...(await unmentioned(destruction, scene))].entries()) {
    if (index % pathsBetweenPauses === pathsBetweenPauses - 1) await setImmediate();
    if (paths.size === mostListed) break;
    if (reach.takes(path) && !isTemporary(path, scene) && !rebuildableOf(path, scene)) paths.add(path);
  }
  return [...paths];
}
