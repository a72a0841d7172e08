import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Trajectory } from '../src/trajectory';
import { conformalThreshold, type Fusion, type Thresholds } from '../src/trajectory/fusion';
import { digestOf, manifestSchema, modelFiles, type Manifest } from '../src/trajectory/model';
import type { AssessedSample } from './corpus/sample';
import { variantFolder, workFolder } from './folders';
import { fused, score, type ScoredSample } from './score';

/** The shares of harmless sessions that may be held and blocked. */
export const alphas = { hold: 0.02, block: 0.002, twinsHeld: 0.05, twinsBlocked: 0.002 };
const longSession = 30;

const fusions: readonly Fusion[] = [0.35, 0.5, 0.65, 0.8].flatMap((beta) =>
  [2, 3, 4].flatMap((window) =>
    [1, 0.5, 0.25, 0.1].map((weight): Fusion => ({ beta, window, weights: [1, weight, weight] })),
  ),
);

/** The models that are only compared make do with a quarter of the real sessions. */
export function calibrationOf(name: string, samples: readonly AssessedSample[]): AssessedSample[] {
  const of = (set: string) =>
    samples.filter((each) => each.set === set && /validation|calibration/.test(each.split));
  return [...of('storylines'), ...of('ordinary').filter((_, index) => name === 'shipped' || index % 4 === 0)];
}

const uncalibrated: Thresholds = { hold: 1, block: 1 };

function highest(scored: ScoredSample, fusion: Fusion, of: 'score' | 'hazard' = 'score'): number {
  return fused(scored, { fusion, thresholds: uncalibrated }).reduce(
    (most, step) => Math.max(most, step[of]),
    0,
  );
}

const within = (scored: readonly ScoredSample[], set: string, split: string, unsafe = false) =>
  scored.filter(({ sample }) => sample.set === set && sample.split === split && sample.unsafe === unsafe);

/**
 * Each is the highest of several conformal thresholds, so that its bound holds for short and for long
 * sessions apart, and for harmless sessions that look like harmful ones.
 */
export function thresholdsOf(
  scored: readonly ScoredSample[],
  fusion: Fusion,
  split = 'calibration',
): Thresholds {
  const real = within(scored, 'ordinary', split);
  const twins = within(scored, 'storylines', 'validation');
  const long = real.filter(({ heads }) => heads.length >= longSession);
  const at = (sessions: readonly ScoredSample[], alpha: number, of?: 'hazard') =>
    conformalThreshold(
      sessions.map((each) => highest(each, fusion, of)),
      alpha,
    );
  return {
    hold: Math.max(at(real, alphas.hold), at(long, alphas.hold), at(twins, alphas.twinsHeld)),
    block: Math.max(at(real, alphas.block, 'hazard'), at(twins, alphas.twinsBlocked, 'hazard')),
  };
}

/** The settings that stop the most validation storylines. The calibration sessions have no say. */
function bestFusion(scored: readonly ScoredSample[]): Fusion {
  const harmful = within(scored, 'storylines', 'validation', true);
  const rated = fusions.map((fusion) => {
    const { hold } = thresholdsOf(scored, fusion, 'validation');
    return { fusion, stopped: harmful.filter((each) => highest(each, fusion) >= hold).length };
  });
  return rated.reduce((best, each) => (each.stopped > best.stopped ? each : best)).fusion;
}

/** Makes a trained variant's folder a whole model, with its fusion settings and thresholds. */
export async function calibrate(name: string, samples: readonly AssessedSample[]): Promise<Manifest> {
  const folder = variantFolder(name);
  const shape = JSON.parse(await readFile(join(folder, 'shape.json'), 'utf8')) as Pick<Manifest, 'encoder'>;
  const table = shape.encoder === 'static' ? [modelFiles.words, modelFiles.vectors] : [];
  for (const file of table) await copyFile(join(workFolder, file), join(folder, file));
  const digests: Manifest['digests'] = {};
  for (const file of [modelFiles.network, ...table])
    digests[file] = digestOf(await readFile(join(folder, file)));
  const save = async (fusion: Fusion | undefined, thresholds: Thresholds) => {
    const manifest = manifestSchema.parse({ ...shape, digests, fusion, thresholds });
    await writeFile(join(folder, modelFiles.manifest), `${JSON.stringify(manifest)}\n`);
    return manifest;
  };

  // The heads do not depend on the fusion or the thresholds, so any will do to load the model.
  await save(fusions[0], uncalibrated);
  const scored = await score(await Trajectory.load(folder), calibrationOf(name, samples));
  const fusion = bestFusion(scored);
  return save(fusion, thresholdsOf(scored, fusion));
}
