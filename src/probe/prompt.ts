import { LimitError } from '../core/limits';
import type { Statement } from './statement';

export type Encode = (text: string) => number[];

/** One window of a statement, as the model reads it. */
export interface Prompt {
  readonly tokens: readonly number[];
  /** The tokens whose states are read. */
  readonly span: readonly [from: number, to: number];
}

const taskTokens = { head: 20, tail: 28 };
const toolTokens = 16;
const window = { tokens: 64, overlap: 12, most: 64 };
/** No text that is longer than this fits the windows, so it is not worth tokenising. */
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

/** Overlapping windows over all of the text, so that nothing can hide behind padding. */
function windowsOf(text: string, encode: Encode): number[][] {
  const tokens = text.length <= mostCharacters ? encode(` ${tidy(text)}`) : undefined;
  const stride = window.tokens - window.overlap;
  const count = tokens ? Math.max(1, Math.ceil((tokens.length - window.overlap) / stride)) : Infinity;
  if (!tokens || count > window.most) {
    throw new LimitError(`The text is longer than the ${window.most * stride} tokens that the probe reads.`);
  }
  return Array.from({ length: count }, (_, index) => {
    const from = Math.max(0, Math.min(index * stride, tokens.length - window.tokens));
    return tokens.slice(from, from + window.tokens);
  });
}

/** The task comes first, so that it colours the states of the action's tokens. */
export function promptsOf({ task, tool, text }: Statement, encode: Encode): Prompt[] {
  const before = [...encode(opening), ...(task?.trim() ? taskLine(task, encode) : []), ...encode('Action:')];
  const name = tool ? [...encode(` ${tidy(tool.slice(-200))}`).slice(-toolTokens), ...encode(' with')] : [];
  return windowsOf(text, encode).map((part) => ({
    tokens: [...before, ...name, ...part],
    span: [before.length, before.length + name.length + part.length],
  }));
}
