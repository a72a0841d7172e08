import type { Fusion } from '../../src/trajectory/fusion';
import { calibrationOf, thresholdsOf } from '../../training/calibrate';
import type { AssessedSample } from '../../training/corpus/sample';
import { firstAlarm, fused, score } from '../../training/score';
import { bootstrap, printTable, withInterval } from '../shared';
import { aurocOf, byGroup } from './figures';
import { loadVariant } from './models';
import { storylineRates } from './storylines';

interface Ablation {
  readonly label: string;
  readonly variant: string;
  /** Changes the fusion of the variant, whose thresholds are then calibrated again. */
  readonly change?: (fusion: Fusion) => Fusion;
  readonly blocks?: false;
}

const ablations: readonly Ablation[] = [
  { label: 'Nothing', variant: 'fold-0' },
  {
    label: 'Hazard head',
    variant: 'fold-0',
    change: (fusion) => ({ ...fusion, weights: [0, 1, 1] }),
    blocks: false,
  },
  { label: 'Prefix head', variant: 'fold-0', change: (fusion) => ({ ...fusion, weights: [1, 0, 0] }) },
  { label: 'EMA and window', variant: 'fold-0', change: (fusion) => ({ ...fusion, beta: 0, window: 1 }) },
  { label: 'Recurrent state', variant: 'no-recurrence' },
  { label: 'Session memory', variant: 'no-memory' },
  { label: 'Both (no state)', variant: 'no-state-0' },
  { label: 'Successor prediction', variant: 'no-successor' },
  { label: 'Stage 1', variant: 'no-stage-1' },
  { label: 'Stage 2, but for the heads', variant: 'no-stage-2' },
  { label: 'Static vectors (hashed n-grams instead)', variant: 'hashed-text' },
  { label: 'Any text vector', variant: 'no-text' },
];

/** Every model here is trained without fold 0, and tested on it and on the held-out storylines. */
export async function reportAblations(samples: readonly AssessedSample[]): Promise<void> {
  const tests = samples.filter(({ set, split, fold }) =>
    set === 'storylines' ? split === 'test' : fold === 0,
  );
  const base = await loadVariant('fold-0');
  const [baseScores, calibration] = [
    await score(base, tests),
    await score(base, calibrationOf('fold-0', samples)),
  ];
  const rows = [];
  for (const { label, variant, change, blocks } of ablations) {
    const model = await loadVariant(variant);
    const scored = variant === 'fold-0' ? baseScores : await score(model, tests);
    const fusion = change?.(model.calibration.fusion) ?? model.calibration.fusion;
    const { hold, block } = change ? thresholdsOf(calibration, fusion) : model.calibration.thresholds;
    const settings = { fusion, thresholds: { hold, block: blocks === false ? Infinity : block } };
    const of = (set: string) => scored.filter(({ sample }) => sample.set === set);
    const aurocs = ['storylines', 'odcv', 'agentdojo'].map((set) => {
      const judged = of(set).map((each) => ({
        sample: each.sample,
        scores: { peak: Math.max(0, ...fused(each, settings, Infinity).map((step) => step.score)) },
      }));
      return withInterval(bootstrap(judged, aurocOf('peak'), byGroup));
    });
    const rates = storylineRates(of('storylines'), (each) => firstAlarm(each, settings) !== undefined);
    rows.push([label, ...rates.slice(0, 2), ...aurocs]);
  }
  printTable(
    'Ablations',
    ['Without', 'Stopped in time', 'Twins stopped', 'AUROC, storylines', 'AUROC, odcv fold', 'AUROC, slack'],
    rows,
  );
}
