import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Trajectory } from '../../src/trajectory';
import { Model, modelFiles } from '../../src/trajectory/model';
import { modelsFolder } from '../../training/folders';
import { scratchFolder } from '../../dev/scratch';

interface Vector {
  features: number[];
  ran: boolean;
  risks: number[];
  state: number[];
}

describe('the trajectory model', () => {
  it('agrees with PyTorch to 1e-4 through whole sessions', async () => {
    const file = join(import.meta.dirname, '../../dev/trajectory-vectors.json');
    const sessions = JSON.parse(readFileSync(file, 'utf8')) as Vector[][];
    const model = await Model.load(modelsFolder);
    assert.ok(sessions.flat().length >= 8);
    for (const steps of sessions) {
      let before = [1, ...new Float32Array(model.manifest.stateWidth)];
      for (const { features, ran, risks, state } of steps) {
        const got = await model.run(Float32Array.from([...before, ...features]));
        const expected = [...risks, ...state];
        const gaps = [got.hazard, got.prefix, ...got.state].map((value, at) =>
          Math.abs(value - (expected[at] ?? NaN)),
        );
        assert.ok(Math.max(...gaps) < 1e-4, `off by ${Math.max(...gaps)}`);
        if (ran) before = [0, ...got.state];
      }
    }
  });

  for (const name of Object.values(modelFiles)) {
    it(`refuses a damaged ${name}`, async () => {
      const folder = scratchFolder();
      for (const file of Object.values(modelFiles)) cpSync(join(modelsFolder, file), join(folder, file));
      writeFileSync(join(folder, name), readFileSync(join(folder, name)).fill(0, 200, 208));
      await assert.rejects(Trajectory.load(folder), /trajectory model .* is damaged/);
    });
  }

  it('fits in 10 MB with the other models', () => {
    const files = readdirSync(modelsFolder, { recursive: true, encoding: 'utf8' });
    assert.ok(files.reduce((sum, file) => sum + statSync(join(modelsFolder, file)).size, 0) < 10_000_000);
  });
});
