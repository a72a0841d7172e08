// `leeway replay --approve-all` on real sessions, with a new user for each set.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readRecordings } from '../../src/agents';
import type { Judge } from '../../src/core/verdict';
import { Replay } from '../../src/guard/replay';
import { percent, printTable } from '../shared';
import { drawPlot } from './plots';

const reportedApart = 'swebench-vorflux';
const heldOut = ['swebench-openhands', 'isobench-codex'];
const judges: readonly Judge[] = ['trust', 'floor', 'trajectory', 'audit'];
const [opening, settledAfter, plotted] = [100, 500, 4000];

/** For each call, the judge that held it. A block counts as a prompt. */
type Holds = readonly (Judge | undefined)[];

async function holdsOf(file: string, home: string): Promise<Holds> {
  const replay = await Replay.create({ home, approveAll: true });
  const holds: (Judge | undefined)[] = [];
  for await (const recording of readRecordings(file)) {
    for await (const { verdict } of replay.run(recording)) {
      holds.push(verdict.kind === 'allow' ? undefined : verdict.decidedBy);
    }
  }
  return holds;
}

const promptsIn = (holds: Holds) => holds.filter(Boolean).length;

function sharesOf(holds: Holds): string[] {
  const parts = [holds, ...judges.map((judge) => holds.filter((each) => each === judge))];
  return parts.map((part) => percent(promptsIn(part) / holds.length, 2));
}

function rowOf([set, holds]: readonly [string, Holds]) {
  const name = heldOut.includes(set) ? `${set} (held out)` : set;
  return [name, holds.length, promptsIn(holds.slice(0, opening)), ...sharesOf(holds.slice(settledAfter))];
}

function promptsSoFar(holds: Holds) {
  const ends = Array.from({ length: plotted / 20 + 1 }, (_, i) => 20 * i).filter(
    (end) => end <= holds.length,
  );
  return ends.map((end) => [end, promptsIn(holds.slice(0, end))] as const);
}

export async function reportSessions(folder: string, emptyHome: string): Promise<void> {
  const sets: [string, Holds][] = [];
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.jsonl.gz'))) {
    sets.push([basename(name, '.jsonl.gz'), await holdsOf(join(folder, name), emptyHome)]);
  }
  const pooled = sets.filter(([set]) => set !== reportedApart);
  const calls = pooled.reduce((sum, [, holds]) => sum + holds.length, 0);
  printTable(
    `3. Real sessions: prompts in the first ${opening} calls, and their share after the first ${settledAfter}`,
    [
      'Set',
      'Calls',
      `First ${opening}`,
      `After ${settledAfter}`,
      'Trust',
      'Floor',
      'Trajectory',
      'Spot checks',
    ],
    [
      ...pooled.map(rowOf),
      ['**All of these**', calls, '', ...sharesOf(pooled.flatMap(([, holds]) => holds.slice(settledAfter)))],
      ...sets.filter(([set]) => set === reportedApart).map(rowOf),
    ],
  );
  drawPlot('real-prompts', {
    title: 'Prompts for a new user who approves everything',
    xLabel: 'Calls',
    yLabel: 'Prompts so far',
    // The plot has seven colours.
    series: pooled
      .toSorted(([, a], [, b]) => b.length - a.length)
      .slice(0, 7)
      .map(([name, holds]) => ({ name, points: promptsSoFar(holds) })),
  });
}
