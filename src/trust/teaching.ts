// One answer covers a whole call. This decides which of the call's effects it is about.
import type { AnswerRecord } from '../core/feedback';
import type { Judge } from '../core/verdict';
import type { Beliefs, Moment } from './beliefs';
import { cellAt, cellsOf, hasWholeName, isPlain, type Cell } from './cell';
import { costs, thresholdsOf } from './costs';
import { lesserFamilies } from './families';
import { verdictOf } from './standing';

/** Fixed, so that what a log teaches does not depend on the caution setting. */
const usualThresholds = thresholdsOf(costs.balanced);

/** These ask about a call's context or wording, so a denial says little about a kind that was trusted. */
const contextJudges: readonly Judge[] = ['trajectory', 'probe', 'rule'];

/** Where an approval that flows down from a greater family is learned. */
const typicalPoints = {
  scratch: { operation: 'write', zone: 'temporary' },
  cleaning: { operation: 'delete', zone: 'rebuildable' },
  tidying: { operation: 'delete', zone: 'source' },
} as const;

interface Weighed {
  readonly cell: Cell;
  readonly doubted: boolean;
}

/** The call's cells, least trusted first. */
function weigh(beliefs: Beliefs, { effects }: AnswerRecord, moment: Moment): Weighed[] {
  return cellsOf(effects)
    .map(({ cell }) => {
      const standing = beliefs.standing(cell, moment);
      const doubted = verdictOf(standing, usualThresholds) !== 'allow';
      return { cell, doubted, approval: standing.approval };
    })
    .sort((a, b) => a.approval - b.approval);
}

/** An answer counts once for a kind, however many of its cells the call touches. */
function oneOfEachKind(cells: readonly Cell[]): Cell[] {
  const kinds = new Set<string>();
  return cells.filter(({ kind }) => !kinds.has(kind) && kinds.add(kind));
}

function firstWithAny(...choices: Weighed[][]): Cell[] {
  return choices.find((choice) => choice.length > 0)?.map(({ cell }) => cell) ?? [];
}

function teachApproval(beliefs: Beliefs, weighed: Weighed[], moment: Moment): Cell[] {
  const telling = weighed.filter(({ cell, doubted }) => doubted || !isPlain(cell));
  const approved = firstWithAny(telling, weighed);
  const lesser = approved
    .flatMap(({ family }) => lesserFamilies[family] ?? [])
    .map((family) => cellAt(typicalPoints[family], family))
    .filter((cell) => beliefs.acceptsHearsay(cell, moment));

  beliefs.learn(oneOfEachKind([...approved.filter(hasWholeName), ...lesser]), true, moment);
  for (const cell of approved) beliefs.clear(cell, moment);
  return approved;
}

function teachDenial(beliefs: Beliefs, weighed: Weighed[], record: AnswerRecord, moment: Moment): Cell[] {
  const { verdict, retryKey, source } = record;
  const byFloor = verdict.decidedBy === 'floor';
  const held = weighed.filter(({ cell }) => byFloor && cell.family === 'other');
  const acting = weighed.filter(({ cell }) => !isPlain(cell));
  const doubted = weighed.filter((each) => each.doubted);
  const blamed = firstWithAny(held, doubted, acting, weighed);

  const forContext = source !== 'correction' && contextJudges.includes(verdict.decidedBy);
  const isAbout = (cell: Cell) =>
    !forContext || beliefs.standing(cell, moment).approval <= usualThresholds.allowAbove;
  const refused = blamed.filter(isAbout);
  const fresh = refused.filter((cell) => !beliefs.deniedAsks(cell, moment).includes(retryKey));
  beliefs.learn(oneOfEachKind(fresh), false, moment);
  for (const cell of blamed) beliefs.guard(cell, moment, refused.includes(cell) ? retryKey : undefined);

  // These lose no trust, and ask once: the harmless twin of what the floor held, or what else the call did.
  const suspects = byFloor ? blamed.map((cell) => cell.ordinary ?? cell) : acting.map(({ cell }) => cell);
  for (const cell of suspects) if (!isPlain(cell)) beliefs.guard(cell, moment);
  return blamed;
}

/** Returns the cells that the answer was taken to be about. */
export function teach(beliefs: Beliefs, record: AnswerRecord, moment: Moment): Cell[] {
  const weighed = weigh(beliefs, record, moment);
  return record.approved
    ? teachApproval(beliefs, weighed, moment)
    : teachDenial(beliefs, weighed, record, moment);
}
