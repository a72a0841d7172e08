import { onDisk } from '../disk';
import { isIndexed, isStash, nameOfPart, subjectOf } from '../git-parts';
import type { Objects } from '../objects';
import { commitIn, git, gitLines, type Pack } from '../repository';
import { groupedBy, type GitStep } from './plan';

export async function unpack(packs: readonly Pack[], objects: Objects): Promise<void> {
  for (const { repository, content } of packs)
    await git(repository, ['unpack-objects', '-q'], objects.bytesOf(content));
}

async function setStash(repository: string, commit: string, message: string | undefined) {
  if (message !== undefined)
    return git(repository, [
      'update-ref',
      '--create-reflog',
      '-m',
      message || 'Restored',
      'refs/stash',
      commit,
    ]);
  const position =
    (await gitLines(repository, ['reflog', 'show', '--format=%H', 'refs/stash', '--']))?.indexOf(commit) ??
    -1;
  return position < 0 || git(repository, ['stash', 'drop', '-q', `stash@{${position}}`]);
}

function setPart({ repository, part, from, to }: GitStep) {
  const update = ['update-ref', '-m', 'leeway undo', '--no-deref'];
  if (isStash(part)) return setStash(repository, subjectOf(part), to);
  // With the old value, git refuses if the ref has moved meanwhile.
  if (part !== 'HEAD')
    return git(repository, to ? [...update, part, to, from ?? ''] : [...update, '-d', part, from ?? '']);
  const [ref = ''] = to?.split(' ') ?? [];
  return git(
    repository,
    ref === 'HEAD'
      ? [...update, 'HEAD', commitIn(to) ?? '']
      : ['symbolic-ref', '-m', 'leeway undo', 'HEAD', ref],
  );
}

async function setIndex(repository: string, steps: readonly GitStep[], objects: Objects) {
  for (const blob of steps.flatMap(({ to }) => to?.split(' ')[1] ?? []).filter((id) => objects.has(id)))
    await git(repository, ['hash-object', '-w', '--stdin', '--no-filters'], objects.bytesOf(blob));
  const line = (entry: string, part: string) => Buffer.from(onDisk(`${entry}\t${subjectOf(part)}\0`));
  // A removal first also clears the stages of a conflict.
  const removals = steps.map(({ part }) => line(`0 ${'0'.repeat(40)}`, part));
  const additions = steps.flatMap(({ part, to }) => (to ? line(to, part) : []));
  return git(repository, ['update-index', '-z', '--index-info'], Buffer.concat([...removals, ...additions]));
}

/** Gives the names of what git refused to change. */
export async function applyGit(steps: readonly GitStep[], objects: Objects): Promise<string[]> {
  const refused: string[] = [];
  for (const [repository, all] of groupedBy(steps, (step) => step.repository)) {
    const index = all.filter(({ part }) => isIndexed(part));
    if (index.length > 0 && !(await setIndex(repository, index, objects))) {
      // Another git is at work, and a branch that moved without the index would leave a mess.
      refused.push(
        ...new Set(all.map(({ part, from, to }) => nameOfPart({ part, before: from, after: to }))),
      );
      continue;
    }
    for (const step of all.filter(({ part }) => !isIndexed(part)))
      if (!(await setPart(step)))
        refused.push(nameOfPart({ part: step.part, before: step.from, after: step.to }));
  }
  return refused;
}
