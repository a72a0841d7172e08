// Turns what was seen during a call into its record, and into what the workspace learns from it.
import { join } from 'node:path';
import type { Deed, Harm } from '../core/observation';
import { isWithin } from '../core/paths';
import { deedsOf } from './deeds';
import { fileIn, isGitObject, isGitsOwn, isSame, type FileChange, type GitChange } from './entries';
import { commitLeftBy, isIndexed, nameOfPart } from './git-parts';
import { harmsAmong, netOf, type Scene } from './harm';
import { emptiedDatabases } from './harm-to-tables';
import type { OpenCall } from './history';
import { mostItemsListed, ownSessions, type CallRecord, type Worth } from './records';
import { keepCommits, namesChanged, type Pack } from './repository';
import { unsureChanges } from './unsure';

export interface Loss {
  /** A path, or the name of a branch or a stash. */
  readonly name: string;
  readonly harm: Harm;
  readonly isKept: boolean;
}

export interface Conclusion {
  /** Absent if there is nothing to take back. */
  readonly record?: Omit<CallRecord, 'sequence' | 'previous'>;
  /** What it destroyed, and the verdict did not foresee. */
  readonly losses: readonly Loss[];
  readonly deeds: readonly Deed[];
}

const isForeseen = (path: string, { foreseen }: OpenCall) => foreseen.some((each) => isWithin(path, each));

/** The commits that nothing holds any more. `isOrphaning`: there are some, whether or not git still had them. */
async function orphansOf(changes: readonly GitChange[], { objects }: Scene) {
  const packs: Pack[] = [];
  let isPruned = false;
  for (const repository of new Set(changes.filter(commitLeftBy).map((change) => change.repository))) {
    const commits = changes.flatMap(
      (change) => (change.repository === repository && commitLeftBy(change)) || [],
    );
    // If git has pruned them already, the copies of its object files are what is left.
    const kept = await keepCommits(repository, commits, objects).catch(() => undefined);
    packs.push(...(kept ?? []));
    isPruned ||= !kept;
  }
  return { packs, isOrphaning: isPruned || packs.length > 0 };
}

/** What was only staged, and has left the index with no commit or stash to take it. */
function unstagedBy({ git }: OpenCall): Set<string> {
  if (git.some(({ part, after }) => after && !isIndexed(part) && part !== 'HEAD')) return new Set();
  return new Set(
    git.flatMap(({ part, before }) => (isIndexed(part) && /(\w{40}) staged$/.exec(before ?? '')?.[1]) || []),
  );
}

async function lossesOfHistory(
  call: OpenCall,
  net: readonly FileChange[],
  isOrphaning: boolean,
  { root }: Scene,
): Promise<Loss[]> {
  const folder = join(root, '.git');
  if (net.some(({ path, after }) => path === folder && !after) && !isForeseen(folder, call)) {
    const isKept = !net.some(
      ({ path, before }) => isGitObject(path) && before?.kind === 'file' && !before.kept,
    );
    return [{ name: folder, harm: 'removed', isKept }];
  }
  const dropped =
    isOrphaning && !call.isGit
      ? call.git.filter((change) => change.part !== 'HEAD' && commitLeftBy(change))
      : [];
  // A commit that was only reworded, or squashed, has lost no work.
  const isIntact = await Promise.all(
    dropped.map(
      async ({ repository, before, after }) =>
        after && (await namesChanged(repository, before, after))?.length === 0,
    ),
  );
  return dropped
    .filter((_change, at) => !isIntact[at])
    .map((change) => ({
      name: nameOfPart(change),
      harm: change.after ? 'replaced' : 'removed',
      isKept: true,
    }));
}

function worthOf(call: OpenCall, destroys: boolean, net: readonly FileChange[], { witness }: Scene): Worth {
  if (destroys) return call.session === ownSessions.between ? 'removed' : 'destroyed';
  // What was taken for the agent's own may not have been.
  const removes = ({ path, before, after }: FileChange) =>
    fileIn(before)?.kept === 'store' &&
    !fileIn(after)?.size &&
    !isGitsOwn(path) &&
    witness.fileKind(path) === 'ordinary';
  return net.some(removes) ? 'removed' : 'routine';
}

/** Folders are named only where nothing else is. */
function itemsOf({ files, git, session }: OpenCall): string[] {
  const visible = netOf(files).filter(
    ({ path, before, after }) => !isGitsOwn(path) && !isSame(before, after),
  );
  const leaves = visible.filter(({ before, after }) => (before ?? after)?.kind !== 'folder');
  const listed = leaves.length > 0 || session === ownSessions.between ? leaves : visible;
  const parts = git.filter(({ part }) => part !== 'HEAD' || git.length === 1);
  return [...listed.map(({ path }) => path), ...new Set(parts.map(nameOfPart))];
}

/** `isSure`: a result has said that the call ran from its start until now. */
export async function conclude(seen: OpenCall, isSure: boolean, scene: Scene): Promise<Conclusion> {
  const all = netOf(seen.files);
  const changed = all.filter(({ before, after }) => !isSame(before, after));
  // An edit that was judged, and leaves most of its file, needs no closer look.
  const isEdit = ({ path, before, after }: FileChange) =>
    isSure && isForeseen(path, seen) && (fileIn(after)?.size ?? 0) * 2 > (fileIn(before)?.size ?? Infinity);
  const harms = await harmsAmong(
    changed.filter((change) => !isEdit(change)),
    unstagedBy(seen),
    scene,
  );
  const unjudged = all.filter(({ path }) => !isSure || !isForeseen(path, seen));
  for (const path of await emptiedDatabases(unjudged, scene))
    if (!harms.has(path)) harms.set(path, 'replaced');
  const net = all.filter(({ path, before, after }) => harms.has(path) || !isSame(before, after));
  const call = isSure ? seen : { ...seen, ...unsureChanges(seen, harms) };
  const { packs, isOrphaning } = await orphansOf(call.git, scene);

  const unforeseen = net.flatMap(({ path, before, shared }): Loss[] => {
    const harm = harms.get(path);
    return harm && !shared && !isForeseen(path, call)
      ? [{ name: path, harm, isKept: fileIn(before)?.kept !== undefined }]
      : [];
  });
  const losses = [...unforeseen, ...(await lossesOfHistory(call, net, isOrphaning, scene))];
  const deeds = isSure
    ? await deedsOf(call, net, new Map(unforeseen.map(({ name, harm }) => [name, harm])), scene)
    : [];

  const items = itemsOf(call);
  if (items.length === 0) return { losses, deeds };
  const { id, session, summary, workspace, prompt, task, files, git } = call;
  const destroys =
    call.destroys === true || isOrphaning || harms.size + losses.length + call.packs.length > 0;
  const heading = { id, session, summary, workspace, prompt, task, at: new Date(call.since).toISOString() };
  const listing = {
    worth: worthOf(call, destroys, net, scene),
    items: items.slice(0, mostItemsListed),
    count: items.length,
  };
  return {
    losses,
    deeds,
    record: { format: 2, ...heading, ...listing, files, git, packs: [...call.packs, ...packs] },
  };
}
