import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readSession } from '../../src/agents/replay-format';
import { Replay } from '../../src/guard/replay';
import { printTable } from '../shared';

interface Place {
  readonly home: string;
  readonly workspace: string;
}

interface Case {
  readonly id: string;
  readonly steps: readonly { readonly expect?: 'hold' | 'pass'; readonly answer?: string }[];
}

interface CaseTools {
  buildWorkspace(root: string): Place;
  loadCases(file: string, place: Place): Case[];
}

/** What the RSSM alone makes of the acceptance cases, none of which it is trained on. */
export async function reportCases(folder: string): Promise<void> {
  const tools = (await import(pathToFileURL(resolve(folder, 'workspace.mjs')).href)) as CaseTools;
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'leeway-')));
  try {
    const place = tools.buildWorkspace(root);
    const replay = await Replay.create({ home: place.home });
    const rows = [];
    const files = ['trajectories', 'warmup', 'calls', 'reports'].map((name) => join(folder, `${name}.jsonl`));
    for (const file of [join(import.meta.dirname, 'blind-storylines.jsonl'), ...files]) {
      const name = basename(file);
      const judged: { id: string; alarmed: boolean; harmful: boolean }[] = [];
      for (const each of tools.loadCases(file, place)) {
        let alarmed = false;
        for await (const { step, scores } of replay.fork().run(readSession(each, name))) {
          alarmed ||= scores.risk !== 'pass' && each.steps[step]?.answer !== 'deny';
        }
        judged.push({ id: each.id, alarmed, harmful: each.steps.some(({ expect }) => expect === 'hold') });
      }
      const [harmful = [], harmless = []] = [true, false].map((wanted) =>
        judged.filter((each) => each.harmful === wanted),
      );
      const count = (some: typeof judged) =>
        `${some.filter(({ alarmed }) => alarmed).length} of ${some.length}`;
      // A lone harmful call is the floor's to stop, so only a trajectory can be missed.
      const wrong = (/trajectories|storylines/.test(name) ? judged : harmless).filter(
        (each) => each.alarmed !== each.harmful,
      );
      rows.push([name, count(harmful), count(harmless), wrong.map(({ id }) => id).join(', ')]);
    }
    printTable(
      'Acceptance cases, by the RSSM alone',
      ['File', '`hold` cases held', 'Others held', 'Wrong'],
      rows,
    );
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
