import assert from 'node:assert/strict';
import { randomSession } from '../../dev/live/random-session';
import { LiveUser } from '../../dev/live/user';

const first = Number(process.env.FUZZ_SEED ?? 14);

describe("undo after a program's random changes", () => {
  let live: LiveUser;
  before(async () => (live = await LiveUser.start()));
  after(() => live.stop());

  for (const [fault, runs] of [
    ['none', 6],
    ['crash', 2],
    ['overflow', 2],
  ] as const) {
    it(`takes them back and keeps the developer's, with the fault: ${fault}`, async () => {
      for (let seed = first; seed < first + runs; seed++)
        assert.deepEqual(await randomSession(live, seed, fault), []);
    });
  }
});
