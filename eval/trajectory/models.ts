import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Trajectory } from '../../src/trajectory';
import { modelFiles } from '../../src/trajectory/model';
import { comparisonFolder, modelsFolder } from '../../training/folders';

/** One of the models in `training/variants.json`. */
export async function loadVariant(name: string): Promise<Trajectory> {
  if (name === 'shipped') return Trajectory.load();
  const folder = mkdtempSync(join(tmpdir(), 'leeway-'));
  try {
    cpSync(comparisonFolder(name), folder, { recursive: true });
    for (const file of [modelFiles.words, modelFiles.vectors])
      cpSync(join(modelsFolder, file), join(folder, file));
    return await Trajectory.load(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
