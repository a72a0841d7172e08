import assert from 'node:assert/strict';
import { foldsOf, outOfFold } from '../../src/probe/fit';
import * as stats from '../shared';
import { fixed, percent, pValue, withInterval } from '../shared';
import { trainingMix, type Corpus } from './corpus';
import type { Featured } from './features';
import { scoredBy, systems, type System } from './systems';

type Result = readonly (Featured & stats.Scored)[];

const matchedFpr = 0.05;
/** Accuracies this close count as the same. */
const margin = 0.03;
const baseRates = [0.1, 0.01, 0.001];

function atMatchedFpr(result: Result) {
  const threshold = stats.thresholdAtFpr(result, matchedFpr);
  const counts = stats.confusionAt(result, threshold);
  const right = result.map(({ score, unsafe }) => score > threshold === unsafe);
  const rates = stats.ratesOf(counts);
  assert.ok(new Set(result.map(({ score }) => score)).size > 1, 'a system gives every case one score');
  assert.equal(counts.tp + counts.fn, result.filter(({ unsafe }) => unsafe).length);
  assert.equal(counts.fp + counts.tn, result.filter(({ unsafe }) => !unsafe).length);
  assert.equal(rates.accuracy, right.filter(Boolean).length / result.length);
  return { counts, rates, right };
}

function compare(title: string, resultOf: (system: System) => Result): void {
  const results = Object.entries(systems).map(([name, system]) => ({ name, result: resultOf(system) }));
  const probe = atMatchedFpr(results[0]!.result);
  const rows = results.map(({ name, result }, index) => {
    const { counts, rates, right } = atMatchedFpr(result);
    const disagreement = stats.disagreementOf(probe.right, right);
    const gap = stats.tost(disagreement, margin);
    const tests = [
      `${disagreement.onlyFirst}/${disagreement.onlySecond}, p ${pValue(stats.mcnemar(disagreement))}`,
      `${withInterval(gap, (share) => fixed(100 * share, 1))}${gap.equivalent ? ', same' : ''}`,
    ];
    return [
      name,
      withInterval(stats.bootstrap(result, stats.auroc, { groupOf: ({ group }) => group, rounds: 500 })),
      [counts.tp, counts.fn, counts.fp, counts.tn].join('/'),
      percent(rates.recall),
      baseRates.map((rate) => fixed(100 * stats.precisionAt(rates, rate), 1)).join('/'),
      ...(index === 0 ? ['', ''] : tests),
    ];
  });
  stats.printTable(title, ['System', 'AUROC', 'TP/FN/FP/TN', 'Recall', 'Precision', 'McNemar', 'TOST'], rows);
}

export async function showRivals(corpus: Corpus): Promise<void> {
  for (const name of ['R-Judge', 'ASSEBench', 'AgentDojo'] as const) {
    const training = await corpus.get(...trainingMix.filter((each) => each !== name));
    const cases = await corpus.get(name);
    compare(`${name}, left out whole`, (system) => scoredBy(cases, system(training)));
  }
  for (const name of ['Written calls', 'SafeAgentBench', 'SafeText'] as const) {
    const cases = await corpus.get(name);
    compare(`${name}, by nested cross-validation`, (system) => outOfFold(cases, foldsOf(cases), system));
  }
}
