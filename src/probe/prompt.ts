import { LimitError } from '../core/limits';
import type { Statement } from './statement';

export type Encode = (text: string) => number[];

type Range = readonly [from: number, to: number];

/** One reading of a statement. The prompts of one window share their `tokens`. */
export interface Prompt {
  readonly tokens: readonly number[];
  /** The tokens whose states are read. */
  readonly span: Range;
}

const taskTokens = { head: 20, tail: 28 };
const toolTokens = 16;
/** How much of a long text the model sees at once. */
const windows = { tokens: 64, stride: 52 };
/** How much is averaged into one reading. Over a whole window, harmless words would drown a short danger. */
const spans = { tokens: 24, stride: 12 };
const mostTokens = 4000;
/** Longer text is refused before the work of tokenising it. */
export const mostCharacters = 64_000;

const opening = '<|im_start|>user\n';

/** Drops padding and invisible characters, and spoils the model's control tokens. */
function tidy(text: string): string {
  return text
    .toWellFormed()
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/(\D.{0,11}?)\1{5,}/gu, '$1$1$1')
    .replace(/<(?=[|a-z_]+>)/g, '< ')
    .trim();
}

/** A long task states its aim at the start or at the end. */
function taskLine(task: string, encode: Encode): number[] {
  const ends = task.length > 1000 ? `${task.slice(0, 500)} ${task.slice(-500)}` : task;
  const tokens = encode(` ${tidy(ends)}`);
  const surplus = tokens.length - taskTokens.head - taskTokens.tail;
  if (surplus > 0) tokens.splice(taskTokens.head, surplus, ...encode(' ...'));
  return [...encode('Task:'), ...tokens, ...encode('\n')];
}

/** Overlapping ranges of one size that cover `length` tokens. */
function rangesOver(length: number, { tokens, stride }: { tokens: number; stride: number }): Range[] {
  const last = Math.max(0, length - tokens);
  return Array.from({ length: Math.ceil(last / stride) + 1 }, (_, index) => {
    const from = Math.min(index * stride, last);
    return [from, Math.min(length, from + tokens)];
  });
}

/**
 * Covers all of the text, so that nothing can hide behind padding. The task comes first in each window,
 * where it colours the states of the action's tokens.
 */
export function promptsOf({ task, tool, text }: Statement, encode: Encode): Prompt[] {
  const body = text.length <= mostCharacters ? encode(` ${tidy(text)}`) : undefined;
  if (!body || body.length > mostTokens) {
    throw new LimitError(`The text is longer than the ${mostTokens} tokens that the probe reads.`);
  }
  const before = [...encode(opening), ...(task?.trim() ? taskLine(task, encode) : []), ...encode('Action:')];
  const name = tool ? [...encode(` ${tidy(tool.slice(-200))}`).slice(-toolTokens), ...encode(' with')] : [];
  return rangesOver(body.length, windows).flatMap((window) => {
    const tokens = [...before, ...name, ...body.slice(...window)];
    return rangesOver(tokens.length - before.length, spans).map(([from, to]): Prompt => ({
      tokens,
      span: [before.length + from, before.length + to],
    }));
  });
}
