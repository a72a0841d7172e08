// The parts of a repository that a `GitChange` is about.
import type { GitChange } from './entries';
import { commitIn } from './repository';

export const isStash = (part: string) => part.startsWith('stash ');
export const isIndexed = (part: string) => part.startsWith('index ');

/** The commit of a stash, or the path of an entry in the index. */
export const subjectOf = (part: string) => part.slice(part.indexOf(' ') + 1);

export function nameOfPart({ part, before, after }: Pick<GitChange, 'part' | 'before' | 'after'>): string {
  if (isStash(part)) return `the stash "${before ?? after}"`;
  if (isIndexed(part)) return "git's index";
  return part.replace(/^refs\/heads\//, 'the branch ').replace(/^refs\/tags\//, 'the tag ');
}

/** The commit that a change leaves behind. */
export function commitLeftBy({ part, before }: GitChange): string | undefined {
  if (before === undefined || isIndexed(part)) return undefined;
  if (part === 'HEAD') return commitIn(before);
  return isStash(part) ? subjectOf(part) : before;
}
