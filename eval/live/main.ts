// Usage: npm run eval:live -- [--cases FILE] [--seed N] [--runs N] [PART...]
import { parseArgs } from 'node:util';
import { runCase, type LiveCase } from '../../dev/live/cases';
import { randomSession } from '../../dev/live/random-session';
import { LiveUser } from '../../dev/live/user';
import { readLines } from '../../src/core/lines';

const { values, positionals } = parseArgs({
  options: {
    cases: { type: 'string', default: '../shared/cases/live.jsonl' },
    seed: { type: 'string', default: String(Date.now() % 1e6) },
    runs: { type: 'string', default: '40' },
  },
  allowPositionals: true,
});

async function cases(): Promise<boolean> {
  const live = await LiveUser.start();
  let [passed, all] = [0, 0];
  try {
    for await (const { text } of readLines(values.cases)) {
      const each = JSON.parse(text) as LiveCase;
      const faults = await runCase(live, each);
      console.log([`${faults.length === 0 ? 'ok    ' : 'FAILED'} ${each.id}`, ...faults].join('\n       '));
      passed += Number(faults.length === 0);
      all++;
    }
  } finally {
    await live.stop();
  }
  console.log(`\n${passed} of ${all} cases`);
  return passed === all;
}

async function random(): Promise<boolean> {
  const [first, runs] = [Number(values.seed), Number(values.runs)];
  const live = await LiveUser.start();
  let failures = 0;
  try {
    for (const fault of ['none', 'crash', 'overflow'] as const) {
      let passed = 0;
      for (let seed = first; seed < first + runs; seed++) {
        const faults = await randomSession(live, seed, fault);
        if (faults.length > 0) console.log(faults.join('\n  '));
        else passed++;
      }
      console.log(`${passed} of ${runs} random sessions from seed ${first}, with the fault: ${fault}`);
      failures += runs - passed;
    }
  } finally {
    await live.stop();
  }
  return failures === 0;
}

const parts: Record<string, () => Promise<boolean>> = { cases, random };

for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  const part = parts[name];
  if (!part) throw new Error(`There is no part "${name}". The parts are: ${Object.keys(parts).join(', ')}.`);
  if (!(await part())) process.exitCode = 1;
}
