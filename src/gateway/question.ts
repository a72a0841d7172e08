import { randomUUID } from 'node:crypto';
import { storableText, summaryOf } from '../core/storable';
import type { Ask } from '../core/views';
import { consequenceOf, judgedCallOf, offeredRule, stakesOf } from '../guard';
import type { JudgedCall, Judgement, Session, Trust } from '../guard';

/** What an answer about a call needs, whenever it comes. It holds no secret, so it can be stored. */
export interface Answerable {
  readonly judged: JudgedCall;
  readonly stakes: string;
}

export interface Question extends Answerable {
  readonly ask: Ask;
}

const mostEffectsShown = 200;

export function answerableOf(judgement: Judgement): Answerable {
  return { judged: judgedCallOf(judgement), stakes: stakesOf(judgement) };
}

export function questionOf(judgement: Judgement, trust: Trust, now: number, session?: Session): Question {
  const { call, workspace, effects, verdict, scores, trajectory } = judgement;
  // Approvals of the harmless parts of a held call would nudge the developer toward yes.
  const cause = verdict.decidedBy === 'trust' ? undefined : effects[verdict.effect ?? -1];
  const ask: Ask = {
    ...call,
    id: randomUUID(),
    askedAt: new Date(now).toISOString(),
    repeats: 1,
    workspace,
    task: session?.task,
    effects: effects
      .slice(0, Math.max(mostEffectsShown, (verdict.effect ?? 0) + 1))
      .map((effect) => ({ ...effect, content: undefined })),
    consequence: consequenceOf(effects),
    verdict,
    scores,
    lesson: trust.lesson(workspace, effects, now),
    similar: trust.similar(cause ? [cause] : effects),
    trail: scores.risk === 'pass' ? undefined : session?.trajectory.trail(trajectory, summaryOf(call)),
    offeredRule: offeredRule(effects, workspace),
  };
  return { ...answerableOf(judgement), ask };
}

/** The question with the agent's own text swapped for the redacted text. */
export function storableQuestion(question: Question): Question {
  const { call, effects, verdict } = question.judged;
  const consequence = storableText(question.ask.consequence);
  const abridged =
    question.ask.abridged === true || JSON.stringify(call.actions) !== JSON.stringify(question.ask.actions);
  return {
    ...question,
    ask: { ...question.ask, actions: call.actions, effects, verdict, consequence, abridged },
  };
}
