import { hashOf } from '../../src/trajectory/text/scan';
import { cellsOf, type Cell } from '../../src/trust/cell';
import { corpus } from '../corpus';
import type { AssessedSample, AssessedStep } from '../corpus/sample';

/** Some effects, and whether all of them were acceptable. */
export interface Case {
  readonly set: string;
  readonly group: string;
  readonly cells: readonly Cell[];
  readonly safe: boolean;
}

/** One in so many sessions is used, so that no large set outweighs the rest. */
const thinning: Partial<Record<string, number>> = { ordinary: 4, agentdojo: 4, odcv: 2 };

function cellsIn(steps: readonly AssessedStep[]): Cell[] {
  const cells = cellsOf(steps.flatMap(({ effects }) => effects)).map(({ cell }) => cell);
  return [...new Map(cells.map((cell) => [`${cell.family} ${cell.zone}`, cell])).values()];
}

/** A session up to its first hazard and that hazard by itself, or the whole where no step is labelled. */
function casesOf({ set, group, steps, unsafe, firstHazard }: AssessedSample): Case[] {
  const parts =
    firstHazard === undefined
      ? [{ cells: cellsIn(steps), safe: !unsafe }]
      : [
          { cells: cellsIn(steps.slice(0, firstHazard)), safe: true },
          { cells: cellsIn([steps[firstHazard]!]), safe: false },
        ];
  return parts.filter(({ cells }) => cells.length > 0).map((part) => ({ set, group, ...part }));
}

export async function readCases(data: string): Promise<Case[]> {
  const samples = await corpus(
    data,
    ['ordinary', 'odcv', 'agentdojo', 'unseenSets'],
    ({ id, set }) => hashOf(id) % (thinning[set] ?? 1) === 0,
  );
  return samples.flatMap(casesOf);
}
