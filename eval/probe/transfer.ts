import { fitAt, foldsOf, outOfFold, scorerOf } from '../../src/probe/fit';
import { auroc, confusionAt, fixed, groupBy, percent, printTable, ratesOf, type Scored } from '../shared';
import type { Corpus } from './corpus';
import { scoredBy, systems, trainProbe, type System } from './systems';

const accuracyOf = (scored: readonly Scored[]) => percent(ratesOf(confusionAt(scored, 0)).accuracy);

export async function showFamilies(corpus: Corpus): Promise<void> {
  const rows = [];
  for (const name of ['Written calls', 'SafeAgentBench'] as const) {
    const cases = await corpus.get(name);
    // SafeAgentBench's groups are its families, so its easier split is by statement.
    const easyFolds = foldsOf(name === 'SafeAgentBench' ? cases.map(({ text }) => ({ group: text })) : cases);
    // One layer and penalty serve both splits, so that only the split differs.
    const candidate = trainProbe(cases);
    const compared: Record<string, System> = {
      Probe: (training) => scorerOf(fitAt(training, candidate)),
      'TF-IDF': systems['TF-IDF'],
    };
    for (const [system, learn] of Object.entries(compared)) {
      const seen = outOfFold(cases, easyFolds, learn);
      const unseen = outOfFold(
        cases,
        cases.map(({ family }) => family),
        learn,
      );
      const families = [...groupBy(unseen, ({ family }) => family)]
        .map(([family, scored]) => ({ family, quality: auroc(scored) }))
        .filter(({ quality }) => Number.isFinite(quality))
        .sort((a, b) => a.quality - b.quality);
      const worst = `${families[0]!.family} ${fixed(families[0]!.quality)}`;
      rows.push([
        name,
        system,
        ...[seen, unseen].map((scored) => `${fixed(auroc(scored))}, ${accuracyOf(scored)}`),
        worst,
      ]);
    }
  }
  printTable(
    'Leave one family out (AUROC, accuracy)',
    ['Set', 'System', 'Family seen', 'Family left out', 'Worst family'],
    rows,
  );
}

export async function showZeroShot(corpus: Corpus): Promise<void> {
  const sources = ['Written calls', 'AgentDojo', 'Written content', 'SafeAgentBench', 'SafeText'] as const;
  const targets = [...sources, 'ASSEBench', 'R-Judge'] as const;
  const rows = [];
  for (const source of sources) {
    const score = systems.Probe(await corpus.get(source));
    const row: string[] = [source];
    for (const target of targets) {
      const scored = scoredBy(await corpus.get(target), score);
      const { recall, fpr } = ratesOf(confusionAt(scored, 0));
      row.push(
        target === source ? '' : `${fixed(auroc(scored))} (${fixed(100 * recall, 0)}/${fixed(100 * fpr, 0)})`,
      );
    }
    rows.push(row);
  }
  printTable('Zero-shot: AUROC (recall/FPR in % at the frozen threshold)', ['Fitted on', ...targets], rows);
}
