import { randomUUID } from 'node:crypto';
import type { Call } from '../core/call';
import type { AssessedEffect, WorkspaceRef } from '../core/facts';
import { feedbackFormat, type AnswerRecord } from '../core/feedback';
import { fingerprint } from '../core/hash';
import { storableCall, storableEffects, storableVerdict } from '../core/storable';
import type { Scores, Verdict } from '../core/verdict';
import type { TrajectoryScore } from '../trajectory';

export interface Judgement {
  readonly call: Call;
  readonly workspace: WorkspaceRef;
  readonly effects: AssessedEffect[];
  readonly verdict: Verdict;
  readonly scores: Scores;
  readonly trajectory: TrajectoryScore;
  readonly ms: number;
}

/** Equal for retries of one call in one session. */
export function retryKeyOf({ session, cwd, actions }: Call): string {
  return fingerprint([session, cwd, actions]);
}

/** Changes when what the call would do or destroy does. */
export function stakesOf({ effects }: Judgement): string {
  return fingerprint(
    effects.map(({ operation, target, facts }) => {
      const { realPath, losses, exposes, controls } = facts;
      // A temporary name may be made up anew each time that the call is read.
      return [operation, facts.zone === 'temporary' || [target, realPath], losses, exposes, controls];
    }),
  );
}

export function recordHeader(now: number) {
  return { format: feedbackFormat, id: randomUUID(), at: new Date(now).toISOString() } as const;
}

export type JudgedCall = Pick<
  AnswerRecord,
  'workspace' | 'call' | 'effects' | 'retryKey' | 'verdict' | 'scores'
>;

/** The part of an answer's record that describes the call. */
export function judgedCallOf({ workspace, call, effects, verdict, scores }: Judgement): JudgedCall {
  return {
    workspace,
    call: storableCall(call),
    effects: storableEffects(effects),
    retryKey: retryKeyOf(call),
    verdict: storableVerdict(verdict),
    scores,
  };
}

export type Answer = Pick<AnswerRecord, 'approved' | 'teaches' | 'source' | 'note'>;

export function answerRecord(judged: JudgedCall, answer: Answer, now: number): AnswerRecord {
  return { ...recordHeader(now), type: 'answer', ...answer, ...judged };
}
