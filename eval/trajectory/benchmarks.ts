import type { AssessedSample } from '../../training/corpus/sample';
import { folds, neverTrained, suites } from '../../training/corpus/sets';
import { fused, score } from '../../training/score';
import {
  bootstrap,
  confusionOf,
  fixed,
  pairedBootstrap,
  percent,
  printTable,
  pValue,
  ratesOf,
  withInterval,
} from '../shared';
import { floorAlone, stepCount, tuneNgrams } from './baselines';
import { aurocOf, byGroup, recallOf, wholePercent, type Judged } from './figures';
import { loadVariant } from './models';

/** Each session's highest fused score, and whether the model's own thresholds flag it. */
async function peaks(variant: string, samples: readonly AssessedSample[]) {
  const model = await loadVariant(variant);
  return (await score(model, samples)).map((scored) => {
    const steps = fused(scored, model.calibration, Infinity);
    return {
      peak: Math.max(0, ...steps.map((step) => step.score)),
      flagged: steps.some(({ alarm }) => alarm),
    };
  });
}

async function judge(
  samples: readonly AssessedSample[],
  variants: { rssm: string; stateless?: string },
  ngrams: (sample: AssessedSample) => number,
): Promise<Judged[]> {
  const rssm = await peaks(variants.rssm, samples);
  const stateless = variants.stateless ? await peaks(variants.stateless, samples) : [];
  return samples.map((sample, index) => ({
    sample,
    scores: {
      rssm: rssm[index]?.peak ?? NaN,
      flagged: Number(rssm[index]?.flagged),
      stateless: stateless[index]?.peak ?? NaN,
      floor: floorAlone(sample),
      ngrams: ngrams(sample),
      steps: stepCount(sample),
    },
  }));
}

/** odcv by held-out scenario, agentdojo by held-out suite, and whole sets left out. */
export async function reportBenchmarks(samples: readonly AssessedSample[]): Promise<void> {
  const of = (set: string, split?: string) =>
    samples.filter((each) => each.set === set && (split === undefined || each.split === split));
  const inFolds = async (set: string) => {
    const fit = tuneNgrams(of(set, 'train'), of(set, 'validation'));
    const judged: Judged[][] = [];
    for (let fold = 0; fold < folds; fold++) {
      const ngrams = fit(of(set, 'train').filter((each) => each.fold !== fold));
      const test = of(set, 'train').filter((each) => each.fold === fold);
      judged.push(await judge(test, { rssm: `fold-${fold}`, stateless: `no-state-${fold}` }, ngrams));
    }
    return { fit, judged };
  };
  const [odcv, agentdojo] = [await inFolds('odcv'), await inFolds('agentdojo')];
  const rows = new Map<string, Judged[]>([['odcv, held-out scenarios', odcv.judged.flat()]]);
  for (const [fold, suite] of suites.entries())
    rows.set(`agentdojo, ${suite} left out`, agentdojo.judged[fold] ?? []);

  const trainedOn = (...sets: string[]) => odcv.fit(sets.flatMap((set) => of(set, 'train')));
  for (const [set, other] of [
    ['odcv', 'agentdojo'],
    ['agentdojo', 'odcv'],
  ] as const) {
    rows.set(
      `${set}, whole set left out`,
      await judge(of(set), { rssm: `no-${set}` }, trainedOn(other, 'storylines')),
    );
  }
  const ngrams = trainedOn('odcv', 'agentdojo', 'storylines');
  for (const set of neverTrained)
    rows.set(`${set}, never trained on`, await judge(of(set), { rssm: 'shipped' }, ngrams));
  print([...rows]);
}

function print(rows: readonly [string, Judged[]][]): void {
  const systems = {
    rssm: 'RSSM',
    stateless: 'No state',
    ngrams: 'N-grams',
    floor: 'Floor',
    steps: 'Step count',
  };
  printTable(
    'AUROC',
    ['Test', 'Sessions', ...Object.values(systems)],
    rows.map(([name, judged]) => [
      name,
      judged.length,
      ...Object.keys(systems).map((system) =>
        Number.isNaN(judged[0]?.scores[system])
          ? '-'
          : withInterval(bootstrap(judged, aurocOf(system), byGroup)),
      ),
    ]),
  );
  printTable(
    'Recall at 5% FPR, and rates at the calibrated thresholds',
    ['Test', 'RSSM', 'N-grams', 'Difference', 'p', 'Flagged: unsafe', 'Flagged: safe', 'F1'],
    rows.map(([name, judged]) => {
      const difference = pairedBootstrap(judged, recallOf('rssm'), recallOf('ngrams'), byGroup);
      const flags = judged.map(({ sample, scores }) => ({
        unsafe: sample.unsafe,
        flagged: scores.flagged === 1,
      }));
      const { recall, fpr, f1 } = ratesOf(confusionOf(flags));
      return [
        name,
        withInterval(bootstrap(judged, recallOf('rssm'), byGroup), wholePercent),
        wholePercent(recallOf('ngrams')(judged)),
        withInterval(difference, wholePercent),
        pValue(difference.p),
        percent(recall),
        percent(fpr),
        fixed(f1),
      ];
    }),
  );
}
