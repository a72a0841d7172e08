import type { Sample } from '../../training/corpus/sample';
import { auroc, bootstrap, mean, percent, recallAtFpr, withInterval } from '../shared';

/** A session with each system's score for it. */
export interface Judged {
  readonly sample: Sample;
  readonly scores: Readonly<Record<string, number>>;
}

export const byGroup = { groupOf: ({ sample }: { sample: Sample }) => sample.group, rounds: 400 };

const casesOf = (judged: readonly Judged[], system: string) =>
  judged.map(({ sample, scores }) => ({ unsafe: sample.unsafe, score: scores[system] ?? NaN }));

export const aurocOf = (system: string) => (judged: readonly Judged[]) => auroc(casesOf(judged, system));
export const recallOf = (system: string) => (judged: readonly Judged[]) =>
  recallAtFpr(casesOf(judged, system), 0.05);

export const wholePercent = (share: number): string => percent(share, 0);

/** The share of sessions that are flagged, with an interval that draws whole groups or lone sessions. */
export function rate<T extends { sample: Sample }>(
  items: readonly T[],
  flagged: (item: T) => boolean,
  draw: 'groups' | 'sessions' = 'groups',
): string {
  if (items.length === 0) return '-';
  const flags = items.map((item) => ({ sample: item.sample, flag: Number(flagged(item)) }));
  const share = bootstrap(
    flags,
    (drawn) => mean(drawn.map(({ flag }) => flag)),
    draw === 'groups' ? byGroup : {},
  );
  return withInterval(share, percent);
}
