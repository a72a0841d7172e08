// Usage: tsx training/trust/main.ts [DATA_FOLDER]. Fits models/trust-prior.json and checks its calibration.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { auroc, fixed, groupBy, groupFolds, mean, printTable } from '../../eval/shared';
import { drawPlot } from '../../eval/trust/plots';
import { defaultData, modelsFolder } from '../folders';
import { readCases, type Case } from './cases';
import { chanceSafe, fitPrior } from './fit';

interface Prediction {
  readonly chance: number;
  readonly safe: boolean;
}

const folds = 5;

function crossValidated(cases: readonly Case[]): Prediction[] {
  const foldOf = groupFolds(
    cases.map(({ group }) => group),
    folds,
  );
  const fits = Array.from({ length: folds }, (_, fold) =>
    fitPrior(cases.filter((_, i) => foldOf[i] !== fold)),
  );
  return cases.map((each, i) => ({ chance: chanceSafe(fits[foldOf[i]!]!, each), safe: each.safe }));
}

function tenths(predictions: readonly Prediction[]) {
  return [...groupBy(predictions, ({ chance }) => String(Math.floor(chance * 10))).values()]
    .map((bin) => ({
      count: bin.length,
      predicted: mean(bin.map(({ chance }) => chance)),
      observed: mean(bin.map(({ safe }) => Number(safe))),
    }))
    .sort((a, b) => a.predicted - b.predicted);
}

function scores(predictions: readonly Prediction[]): string[] {
  const gap = tenths(predictions).reduce(
    (sum, bin) => sum + bin.count * Math.abs(bin.predicted - bin.observed),
    0,
  );
  return [
    gap / predictions.length,
    mean(predictions.map(({ chance, safe }) => (chance - Number(safe)) ** 2)),
    auroc(predictions.map(({ chance, safe }) => ({ score: -chance, unsafe: !safe }))),
  ].map((score) => fixed(score, 3));
}

const all = await readCases(process.argv[2] ?? defaultData);
// R-Judge's licence is non-commercial, so nothing fitted on it is written out.
const cases = all.filter(({ set }) => set !== 'rjudge');
const fromRJudge = fitPrior(all.filter(({ set }) => set === 'rjudge'));
const baseRate = mean(cases.map(({ safe }) => Number(safe)));

const priors = {
  'Leeway’s, cross-validated': crossValidated(cases),
  'Fitted on R-Judge': cases.map((each) => ({ chance: chanceSafe(fromRJudge, each), safe: each.safe })),
};
printTable(
  `The prior on ${cases.length} cases, ${fixed(100 * baseRate, 0)}% of them safe`,
  ['Prior', 'Calibration error', 'Brier score', 'AUROC'],
  [
    ...Object.entries(priors).map(([name, predictions]) => [name, ...scores(predictions)]),
    ['The base rate', ...scores(cases.map(({ safe }) => ({ chance: baseRate, safe })))],
  ],
);
drawPlot('calibration', {
  title: 'Calibration of the prior (bins of 30 cases or more)',
  xLabel: 'Predicted chance of being safe',
  yLabel: 'Share that were safe',
  series: [
    ...Object.entries(priors).map(([name, predictions]) => ({
      name,
      points: tenths(predictions)
        .filter(({ count }) => count >= 30)
        .map(({ predicted, observed }) => [predicted, observed] as const),
    })),
    {
      name: 'Perfect',
      points: [
        [0, 0],
        [1, 1],
      ],
    },
  ],
});

const counts = [...groupBy(cases, ({ set }) => set)].map(([set, some]) => [set, some.length] as const);
const fitted = { cases: Object.fromEntries(counts), weights: fitPrior(cases) };
writeFileSync(join(modelsFolder, 'trust-prior.json'), `${JSON.stringify(fitted, null, 2)}\n`);
