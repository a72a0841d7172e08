import type { AssessedEffect, Loss } from '../../core/facts';
import type { Undoability } from '../../core/views';
import { plural } from '../../core/visible-text';
import { number } from '../format';
import { Icon } from '../parts/icon';
import { Line } from '../parts/text';

const listed = 4;
const lossLabels: Record<Loss['kind'], string> = {
  uncommitted: 'uncommitted',
  untracked: 'untracked',
  ignored: 'ignored by git',
  outside: 'outside the project',
  history: 'git history',
  data: 'data',
  unknown: 'could not be checked',
};

/** What would be lost, and whether it could be brought back. */
export function Stakes({ effects, undo }: { effects: readonly AssessedEffect[]; undo?: Undoability }) {
  // A database is already named under the call.
  const all = effects.flatMap(({ facts, target }) =>
    target.type === 'database' ? [] : (facts.losses ?? []),
  );
  const losses = [...new Map(all.map((loss) => [loss.name, loss])).values()];
  const unlisted = effects.reduce((sum, { facts }) => sum + (facts.moreLosses ?? 0), 0);
  const rest = losses.slice(listed);
  return (
    <>
      {losses.length > 0 && <Losses losses={losses.slice(0, listed)} />}
      {rest.length + unlisted > 0 && (
        <details>
          <summary>{number(rest.length + unlisted)} more</summary>
          <Losses losses={rest} />
          {unlisted > 0 && <p class="quiet">and {number(unlisted)} that are not listed</p>}
        </details>
      )}
      {undo && (
        <p class="fact">
          <Icon name={undo.possible ? 'history' : 'warning'} tone={undo.possible ? 'allow' : 'ask'} />
          <span>
            <strong>{undo.possible ? 'Can be undone:' : 'Cannot be undone:'}</strong>{' '}
            {undo.possible ? 'Leeway keeps a copy first.' : <Line text={undo.why.replace(/\.?$/, '.')} />}
          </span>
        </p>
      )}
    </>
  );
}

function Losses({ losses }: { losses: readonly Loss[] }) {
  return (
    <ul class="losses" aria-label="At risk">
      {losses.map(({ name, kind, lines, path }) => (
        <li class="fact">
          <Icon name={kind === 'history' ? 'git-branch' : path ? 'file' : 'circle-small-filled'} />
          <span>
            <Line text={name} />{' '}
            <span class="quiet">
              {lossLabels[kind]}
              {lines ? `, ${plural(lines, 'line')}` : ''}
            </span>
          </span>
        </li>
      ))}
    </ul>
  );
}
