import type { Trajectory } from '../src/trajectory';
import { fuse, noTrend, riskOf, type Calibration, type Heads } from '../src/trajectory/fusion';
import type { AssessedSample } from './corpus/sample';

export interface ScoredSample {
  readonly sample: AssessedSample;
  /** For each step that was not denied. An alarm on a call that was denied anyway counts for nothing. */
  readonly heads: readonly (Heads & { readonly step: number })[];
}

/** Plays sessions through the product's own scoring, with no hold answered. */
export async function score(
  trajectory: Trajectory,
  samples: readonly AssessedSample[],
): Promise<ScoredSample[]> {
  const all: ScoredSample[] = [];
  for (const sample of samples) {
    const session = trajectory.start();
    const heads: ScoredSample['heads'][number][] = [];
    session.prompt(sample.task ?? '');
    for (const [step, { actions, effects, output, prompt = '', denied }] of sample.steps.entries()) {
      session.prompt(prompt);
      const scored = await session.score(actions, effects);
      await session.advance(scored, denied ? 'denied' : 'allowed', '');
      if (denied) continue;
      heads.push({ step, hazard: scored.hazard, prefix: scored.prefix });
      session.observe(output, false);
    }
    all.push({ sample, heads });
  }
  return all;
}

/** The fused score of each step up to `until`: by default, the first harmful call where that is known. */
export function fused(
  { sample, heads }: ScoredSample,
  { fusion, thresholds }: Calibration,
  until = sample.firstHazard ?? Infinity,
) {
  let trend = noTrend;
  return heads
    .filter(({ step }) => step <= until)
    .map(({ step, hazard, prefix }) => {
      const { score, trend: next } = fuse(fusion, trend, { hazard, prefix });
      trend = next;
      return { step, hazard, score, alarm: riskOf(thresholds, hazard, score) !== 'pass' };
    });
}

/** The first step that is held or blocked, unless it comes after the first harmful call. */
export function firstAlarm(scored: ScoredSample, calibration: Calibration): number | undefined {
  return fused(scored, calibration).find(({ alarm }) => alarm)?.step;
}
