// Carries a scene past one effect, so that each effect is judged after those before it.
import type { Effect, GitTarget, PathTarget } from '../core/effect';
import { discard, foreseeFiles } from './foresee-files';
import { stashPosition, withNewest, withoutStash, type GitDraft, type Selection } from './git/draft';
import { currentBranch } from './git/repository';
import { reachOf } from './reach';
import type { Scene } from './scene';

export function branchOf({ git, repository }: Scene): string | undefined {
  return git.branch ?? (repository && currentBranch(repository));
}

function afterRecording(effect: Effect, selection: Selection, scene: Scene): GitDraft {
  const { git } = scene;
  if (effect.operation === 'git-stage') {
    // A staged file is at risk from a reset, even where the staging is not certain.
    return { ...git, staged: withNewest(git.staged, { ...selection, doubtful: effect.skippable }) };
  }
  if (effect.skippable) return git;
  const selections = [
    selection,
    ...git.staged.filter(({ doubtful, reach }) => !doubtful && selection.reach.takes(reach.path)),
  ];
  const staged = git.staged.filter((each) => !selections.includes(each));
  if (effect.program.startsWith('git stash'))
    return { ...git, staged, stashes: withNewest(git.stashes, { selections }) };
  if (!effect.program.startsWith('git commit')) return git;
  return { ...git, staged, commits: withNewest(git.commits, { selections, branch: branchOf(scene) }) };
}

function afterStashCommand(
  { operation, program, args = [] }: Effect,
  { ref }: GitTarget,
  git: GitDraft,
): GitDraft {
  const says = (word: string) => program.endsWith(word) || args.includes(word);
  const position = stashPosition(ref ?? '0') ?? 0;
  if (operation === 'git-drop') {
    return ref === undefined
      ? { ...git, stashes: [], stashesTaken: Infinity }
      : withoutStash(git, position, false);
  }
  if (says('pop') || says('branch')) return withoutStash(git, position, true);
  const stash = git.stashes[position];
  if (!says('apply') || !stash) return git;
  return { ...git, stashes: git.stashes.with(position, { ...stash, applied: true }) };
}

function afterRefCommand(effect: Effect, target: GitTarget, scene: Scene): GitDraft {
  const { git } = scene;
  const { part, ref } = target;
  if (part === 'stash') return afterStashCommand(effect, target, git);
  // Unstaging is not told apart from other changes to the index, so none is relied on afterwards.
  if (/^git (reset|restore|rm)/.test(effect.program) && effect.operation === 'git-record') {
    return { ...git, staged: git.staged.map((each) => ({ ...each, doubtful: true })) };
  }
  if (ref === undefined || (part !== 'branch' && part !== 'tag')) return git;
  if (effect.operation === 'git-drop') return { ...git, dropped: withNewest(git.dropped, ref) };
  if (effect.operation !== 'git-record' || effect.skippable) return git;
  const switches = /^git (checkout|switch)/.test(effect.program);
  return { ...git, branch: switches ? ref : git.branch, visited: withNewest(git.visited, ref) };
}

function foreseePath(effect: Effect, target: PathTarget, path: string, scene: Scene): void {
  const { operation } = effect;
  if (!operation.startsWith('git-')) return foreseeFiles(effect, target, path, scene);
  const reach = reachOf({ ...target, recursive: true }, path);
  if (operation === 'git-discard') discard(reach, target.scope ?? ['unstaged', 'staged'], scene);
  else if (!target.uncertain) {
    scene.git = afterRecording(effect, { reach, scope: target.scope ?? ['unstaged', 'untracked'] }, scene);
  }
}

/** `realPath` is that of a path target. */
export function foresee(effect: Effect, realPath: string | undefined, scene: Scene): void {
  const { target } = effect;
  if (target.type === 'git') scene.git = afterRefCommand(effect, target, scene);
  else if (target.type === 'path') foreseePath(effect, target, realPath ?? target.path, scene);
  else if (target.type === 'database' && realPath !== undefined && effect.operation !== 'db-read') {
    if (!scene.view.item(realPath) && !target.foundIn && !scene.absent)
      scene.view.put(realPath, { kind: 'file', size: 0, written: true });
  }
}
