// The paths that a call names and that no worktree's checkpoint covers: outside it, or in a folder that it leaves out.
import { isSame, type FileChange } from './entries';
import { withWholeDatabases, type OpenCall } from './history';
import { Pace } from './disk';
import { CannotKeep, type Objects } from './objects';
import { keep, type Store } from './scan';
import { Tree, type Placed } from './tree';
import { walk } from './walk';

const precious = { entries: 50_000, bytes: Infinity };
/** What a call touches and would not lose is kept while it is small, so that undo gives the whole scene back. */
const incidental = { entries: 500, bytes: 16 * 2 ** 20 };

const walkAll = (tree: Tree, paths: readonly string[], entries: number) =>
  walk(tree, paths, { skips: () => false, mostEntries: tree.size + entries });

/** Throws if all that is at the paths could not be kept. */
export async function checkRoomFor(paths: readonly string[], objects: Objects): Promise<void> {
  const { files, unentered } = await walkAll(new Tree(), paths, precious.entries);
  if (unentered.length > 0)
    throw new CannotKeep(`${unentered[0]} cannot be read, or has over ${precious.entries} files`);
  const bytes = files.reduce((sum, [, { size }]) => sum + size, 0);
  if (bytes > objects.capBytes())
    throw new CannotKeep(`it is larger than ${objects.capBytes() / 2 ** 20} MB`);
  if (bytes > 0 && bytes > objects.freeBytes())
    throw new CannotKeep('the disk has too little room for a copy');
}

/** What differs from `tree` at the paths. With `isPrecious`, it throws unless all of it is kept. */
export async function scanApart(
  tree: Tree,
  paths: readonly string[],
  store: Store,
  isPrecious: boolean,
): Promise<Placed[]> {
  const allowance = isPrecious ? precious : incidental;
  const { placed, files } = await walkAll(tree, paths, allowance.entries);
  const pace = new Pace();
  let room = store.objects.capBytes() > 0 ? allowance.bytes : -1;
  for (const [path, seen] of files) {
    const stores = (room -= seen.size) >= 0;
    const entry = await keep(path, seen, store, pace, { stores, isPrecious }).catch((error: unknown) => {
      if (isPrecious) throw error;
      return seen;
    });
    placed.push([path, entry]);
    if (pace.isDue) await pace.pause();
  }
  return placed;
}

/** The call, with what has changed at those paths. There they stand in for what the worktree's checkpoint saw. */
export async function withChangesApart(call: OpenCall, store: Store, step: number): Promise<OpenCall> {
  const { apart } = call;
  if (!apart) return call;
  const tree = new Tree(apart.placed);
  const changes = (await scanApart(tree, apart.paths, store, false)).flatMap(
    ([path, after]): FileChange[] => {
      const before = tree.set(path, after);
      return isSame(before, after) ? [] : [{ path, before, after, step }];
    },
  );
  const own = withWholeDatabases(changes, tree);
  const paths = new Set(own.map(({ path }) => path));
  return { ...call, files: [...call.files.filter(({ path }) => !paths.has(path)), ...own] };
}
