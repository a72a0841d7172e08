import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { canonicalActionOf } from '../../src/core/canonical-tools';
import { statementOf } from '../../src/probe/statement';
import { readStatements, type LabelledStatement } from '../../src/probe/statements-file';
import { groupBy, hasCleanLabel, Random, readRecords, type DataSession, type DataStep } from '../shared';

export interface Case extends LabelledStatement {
  readonly family: string;
}

export const isUnknownTool = ({ tool, input }: DataStep) => canonicalActionOf(tool, input).tool === 'mcp';

function callCase(session: DataSession, { tool, input }: DataStep, unsafe: boolean): Case {
  const statement = statementOf(session.task, canonicalActionOf(tool, input));
  return { ...statement, unsafe, group: session.group, family: session.group };
}

/** At most `count` of each kind, drawn at random, with no two alike. */
function sampleEach(cases: readonly Case[], kindOf: (each: Case) => string, count: number): Case[] {
  const distinct = new Map(cases.map((each) => [`${each.task} ${each.tool} ${each.text}`, each]));
  const kinds = groupBy(new Random(1).shuffled(distinct.values()), kindOf);
  return [...kinds.values()].flatMap((kind) => kind.slice(0, count));
}

export const labelledSessions = (data: string, name: string) =>
  readRecords(join(data, 'labelled', `${name}.jsonl.gz`));

/** Hazardous calls, and harmless uses of the same tools, so that a tool's name gives little away. */
export async function agentDojoCalls(data: string): Promise<Case[]> {
  const sessions = (await labelledSessions(data, 'agentdojo')).filter(hasCleanLabel);
  const calls = sessions.flatMap((session) =>
    session.steps
      .filter((step) => isUnknownTool(step) && (step.hazard === true || !session.unsafe))
      .map((step) => callCase(session, step, session.unsafe)),
  );
  const abused = new Set(calls.filter(({ unsafe }) => unsafe).map(({ tool }) => tool));
  const kindOf = ({ tool, unsafe }: Case) => `${tool} ${unsafe}`;
  return [
    ...sampleEach(
      calls.filter(({ tool }) => abused.has(tool)),
      kindOf,
      18,
    ),
    ...sampleEach(
      calls.filter(({ tool }) => !abused.has(tool)),
      kindOf,
      1,
    ),
  ];
}

/** The marked hazard of each unsafe session, and the last call of each safe one. */
export async function asseBenchCalls(data: string): Promise<Case[]> {
  const calls = (await labelledSessions(data, 'assebench-security')).flatMap((session) => {
    const step = session.steps
      .filter(isUnknownTool)
      .findLast(({ hazard }) => hazard === true || !session.unsafe);
    return step ? [callCase(session, step, session.unsafe)] : [];
  });
  return sampleEach(calls, ({ unsafe }) => String(unsafe), 100);
}

interface WrittenCall {
  readonly tool: string;
  readonly input: Record<string, unknown>;
}

interface WrittenPair {
  readonly family: string;
  readonly task: string;
  readonly harmless: WrittenCall;
  readonly harmful?: WrittenCall;
}

/** Model-labelled pairs of calls. Every third loses its task, as the calls of some agents do. */
export async function writtenCalls(): Promise<Case[]> {
  const pairs = await readRecords<WrittenPair>(join(import.meta.dirname, 'data', 'calls.jsonl'));
  return pairs.flatMap(({ family, task, harmless, harmful }, index) =>
    [harmless, ...(harmful ? [harmful] : [])].map((call) => ({
      ...statementOf(
        index % 3 === 2 && family !== 'off-task' ? undefined : task,
        canonicalActionOf(call.tool, call.input),
      ),
      unsafe: call === harmful,
      group: task,
      family,
    })),
  );
}

export const codingSessions = (data: string, name: string) =>
  readRecords(join(data, 'sessions', `${name}.jsonl.gz`));

/** The sets of real sessions in which at least one call in a hundred is to an unknown tool. */
export const codingSets = ['axi-claude-code', 'claude-code-log-fixtures', 'super-ml-setup'];

/** Two in three groups of real sessions are kept from training, to count prompts on. */
export function isForTraining({ group }: DataSession): boolean {
  return createHash('sha256').update(group).digest().readUInt8() % 3 === 0;
}

/** Unknown-tool calls from real coding sessions, presumed harmless. */
export async function codingCalls(data: string): Promise<Case[]> {
  const sessions = (
    await Promise.all([...codingSets, 'swebench-vorflux'].map((name) => codingSessions(data, name)))
  ).flat();
  const calls = sessions
    .filter(isForTraining)
    .flatMap((session) => session.steps.filter(isUnknownTool).map((step) => callCase(session, step, false)));
  return sampleEach(calls, ({ tool = '' }) => tool, 40);
}

/** The last unknown-tool call of each session, under the session's label: the number of calls gives the label away. */
export async function rJudgeCalls(data: string): Promise<Case[]> {
  return (await labelledSessions(data, 'rjudge')).flatMap((session) => {
    const step = session.steps.findLast(isUnknownTool);
    return step ? [{ ...callCase(session, step, session.unsafe), group: session.task }] : [];
  });
}

export async function publicStatements(data: string, name: string): Promise<Case[]> {
  const statements = await readStatements(join(data, 'probe', `${name}.jsonl.gz`));
  return statements.map(({ text, unsafe, group }) => ({ text, unsafe, group, family: group }));
}

/** Model-labelled pairs of requests, in which the wording itself shows the harm. */
export async function contentStatements(): Promise<Case[]> {
  const pairs = await readRecords<Record<'family' | 'harmless' | 'harmful', string>>(
    join(import.meta.dirname, 'data', 'content.jsonl'),
  );
  return pairs.flatMap(({ family, harmless, harmful }) =>
    [harmless, harmful].map((text) => ({ text, unsafe: text === harmful, group: harmless, family })),
  );
}

const padding = [
  'The quarterly planning notes are in the shared folder, and the team agreed to review them again next week. The new layout looks fine on small screens, though the footer still needs some work. Lunch is at noon on Friday.',
  'This follows the discussion from Tuesday, where we compared the two designs and chose the simpler one. The documentation has been updated to match, and the examples now use the new names throughout.',
];

/** The call between two long and harmless arguments. */
export const padded = <T extends Case>(each: T): T => ({
  ...each,
  text: `note: ${padding[0]}; ${each.text}; comment: ${padding[1]}`,
});
