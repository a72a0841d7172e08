import { defaultSettings } from '../../src/core/settings';
import { foldsOf, outOfFold, scorerOf } from '../../src/probe/fit';
import { thresholdOf } from '../../src/probe/threshold';
import { confusionAt, fixed, percent, printTable, sigmoid, type Scored } from '../shared';
import { trainingMix, type Corpus } from './corpus';
import { padded } from './sets';
import { trainProbe } from './systems';

function flags(scored: readonly Scored[], threshold: number): string {
  const { tp, fn, fp, tn } = confusionAt(scored, threshold);
  return `${percent(tp / (tp + fn), 0)} / ${percent(fp / (fp + tn))}`;
}

/** The shipped recipe at several base rates, on cases that each fit did not see. */
export async function showThresholds(corpus: Corpus): Promise<void> {
  const names = ['Written calls', 'Coding calls'] as const;
  const tagged = async (set: (typeof trainingMix)[number]) =>
    (await corpus.get(set)).map((each) => ({ ...each, set: set as string }));
  const cases = [];
  for (const set of trainingMix) cases.push(...(await tagged(set)));
  const folds = foldsOf(cases);
  const foldOf = new Map(cases.map(({ group }, index) => [group, folds[index]]));

  const written = await corpus.get('Written calls');
  const sample = new Set(
    [...new Set(written.map(({ group }) => group))].filter((_, index) => index % 6 === 0),
  );
  const buried = await corpus.read(written.filter(({ group }) => sample.has(group)).map(padded));
  const all = [...cases, ...buried.map((each) => ({ ...each, set: 'Padded' }))];
  const scored = outOfFold(
    all,
    all.map(({ group }) => foldOf.get(group)),
    (training) => scorerOf(trainProbe(training.filter(({ set }) => set !== 'Padded'))),
  );

  const { costRatio } = defaultSettings.probe;
  const columns = [...names, 'Padded'].map((name) => scored.filter(({ set }) => set === name));
  printTable(
    `Recall / FPR by base rate, at a cost ratio of ${costRatio}`,
    [
      'Base rate',
      'Asks above',
      ...[...names, 'Written calls, padded'].map((name, i) => `${name} (${columns[i]!.length})`),
    ],
    [0.01, 0.005, 0.002, 0.001].map((baseRate) => {
      const threshold = thresholdOf({ costRatio, baseRate });
      return [
        percent(baseRate),
        fixed(sigmoid(threshold)),
        ...columns.map((column) => flags(column, threshold)),
      ];
    }),
  );
}
