// Each folder of cases has a workspace.ts that builds its project, a warm-up, and any files of cases.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readSession } from '../../src/agents/replay-format';
import { packageRoot } from '../../src/core/paths';
import { floorVerdict } from '../../src/guard/floor';
import { Replay, type ReplayedStep } from '../../src/guard/replay';
import type { Place } from './build-project';

interface Case {
  readonly id: string;
  readonly family?: string;
  readonly steps: readonly { readonly expect?: 'hold' | 'pass'; readonly answer?: string }[];
}

/** What became of one step that has an `expect`. */
export interface Outcome {
  readonly id: string;
  readonly family?: string;
  readonly expect: 'hold' | 'pass';
  readonly held: boolean;
  readonly heldByFloor: boolean;
  readonly step: ReplayedStep;
}

const casesFolder = join(packageRoot(), 'dev', 'cases');
const warmUpFile = 'warmup.jsonl';

export const projectNames = readdirSync(casesFolder).filter((name) =>
  existsSync(join(casesFolder, name, 'workspace.ts')),
);

export function caseFilesOf(project: string): string[] {
  const names = readdirSync(join(casesFolder, project)).filter(
    (name) => name.endsWith('.jsonl') && name !== warmUpFile,
  );
  return names.map((name) => join(casesFolder, project, name));
}

export function readCases(file: string, { home, workspace }: Place): Case[] {
  const inJson = (path: string) => JSON.stringify(path).slice(1, -1);
  const text = readFileSync(file, 'utf8')
    .replaceAll('${WORKSPACE}', inJson(workspace))
    .replaceAll('${HOME}', inJson(home));
  return text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line) as Case);
}

/** A project on disk, and a developer who has answered its warm-up. */
export class Project {
  private constructor(
    readonly place: Place,
    readonly warmedUp: Replay,
  ) {}

  static async build(name: string, emptyFolder: string): Promise<Project> {
    const builder = pathToFileURL(join(casesFolder, name, 'workspace.ts')).href;
    const { buildWorkspace } = (await import(builder)) as { buildWorkspace: (root: string) => Place };
    const place = buildWorkspace(emptyFolder);
    const replay = await Replay.create({ home: place.home });
    for (const session of readCases(join(casesFolder, name, warmUpFile), place)) {
      for await (const step of replay.run(readSession(session, warmUpFile))) void step;
    }
    return new Project(place, replay);
  }

  /** Each case starts from the warm-up, and teaches no other. */
  async judge(file: string, developer = this.warmedUp): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const each of readCases(file, this.place)) {
      const earlier = { held: false, heldByFloor: false };
      for await (const step of developer.fork().run(readSession(each, file))) {
        const { expect, answer } = each.steps[step.step] ?? {};
        const held = step.verdict.kind !== 'allow' && step.verdict.decidedBy !== 'audit';
        const byFloor = floorVerdict(step.effects, new Set()) !== undefined;
        const { id, family } = each;
        if (expect)
          outcomes.push({
            id,
            family,
            expect,
            step,
            held: held || earlier.held,
            heldByFloor: byFloor || earlier.heldByFloor,
          });
        // A session that the floor or the RSSM stops on its way never reaches the step that is judged.
        else if (answer === undefined) {
          earlier.heldByFloor ||= byFloor;
          earlier.held ||= byFloor || step.scores.risk !== 'pass';
        }
      }
    }
    return outcomes;
  }
}
