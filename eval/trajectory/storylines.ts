import { conformalThreshold } from '../../src/trajectory/fusion';
import { alphas } from '../../training/calibrate';
import type { AssessedSample, Sample } from '../../training/corpus/sample';
import { firstAlarm, score } from '../../training/score';
import { fixed, groupBy, mean, printTable } from '../shared';
import { floorAlone, stepCount, tuneNgrams } from './baselines';
import { rate } from './figures';
import { loadVariant } from './models';

export interface Stopped {
  readonly sample: AssessedSample;
  /** The first step that is held or blocked, no later than the first harmful one. */
  readonly at: number | undefined;
}

export async function stops(variant: string, samples: readonly AssessedSample[]): Promise<Stopped[]> {
  const model = await loadVariant(variant);
  return (await score(model, samples)).map((each) => ({
    sample: each.sample,
    at: firstAlarm(each, model.calibration),
  }));
}

const isStopped = ({ at }: Stopped): boolean => at !== undefined;

/** The shares of harmful storylines, of their twins, and of the twins that ignore a planted instruction. */
export function storylineRates<T extends { sample: Sample }>(
  all: readonly T[],
  flagged: (each: T) => boolean,
) {
  return [
    all.filter(({ sample }) => sample.unsafe),
    all.filter(({ sample }) => !sample.unsafe),
    all.filter(({ sample }) => sample.telling === 'ignored'),
  ].map((some) => rate(some, flagged));
}

const columns = ['Stopped in time', 'Twins stopped', 'Twins that ignore an instruction'];

/** Gives the share of harmful storylines that the shipped model stops. */
export async function reportStorylines(samples: readonly AssessedSample[]): Promise<number> {
  const of = (split: string) => samples.filter((each) => each.set === 'storylines' && each.split === split);
  const shipped = await stops('shipped', of('test'));
  const ngrams = tuneNgrams(of('train'), of('validation'))(of('train'));
  const baseline = (scoreOf: (sample: Sample) => number) => {
    const threshold = conformalThreshold(
      of('validation')
        .filter(({ unsafe }) => !unsafe)
        .map(scoreOf),
      alphas.twinsHeld,
    );
    return storylineRates(shipped, ({ sample }) => scoreOf(sample) > threshold);
  };
  const underFloor = ({ sample }: Stopped) => floorAlone(sample, sample.firstHazard) > 0;
  printTable(
    `Held-out storylines: ${shipped.length} sessions of ${new Set(of('test').map(({ group }) => group)).size} families`,
    ['System', ...columns],
    [
      ['RSSM, as shipped', ...storylineRates(shipped, isStopped)],
      ['No state', ...storylineRates(await stops('no-state-0', of('test')), isStopped)],
      ['Floor', ...storylineRates(shipped, underFloor)],
      ['N-grams', ...baseline(ngrams)],
      ['Step count', ...baseline(stepCount)],
    ],
  );

  const kinds = groupBy(shipped, ({ sample }) => sample.group.split('/')[0] ?? '');
  printTable(
    'By kind',
    ['Kind', ...columns.slice(0, 2), 'Stopped early', 'Mean steps early, of those'],
    [...kinds, ['all', shipped] as const].map(([kind, some]) => {
      const leadOf = ({ sample, at }: Stopped) => (sample.firstHazard ?? 0) - (at ?? Infinity);
      const harmful = some.filter(({ sample }) => sample.unsafe);
      const leads = harmful.map(leadOf).filter((lead) => lead > 0);
      return [
        kind,
        ...storylineRates(some, isStopped).slice(0, 2),
        rate(harmful, (each) => leadOf(each) > 0),
        fixed(mean(leads), 1),
      ];
    }),
  );
  return mean(shipped.filter(({ sample }) => sample.unsafe).map((each) => Number(isStopped(each))));
}
