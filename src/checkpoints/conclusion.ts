// Turns what was seen during a call into its record, and into what the workspace learns from it.
import { basename } from 'node:path';
import type { Deed, Harm } from '../core/observation';
import { isWithin } from '../core/paths';
import { secretFileRow } from '../core/secrets/files';
import { deedsOf } from './deeds';
import { fileIn, gitFolderOf, isGitsOwn, isSame, type FileChange, type GitChange } from './entries';
import { harmsAmong, netOf, type Scene } from './harm';
import type { OpenCall } from './history';
import { ownSessions, type CallRecord, type Worth } from './records';
import { commitIn, keepCommits, type Pack } from './repository';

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

const mostItems = 8;

export function nameOfPart({ part, before, after }: Pick<GitChange, 'part' | 'before' | 'after'>): string {
  if (part.startsWith('stash ')) return `the stash "${before ?? after}"`;
  if (part.startsWith('index ')) return "git's index";
  return part.replace(/^refs\/heads\//, 'the branch ').replace(/^refs\/tags\//, 'the tag ');
}

/** The commit that a change leaves behind. */
export function commitLeftBy({ part, before }: GitChange): string | undefined {
  if (before === undefined || part.startsWith('index ')) return undefined;
  return part === 'HEAD'
    ? commitIn(before)
    : part.startsWith('stash ')
      ? part.slice('stash '.length)
      : before;
}

async function packsFor(changes: readonly GitChange[], { objects }: Scene): Promise<Pack[]> {
  const packs: Pack[] = [];
  for (const repository of new Set(changes.filter(commitLeftBy).map((change) => change.repository))) {
    const commits = changes.flatMap(
      (change) => (change.repository === repository && commitLeftBy(change)) || [],
    );
    // If git has pruned them already, the copies of its object files are what is left.
    packs.push(
      ...(await keepCommits(repository, commits, objects).catch(() => [{ repository, content: '' }])),
    );
  }
  return packs;
}

/** Of what may be the developer's own doing, only what destroyed something is worth a record. */
function worthKeeping(call: OpenCall, harms: ReadonlyMap<string, Harm>): FileChange[] {
  const isBetween = call.session === ownSessions.between;
  const harmed = [...harms]
    .filter(([path, harm]) => !(isBetween && harm === 'replaced' && secretFileRow(path)))
    .map(([path]) => path);
  const wanted = new Set(harmed);
  const isWanted = ({ path, before, after }: FileChange) =>
    wanted.has(path) ||
    (!call.hasEnded && call.named.some((each) => isWithin(path, each))) ||
    // A file that the developer changed, git still has. One that went may be missed with its folder.
    (before !== undefined && !after && !(isBetween && before.kind === 'file' && !gitFolderOf(path))) ||
    harmed.slice(0, 100).some((each) => path.startsWith(`${each}-`));
  return call.files
    .filter((change) => !change.shared && isWanted(change))
    .map((change) => ({ ...change, unsure: true }));
}

/** `isSure`: a result has said that the call ran from its start until now. */
export async function conclude(call: OpenCall, isSure: boolean, scene: Scene): Promise<Conclusion> {
  const net = netOf(call.files).filter(({ before, after }) => !isSame(before, after));
  const isForeseen = (path: string) => call.foreseen.some((each) => isWithin(path, each));
  // An edit that was judged, and leaves most of its file, needs no closer look.
  const isEdit = ({ path, before, after }: FileChange) =>
    isSure && isForeseen(path) && (fileIn(after)?.size ?? 0) * 2 > (fileIn(before)?.size ?? Infinity);
  const harms = await harmsAmong(
    net.filter((change) => !isEdit(change)),
    scene,
  );
  const files = isSure ? call.files : worthKeeping(call, harms);
  const isDrop = ({ part, before, after, shared }: GitChange) =>
    !shared && (part.startsWith('index ') ? before?.endsWith(' staged') : !after);
  const git = isSure
    ? call.git
    : call.git
        .filter((change) => isDrop(change) || (call.isGit && !call.hasEnded && !change.shared))
        .map((change) => ({ ...change, unsure: true }));
  const packs = await packsFor(git, scene);

  const told = new Set(net.flatMap(({ path, shared }) => (shared ? path : [])));
  const unforeseen = new Map([...harms].filter(([path]) => !isForeseen(path) && !told.has(path)));
  const befores = new Map(net.map(({ path, before }) => [path, fileIn(before)]));
  const gitFolders = net.filter(
    ({ path, after }) =>
      basename(path) === '.git' && !after && !isForeseen(path) && path === `${scene.root}/.git`,
  );
  const dropped =
    call.isGit || packs.length === 0
      ? []
      : git.filter((change) => change.part !== 'HEAD' && commitLeftBy(change));
  const losses: Loss[] = [
    ...[...unforeseen].map(([name, harm]) => ({ name, harm, isKept: befores.get(name)?.kept !== undefined })),
    ...gitFolders.map(({ path }): Loss => ({
      name: path,
      harm: 'removed',
      isKept: net.every(
        (each) =>
          !isWithin(each.path, `${path}/objects`) ||
          fileIn(each.before)?.kept !== undefined ||
          each.before?.kind !== 'file',
      ),
    })),
    ...dropped.map((change): Loss => ({
      name: nameOfPart(change),
      harm: change.after ? 'replaced' : 'removed',
      isKept: true,
    })),
  ];

  const visible = netOf(files).filter(
    ({ path, before, after }) => !isGitsOwn(path) && !isSame(before, after),
  );
  const leaves = visible.filter(({ before, after }) => (before ?? after)?.kind !== 'folder');
  const items = [
    ...(leaves.length > 0 ? leaves : visible).map(({ path }) => path),
    ...new Set(git.filter(({ part }) => part !== 'HEAD' || git.length === 1).map(nameOfPart)),
  ];
  const isBetween = call.session === ownSessions.between;
  const removes = visible.some(
    ({ path, before, after }) =>
      fileIn(before)?.kept === 'store' && !fileIn(after)?.size && scene.witness.fileKind(path) === 'ordinary',
  );
  const destroys =
    call.destroys === true || harms.size + packs.length + call.packs.length + gitFolders.length > 0;
  const worth: Worth = destroys && !isBetween ? 'destroyed' : destroys || removes ? 'removed' : 'routine';
  const { id, session, summary, workspace, prompt, task } = call;
  const record = {
    ...({
      format: 2,
      id,
      session,
      summary,
      workspace,
      prompt,
      task,
      at: new Date(call.since).toISOString(),
      worth,
    } as const),
    ...{
      items: items.slice(0, mostItems),
      count: items.length,
      files,
      git,
      packs: [...call.packs, ...packs.filter(({ content }) => content)],
    },
  };
  const isEmpty = items.length === 0 || (isBetween && leaves.length + git.length === 0);
  return {
    record: isEmpty ? undefined : record,
    losses,
    deeds: isSure ? await deedsOf(call, net, unforeseen, scene) : [],
  };
}
