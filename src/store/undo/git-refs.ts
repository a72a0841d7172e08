import { readFile } from 'node:fs/promises';
import type { Loss } from '../../core/facts';
import { runGit } from '../../core/git';
import { CannotKeep } from './entries';
import type { Objects } from './objects';

type LostRef = NonNullable<Loss['git']>;

/** A stash or branch, with a pack of the commits that only it held. */
export interface KeptRef extends LostRef {
  readonly hash: string;
  readonly size: number;
}

const timeoutMs = 15_000;
const isStash = (ref: string) => /^(refs\/)?stash\b/.test(ref);
const fullName = (ref: string) => (ref.startsWith('refs/') ? ref : `refs/heads/${ref}`);

export function nameOf({ ref }: LostRef): string {
  return isStash(ref) ? `the stash ${ref}` : `the commits of ${ref.replace('refs/heads/', '')}`;
}

export async function keepRefs(refs: readonly LostRef[], objects: Objects): Promise<KeptRef[]> {
  const kept: KeptRef[] = [];
  for (const lost of refs) {
    const listing = await git(lost.folder, [
      'for-each-ref',
      '--format=%(refname)',
      'refs/heads',
      'refs/remotes',
    ]);
    const survivors = (listing?.toString().split('\n') ?? []).filter(
      (name) => name !== '' && !refs.some(({ ref }) => ref === 'HEAD' || fullName(ref) === name),
    );
    const revisions = [lost.commit, ...survivors.map((name) => `^${name}`), ''].join('\n');
    const pack = await git(lost.folder, ['pack-objects', '--revs', '--stdout', '-q'], revisions);
    if (!pack) throw new CannotKeep(`git could not pack ${nameOf(lost)}`);
    kept.push({ ...lost, hash: await objects.put([pack], true), size: pack.length });
  }
  return kept;
}

/** Brings the commits back without moving any ref that exists. Gives the name that they now have. */
export async function restoreRef(kept: KeptRef, objects: Objects): Promise<string> {
  const { folder, ref, commit } = kept;
  const must = async (args: string[], input?: Buffer) => {
    const output = await git(folder, args, input);
    if (!output) throw new Error(`git could not restore ${nameOf(kept)} in ${folder}`);
    return output.toString().trim();
  };
  await must(['unpack-objects', '-q'], await readFile(objects.pathOf(kept.hash)));

  if (isStash(ref)) {
    const stashes = await git(folder, ['reflog', 'show', '--format=%H', 'refs/stash', '--']);
    if (stashes?.includes(commit)) return nameOf(kept);
    const message = await must(['log', '-1', '--format=%s', commit, '--']);
    await must(['update-ref', '--create-reflog', '-m', message, 'refs/stash', commit]);
    return `the stash "${message}"`;
  }
  const present = (await git(folder, ['rev-parse', '-q', '--verify', fullName(ref)]))?.toString().trim();
  const isFree = ref !== 'HEAD' && (present === undefined || present === commit);
  const name = isFree ? fullName(ref) : `refs/heads/leeway-restored-${commit.slice(0, 8)}`;
  await must(['update-ref', name, commit]);
  return name.replace('refs/heads/', 'the branch ');
}

const git = (folder: string, args: string[], input?: Buffer | string) =>
  runGit(folder, args, { input, timeoutMs });
