// Carries a scene past one effect, so that each effect is judged after those before it.
import { operations, type Effect, type GitTarget, type PathTarget } from '../core/effect';
import { isWithin } from '../core/paths';
import { discard, foreseeFiles } from './foresee-files';
import { stashPosition, withNewest, withoutStash, type GitDraft, type Selection } from './git/draft';
import { currentBranch, repositoryOf } from './git/repository';
import { reachOf } from './reach';
import type { Scene } from './scene';
import { realPathIn } from './view/view';

/** The draft follows the session's own worktree alone. Any other is judged as it lies on the disk. */
export function isInOwnRepository(path: string, { root, absent }: Scene): boolean {
  return isWithin(path, root) && (absent || repositoryOf(path)?.root === root);
}

export function branchOf({ git, repository }: Scene): string | undefined {
  return git.branch ?? (repository && currentBranch(repository));
}

function afterRecording(effect: Effect, selection: Selection, scene: Scene): GitDraft {
  const { git } = scene;
  if (effect.operation === 'git-stage') {
    // A staged file is at risk from a reset, even where the staging is not certain.
    const isPartial = effect.args?.some((arg) =>
      /^(-[a-zA-Z]*[pieN]$|--(patch|interactive|edit|intent))/.test(arg),
    );
    return {
      ...git,
      staged: withNewest(git.staged, { ...selection, doubtful: effect.skippable === true || isPartial }),
    };
  }
  const isTaken = ({ doubtful, reach }: Selection) => !doubtful && selection.reach.takes(reach.path);
  const doubtful = effect.skippable;
  const snapshot = {
    selections: [selection, ...git.staged.filter(isTaken)],
    branch: branchOf(scene),
    doubtful,
  };
  const staged = doubtful ? git.staged : git.staged.filter((each) => !isTaken(each));
  if (effect.program.startsWith('git stash'))
    return { ...git, staged, stashes: withNewest(git.stashes, snapshot) };
  if (effect.program.startsWith('git commit'))
    return { ...git, staged, commits: withNewest(git.commits, snapshot) };
  return unstaged(effect, git);
}

const inDoubt = <T>(each: T): T => ({ ...each, doubtful: true });

/** A reset may take back what was staged or committed, so neither is relied on afterwards. */
function unstaged({ program, args = [] }: Effect, git: GitDraft): GitDraft {
  if (!/^git (reset|restore|rm)/.test(program)) return git;
  const movesBranch = args.some((arg) => /[~^]|^--soft$/.test(arg));
  return {
    ...git,
    staged: git.staged.map(inDoubt),
    commits: movesBranch ? git.commits.map(inDoubt) : git.commits,
  };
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
  const stash = git.stashes[position];
  if (says('pop') || says('branch')) {
    // The new files that were staged come back staged.
    const staged = [...git.staged, ...(stash?.selections.slice(1).map(inDoubt) ?? [])];
    return { ...withoutStash(git, position, true), staged };
  }
  if (!says('apply') || !stash) return git;
  return { ...git, stashes: git.stashes.with(position, { ...stash, applied: true }) };
}

function afterRefCommand(effect: Effect, target: GitTarget, scene: Scene): GitDraft {
  const { git } = scene;
  const { part, ref } = target;
  if (
    effect.program === 'git branch' &&
    effect.operation === 'git-record' &&
    effect.args?.some((arg) => /^(-[mM]|--move)$/.test(arg))
  )
    return { ...git, renamed: true };
  if (part === 'stash') return afterStashCommand(effect, target, git);
  if (effect.program === 'git reset' || part === 'repository') return unstaged(effect, git);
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
  else if (!target.uncertain && isInOwnRepository(path, scene)) {
    scene.git = afterRecording(effect, { reach, scope: target.scope ?? ['unstaged', 'untracked'] }, scene);
  }
}

/** `realPath` is that of a path target. */
export function foresee(effect: Effect, realPath: string | undefined, scene: Scene): void {
  const { target } = effect;
  scene.hasRunCode ||= operations[effect.operation].verb === 'run' || target.type === 'resource';
  if (target.type === 'git') {
    if (isInOwnRepository(realPathIn(scene.view, target.folder), scene))
      scene.git = afterRefCommand(effect, target, scene);
  } else if (target.type === 'path') foreseePath(effect, target, realPath ?? target.path, scene);
  else if (target.type === 'database' && realPath !== undefined && effect.operation !== 'db-read') {
    const item = scene.view.item(realPath);
    const isAgents = item ? scene.authorship.owns(realPath) : !target.foundIn && !scene.absent;
    if (isAgents) scene.view.put(realPath, { kind: 'file', size: 0, ...item, written: true });
  }
}
