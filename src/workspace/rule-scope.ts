import { resolve } from 'node:path';
import type { Surroundings } from '../core/files';
import type { Rule } from '../core/settings';
import { disk } from './view/disk';
import { realPathIn } from './view/view';

type Place = Pick<Surroundings, 'root' | 'machine'>;

/** A path in a rule starts at the worktree's root, at `~` or at `/`. */
export function resolvedIn(path: string, { root, machine }: Place): string {
  const absolute = /^~([\\/]|$)/.test(path)
    ? resolve(machine.home, `.${path.slice(1)}`)
    : resolve(root, path);
  return realPathIn(disk, absolute);
}

export function appliesIn({ workspace }: Rule, place: Place): boolean {
  return workspace === undefined || resolvedIn(workspace, place) === place.root;
}
