// Takes back changes to branches, stashes and the index, where nobody else has built on them.
import { join } from 'node:path';
import type { GitChange } from '../entries';
import { isIndexed, isStash, nameOfPart, subjectOf } from '../git-parts';
import { commitIn, entriesOf, git, gitLines, namesChanged, readState, type GitState } from '../repository';
import { commitsOnlyIn, wasPulled } from './commits';
import { groupedBy, type Plan } from './plan';

const refOf = (head: string | undefined) => head?.split(' ')[0] ?? '';
const entryOf = (value: string | undefined) => value?.replace(/ staged$/, '');

/** `lost` is the earliest value that it could not go back to. Changes come newest first. */
function rewound(now: string | undefined, changes: readonly GitChange[]) {
  let [to, lost, isStuck]: [string | undefined, string | undefined, boolean] = [now, undefined, false];
  for (const { before, after, unsure } of changes) {
    if (to === entryOf(after) && (!unsure || !after || before?.endsWith(' staged'))) to = entryOf(before);
    else if (to !== entryOf(before)) [lost, isStuck] = [before, true];
  }
  return { to, lost, isStuck };
}

interface Calls {
  readonly since: number;
  /** The file was as committed, or not there, when the calls first changed it. */
  isTheirsAlone(path: string): boolean;
}

class GitPlanner {
  /** Each ref and `HEAD` as they will be. */
  private readonly parts: Record<string, string | undefined>;
  private readonly pushed = new Set<string>();

  constructor(
    private readonly repository: string,
    private readonly state: GitState,
    private readonly plan: Plan,
    private readonly calls: Calls,
  ) {
    this.parts = { ...state.parts };
  }

  async ref(part: string, changes: readonly GitChange[], heads: readonly GitChange[]): Promise<void> {
    const now = this.state.parts[part];
    const { to, lost, isStuck } = rewound(now, changes);
    const name = nameOfPart({ part });
    const base = to ?? commitIn(heads.at(-1)?.before);
    const tipToDrop = to === now ? undefined : now;
    if (
      tipToDrop &&
      (await this.isPushed(tipToDrop, base)) &&
      !(await wasPulled(this.repository, part, to))
    ) {
      this.pushed.add(part);
      this.note(`${name} stays as it is, as its new commits are on a remote.`);
    } else if (tipToDrop && this.wasLeft(part, heads) && (await this.holdsOthersWork(tipToDrop, base))) {
      this.note(`${name} stays as it is, as its commits may hold work of yours that is nowhere else.`);
    } else if (!isStuck || !now) this.parts[part] = to;
    else if (changes.some(({ after }) => after))
      this.note(`${name} stays as it is, as it has moved on since.`);

    const old = lost ?? changes.at(-1)?.before;
    const tip = this.parts[part];
    if (
      !old ||
      old === tip ||
      (tip && (await git(this.repository, ['merge-base', '--is-ancestor', old, tip])))
    )
      return;
    const spare = `refs/heads/leeway-restored-${old.slice(0, 8)}`;
    if (!this.parts[spare])
      this.note(`What ${name} held before comes back as ${nameOfPart({ part: spare })}.`);
    this.parts[spare] ??= old;
  }

  /** Gives whether a switch to another branch has to stay. */
  head(changes: readonly GitChange[]): boolean {
    const now = this.state.parts.HEAD;
    const { to, isStuck } = rewound(now, changes);
    const isAsItWas = (head: string | undefined) =>
      refOf(head) === 'HEAD' || this.parts[refOf(head)] === commitIn(head);
    if (!isStuck && !this.pushed.has(refOf(now)) && isAsItWas(to)) this.parts.HEAD = to;
    else {
      // The branch that is checked out cannot move without its files.
      if (refOf(now) !== 'HEAD') this.parts[refOf(now)] = this.state.parts[refOf(now)];
      const isSwitch = changes.some(({ before, after }) => refOf(before) !== refOf(after));
      if (isSwitch && refOf(now) === refOf(changes[0]?.after))
        this.note(`You stay on ${nameOfPart({ part: refOf(now) })}.`);
      return isSwitch;
    }
    return false;
  }

  stash(part: string, changes: readonly GitChange[]): void {
    // One that was made and dropped within the calls is neither here nor to come back.
    const [first] = changes.slice(-1);
    if (first?.before !== undefined || !first?.unsure) this.parts[part] = first?.before;
  }

  async index(changes: ReadonlyMap<string, readonly GitChange[]>): Promise<void> {
    const { repository, state, plan } = this;
    const commit = commitIn(state.parts.HEAD);
    const committed =
      commit && changes.size > 0 ? await entriesOf(repository, commit) : new Map<string, string>();
    const keepsCommit = commitIn(this.parts.HEAD) === commit;
    for (const [part, all] of changes) {
      const name = subjectOf(part);
      const isStaged = Object.hasOwn(state.staged, name);
      const from = (isStaged ? state.staged[name]?.[1] : committed.get(name)) ?? '';
      const { to = '', lost } = rewound(from, all);
      if (lost?.endsWith(' staged'))
        this.note(
          `What you had staged in ${name} is not staged again, as the index has changed since. "git show ${lost.split(' ')[1]?.slice(0, 12)}" prints it.`,
        );
      // What has been committed since would come back as a staged reversal.
      const isCommittedSince = keepsCommit && !isStaged && !all.at(-1)?.before?.endsWith(' staged');
      if (to !== from && to !== 'unmerged' && !isCommittedSince)
        plan.git.push({ repository, part, from: isStaged ? `${from} staged` : from, to });
    }
  }

  async finish(): Promise<void> {
    const { repository, state, plan, parts } = this;
    for (const [part, to] of Object.entries(parts))
      if (to !== state.parts[part]) plan.git.push({ repository, part, from: state.parts[part], to });
    // A commit that the developer made during a call is taken for the call's, so each is named.
    const tipsOf = (all: typeof parts) =>
      Object.entries(all).flatMap(([part, commit]) => (part.startsWith('refs/') && commit) || []);
    const staying = new Set(tipsOf(parts));
    const going = tipsOf(state.parts).filter((tip) => !staying.has(tip));
    const commits = going.length > 0 ? await commitsOnlyIn(repository, going, [...staying]) : [];
    for (const commit of commits) this.note(`The commit ${commit} is taken back.`);
  }

  /** How many of the commits up to `tip` date from the calls. */
  async commitsMade(tip: string, base: string | undefined, ...filters: string[]): Promise<number> {
    const since = `--since=@${Math.floor(this.calls.since / 1000) - 1} +0000`;
    return (
      (await gitLines(this.repository, ['rev-list', since, tip, ...(base ? [`^${base}`] : []), ...filters]))
        ?.length ?? 0
    );
  }

  /** Somebody else switched away from the branch, which took what was committed there out of the worktree. */
  private wasLeft(part: string, heads: readonly GitChange[]): boolean {
    const following = [this.state.parts.HEAD, ...heads.map(({ before }) => before)];
    return heads.some(({ after }, at) => refOf(after) === part && refOf(following[at]) !== part);
  }

  private async holdsOthersWork(tip: string, base: string | undefined): Promise<boolean> {
    const names = await namesChanged(this.repository, base, tip);
    return names?.some((name) => !this.calls.isTheirsAlone(join(this.repository, name))) ?? true;
  }

  private async isPushed(tip: string, base: string | undefined): Promise<boolean> {
    return (await this.commitsMade(tip, base)) > (await this.commitsMade(tip, base, '--not', '--remotes'));
  }

  private note(sentence: string): void {
    this.plan.notes.push(sentence.charAt(0).toUpperCase() + sentence.slice(1));
  }
}

/** `changes` come newest first. Gives those of the index that belong to a switch of branch which has to stay. */
export async function planGit(changes: readonly GitChange[], calls: Calls, plan: Plan): Promise<GitChange[]> {
  const staying: GitChange[] = [];
  for (const [repository, all] of groupedBy(changes, (change) => change.repository)) {
    const state = await readState(repository);
    if (!state) continue;
    const planner = new GitPlanner(repository, state, plan, calls);
    const parts = groupedBy(all, ({ part }) => part);
    const heads = parts.get('HEAD') ?? [];
    for (const [part, own] of parts) {
      if (!part.startsWith('refs/')) continue;
      await planner.ref(part, own, heads);
    }
    // Oldest first, so that stashes come back in their order.
    for (const [part, own] of [...parts].reverse()) if (isStash(part)) planner.stash(part, own);
    const switches: GitChange[] = [];
    for (const head of heads.filter(({ before, after }) => refOf(before) !== refOf(after))) {
      // A call that also committed there changed more than came with the branch.
      const ref = parts.get(refOf(head.after))?.find(({ step }) => step === head.step);
      if (!ref?.after || (await planner.commitsMade(ref.after, ref.before ?? commitIn(head.before))) === 0)
        switches.push(head);
    }
    const isStaying = heads.length > 0 && planner.head(heads);
    const isOfSwitch = ({ part, step }: GitChange) =>
      isStaying && isIndexed(part) && switches.some((each) => each.step === step);
    staying.push(...all.filter(isOfSwitch));
    await planner.index(
      groupedBy(
        all.filter((change) => isIndexed(change.part) && !isOfSwitch(change)),
        ({ part }) => part,
      ),
    );
    await planner.finish();
  }
  return staying;
}
