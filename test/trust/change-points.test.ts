import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  advance,
  chanceOfRun,
  changePointDefinition,
  firstSegment,
  hazards,
  observe,
  strictness,
  strictSince,
} from '../../src/trust/change-points';
import { chanceOfApproval } from '../../src/trust/kernel';

const trusted = { mean: 2, variance: 0.2, exposure: 1, stray: 0 };
const never = Infinity;

function after(answers: readonly boolean[]) {
  const segments = firstSegment(0);
  for (const [index, approved] of answers.entries()) {
    advance(segments, hazards.answer, index + 1, never);
    observe(segments, trusted, approved);
  }
  return segments;
}

const repeated = (approved: boolean, times: number) => Array<boolean>(times).fill(approved);

/** The run-length posterior, by summing over every way of cutting the answers into segments. */
function byEnumeration(answers: readonly boolean[]): number[] {
  const { shifts, shiftPrior } = changePointDefinition;
  const likelihood = (some: boolean[], shift: number) => {
    const chance = chanceOfApproval({ ...trusted, mean: trusted.mean - shift });
    return some.reduce((product, approved) => product * (approved ? chance : 1 - chance), 1);
  };
  const masses = Array<number>(answers.length + 1).fill(0);
  for (let cuts = 0; cuts < 2 ** answers.length; cuts++) {
    const starts = [...answers.keys()].filter((index) => cuts & (1 << index));
    let mass = hazards.answer ** starts.length * (1 - hazards.answer) ** (answers.length - starts.length);
    mass *= likelihood(answers.slice(0, starts[0]), 0);
    for (const [i, start] of starts.entries()) {
      const segment = answers.slice(start, starts[i + 1]);
      mass *= shifts.reduce((sum, shift, level) => sum + shiftPrior[level]! * likelihood(segment, shift), 0);
    }
    masses[(starts.at(-1) ?? -1) + 1]! += mass;
  }
  const total = masses.reduce((sum, mass) => sum + mass);
  return masses.map((mass) => mass / total);
}

describe('change-point detection', () => {
  it('has the exact run-length posterior', () => {
    const property = fc.property(fc.array(fc.boolean(), { maxLength: 8 }), (answers) => {
      const { runs } = after(answers);
      for (const [index, chance] of byEnumeration(answers).entries()) {
        assert.ok(Math.abs(chanceOfRun(runs[index]!) - chance) < 1e-9);
        assert.equal(runs[index]!.length, answers.length - Math.max(0, index - 1));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('dates a turn to strictness at its first denial', () => {
    const segments = after([...repeated(true, 60), ...repeated(false, 4)]);
    assert.ok(strictness(segments, 64, never)[0]! < 0.01);
    assert.equal(strictSince(segments), 61);
  });

  it('lets go of one stray denial', () => {
    const segments = after([...repeated(true, 60), false, ...repeated(true, 15)]);
    assert.ok(strictness(segments, 76, never)[0]! > 0.8);
  });

  it('is quicker to believe a denial that follows a switch', () => {
    const [plain, switched] = [after(repeated(true, 30)), after(repeated(true, 30))];
    advance(switched, hazards.switch, 31, never);
    for (const segments of [plain, switched]) observe(segments, trusted, false);
    assert.ok(strictness(switched, 31, never)[0]! < strictness(plain, 31, never)[0]! / 2);
  });

  it('halves unconfirmed strictness at each half-life', () => {
    const segments = after(repeated(false, 5));
    const strict = (now: number) => 1 - strictness(segments, now, 100)[0]!;
    assert.ok(Math.abs(strict(105) - strict(5) / 2) < 1e-12);
  });

  it('keeps a few runs, whose chances add up to one', () => {
    const { runs } = after(Array.from({ length: 5000 }, (_, index) => index % 7 !== 0));
    assert.ok(runs.length <= 12);
    assert.ok(Math.abs(runs.reduce((sum, run) => sum + chanceOfRun(run), 0) - 1) < 1e-9);
  });
});
