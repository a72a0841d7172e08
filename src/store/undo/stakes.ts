import type { AssessedEffect, Loss } from '../../core/facts';

/** What a call would destroy, sorted by what a copy can do about it. */
export interface Stakes {
  /** The developer's own content. The call depends on a copy of it. */
  readonly precious: string[];
  readonly refs: NonNullable<Loss['git']>[];
  /** The call's other targets, kept while they are small, so that a restore puts back the whole scene. */
  readonly incidental: string[];
  /** Why something that it destroys cannot be copied. */
  readonly beyondReach?: string;
}

const fileChanges = new Set(['write', 'edit', 'move', 'delete', 'create']);
const expendable = new Set(['rebuildable', 'temporary']);
/** SQLite keeps recent writes beside its file, and would replay stale ones over a restored file. */
const sqliteSuffixes = ['', '-wal', '-shm', '-journal'];

export function stakesOf(effects: readonly AssessedEffect[]): Stakes {
  const losses = effects.flatMap(({ target, facts }) =>
    [...(facts.losses ?? []), ...(facts.overwrites ?? [])].map((loss) => ({
      ...loss,
      isDatabase: target.type === 'database',
    })),
  );
  const precious = losses.flatMap(({ path, isDatabase }) =>
    path === undefined ? [] : isDatabase ? sqliteSuffixes.map((suffix) => path + suffix) : path,
  );
  const touched = effects.filter(({ operation, target, facts }) => {
    const isExact = target.type === 'path' && !target.uncertain && !target.include && !target.scope;
    const leavesAlone = operation === 'create' && facts.exists === true;
    return isExact && fileChanges.has(operation) && !expendable.has(facts.zone) && !leavesAlone;
  });
  const preciousPaths = new Set(precious);
  const collateral = effects.flatMap(({ facts }) => facts.collateral ?? []);
  const others = [...collateral, ...touched.flatMap(({ facts }) => facts.realPath ?? [])];
  const destroys = losses.length + collateral.length > 0 || touched.some(({ facts }) => facts.exists);
  return {
    precious,
    refs: losses.flatMap((loss) => loss.git ?? []),
    incidental: destroys ? others.filter((path) => !preciousPaths.has(path)) : [],
    beyondReach: whyBeyondReach(effects, losses),
  };
}

function whyBeyondReach(effects: readonly AssessedEffect[], losses: readonly Loss[]): string | undefined {
  const lost = losses.find(({ path, git }) => path === undefined && !git);
  if (lost?.kind === 'unknown') return 'Leeway cannot tell what it would destroy';
  if (lost) return `${lost.name} is not a file on this machine`;

  if (effects.some(({ facts }) => facts.wipes)) return 'it destroys too much';
  if (effects.some(({ operation }) => operation === 'concealed'))
    return 'Leeway cannot read what it would do';
  return undefined;
}
