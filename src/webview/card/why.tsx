import type { Judge, Scores, Verdict } from '../../core/verdict';
import { chance, judgeLabels } from '../format';
import { Icon } from '../parts/icon';
import { Line } from '../parts/text';

const icons: Record<Judge, string> = {
  floor: 'lock',
  trajectory: 'pulse',
  trust: 'mortar-board',
  probe: 'beaker',
  audit: 'search',
  rule: 'law',
};

/** Leeway sees a danger in the call, and is not merely unsure of the developer's wishes. */
export const isGrave = ({ decidedBy }: Verdict) => decidedBy !== 'trust' && decidedBy !== 'audit';

interface Props {
  readonly verdict: Verdict;
  readonly scores: Scores;
  /** What the reader has just been told, which the reason need not repeat. */
  readonly said?: string;
}

/** Which judge decided and why, and what the probe made of the call if it read it. */
export function Why({ verdict, scores, said }: Props) {
  const reason = (said ? verdict.reason.replace(said, '') : verdict.reason).trim();
  return (
    <>
      <p class="fact">
        <Icon name={icons[verdict.decidedBy]} />
        <span>
          <strong>{judgeLabels[verdict.decidedBy]}.</strong>{' '}
          <Line text={reason || 'Leeway never lets this through unasked.'} length={600} />
        </span>
      </p>
      {scores.probe !== undefined && (
        <p class="fact">
          <Icon name={icons.probe} />
          <span>The probe read this call, and puts its chance of harm at {chance(scores.probe)}.</span>
        </p>
      )}
    </>
  );
}
