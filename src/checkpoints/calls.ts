// The start and the end of one call in its worktree. Both run in the worktree's turn.
import type { Loss } from '../core/facts';
import { isWithin } from '../core/paths';
import { checkRoomFor, scanApart, withChangesApart } from './apart';
import type { Conclusion } from './conclusion';
import { statAt } from './disk';
import { droppedRef, fileIn } from './entries';
import type { Intent, OpenCall } from './history';
import { keepCommits, type Pack } from './repository';
import { Tree } from './tree';
import type { Keeper, Worktree } from './worktree';

export interface Call extends Intent {
  /** The branches and stashes that it drops. */
  readonly refs: readonly NonNullable<Loss['git']>[];
}

const mostOpen = 30;
const longestOpenMs = { running: 3_600_000, ended: 12 * 3_600_000 };

/** Those of the paths at or beneath which the worktree's checkpoint lacks a copy of something. */
export function uncoveredAmong(paths: readonly string[], worktree: Worktree): string[] {
  const { tree } = worktree.history;
  const { witness } = worktree.parts;
  const isWhole = (top: string) =>
    [[top, tree.get(top)] as const, ...tree.beneath(top)].every(([path, entry]) =>
      entry?.kind === 'folder'
        ? !entry.closed || witness.folderKind(path) === 'managed'
        : !fileIn(entry) ||
          fileIn(entry)?.kept ||
          (witness.fileKind(path) === 'generated' && !path.includes('.git')),
    );
  return paths.filter((path) => !worktree.covers(path) || !isWhole(path));
}

/** A call that names all that it changes needs no look at the rest. */
const lookFor = ({ isOpaque, named }: Intent, worktree: Worktree) =>
  isOpaque ? {} : { only: named.filter((path) => isWithin(path, worktree.root)) };

/** Keeps what the call could destroy. `mustKeep`: it throws if the developer's work that is known to be at stake cannot be. */
export async function begin(
  { refs, ...intent }: Call,
  worktree: Worktree,
  keeper: Keeper,
  mustKeep: boolean,
): Promise<OpenCall> {
  const { objects } = keeper;
  const lacking = uncoveredAmong(intent.foreseen, worktree);
  if (mustKeep) await checkRoomFor(lacking, objects);
  const precious = mustKeep ? lacking : [];
  // Half of what a tool has installed is worse than none of it, so only single files there are kept.
  const isManaged = (path: string) =>
    worktree.parts.witness.folderKind(path) === 'managed' && statAt(path)?.isFile() !== true;
  const others = [
    ...intent.named.filter((path) => !worktree.covers(path) && !isManaged(path)),
    ...(mustKeep ? [] : lacking),
  ].filter((path) => !precious.includes(path));
  const tree = new Tree(await scanApart(new Tree(), precious, keeper, true));
  for (const [path, entry] of await scanApart(tree, others, keeper, false))
    if (!tree.get(path)) tree.set(path, entry);
  const packs: Pack[] = [];
  for (const { folder, commit } of objects.capBytes() > 0 ? refs : []) {
    const going = refs.map(({ ref }) =>
      ref === 'HEAD'
        ? (worktree.history.repositories.get(folder)?.parts.HEAD?.split(' ')[0] ?? ref)
        : ref.startsWith('refs/')
          ? ref
          : `refs/heads/${ref}`,
    );
    packs.push(
      ...(await keepCommits(folder, [commit], objects, going).catch((error: unknown) =>
        mustKeep ? Promise.reject(error as Error) : [],
      )),
    );
  }
  const paths = [...precious, ...others];
  // In a repository that is not followed, what the verdict knew is all that is known.
  const git = refs
    .filter(({ folder }) => !worktree.history.repositories.has(folder))
    .map(({ folder, ref, commit }) => droppedRef(folder, ref, commit, worktree.nextStep()));
  return {
    ...intent,
    since: Date.now(),
    files: [],
    git,
    packs,
    apart: paths.length > 0 ? { paths, placed: [...tree] } : undefined,
  };
}

export async function lookBefore(intent: Intent, worktree: Worktree, keeper: Keeper): Promise<void> {
  await worktree.look(lookFor(intent, worktree));
  const calls = [...worktree.history.calls.values()];
  const isStale = ({ since, hasEnded }: OpenCall) =>
    Math.abs(Date.now() - since) > longestOpenMs[hasEnded ? 'ended' : 'running'];
  for (const call of calls.filter((each, at) => isStale(each) || at < calls.length - mostOpen))
    await end(call.id, worktree, keeper);
}

/** Without `result`, none has come. */
export async function end(
  id: string,
  worktree: Worktree,
  keeper: Keeper,
  result?: { readonly goesOn?: boolean },
): Promise<Conclusion | undefined> {
  const intent = worktree.history.calls.get(id);
  if (!intent) return undefined;
  await worktree.look({ ...lookFor(intent, worktree), isThorough: true });
  const call = worktree.history.calls.get(id) ?? intent;
  const seen = await withChangesApart(call, keeper, worktree.nextStep());
  return worktree.close(result?.goesOn ? { ...seen, lingers: true } : seen, result !== undefined);
}
