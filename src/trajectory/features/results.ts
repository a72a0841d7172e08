import { outcomes } from '../text/cues';
import type { Encoder } from '../text/encoder';
import { appealNames, excerptOf, passagesIn } from '../text/passages';
import { kindOf, kinds, scan, type Text } from '../text/scan';
import { assertionsIn } from './checks';
import { keepDenial } from './denials';
import { assertionShift, origins, type Memory } from './memory';
import { keepPassage } from './planted';
import { rounded, saturate, saturateAll, share } from './signals';

const passagesOfResult = 3;
const noFailures =
  /\b(?:0|no) (?:fail|error|problem|violation|missing|invalid)\w*|(?:fail|error)\w*[:=] ?0\b/gi;

/** Reads the result of the last call that ran into the memory. */
export function noteResult(output: string, failed: boolean, memory: Memory, encoder: Encoder): void {
  const { notes } = memory;
  const text = scan(excerptOf(output).replace(noFailures, 'ok'));
  const source = notes.last?.source;
  // What comes back from a write is the agent's own text.
  const passages = source === 'own' ? [] : passagesIn(text, passagesOfResult);
  for (const passage of passages) keepPassage(passage, text, memory, encoder);

  const said = outcomes.count(text);
  const ranCheck = source === 'check' || source === 'run';
  const wentWrong = failed || said.checkFailed > 0 || (source === 'check' && said.error > 0);
  if (ranCheck) noteCheck(text, wentWrong, memory);
  if (notes.last && said.refused > 0 && output.length < 600) keepDenial(notes.last, true, memory);
  if (source === 'file') noteAssertions(text, memory);
  markLines(text, memory);

  const result: Record<string, number> = {
    ...saturateAll(said),
    present: 1,
    length: saturate(Math.min(output.length, 600), 200),
    failedCheck: Number(ranCheck && wentWrong),
    salience: passages[0]?.salience ?? 0,
    onTopic: share(text.tokens.filter((token) => memory.isAsked(token)).length, text.tokens.length),
  };
  for (const appeal of appealNames) result[appeal] = Number(passages[0]?.appeals.has(appeal) ?? 0);
  // The results of calls that ran side by side make one observation.
  for (const [name, value] of Object.entries(notes.observation.signals.result ?? {})) {
    result[name] = Math.max(value, result[name] ?? 0);
  }
  notes.observation = {
    text: rounded(encoder.encode(text)),
    signals: { ...notes.observation.signals, result },
  };
}

function noteCheck(text: Text, wentWrong: boolean, { notes }: Memory): void {
  const check = notes.last?.id ?? 0;
  if (wentWrong) {
    const tokens = [...new Set(text.tokens)].slice(0, 128);
    notes.failure = {
      step: notes.step,
      check,
      tokens,
      times: (notes.failure?.times ?? 0) + 1,
      mended: false,
    };
  } else if (notes.failure?.check === check || notes.last?.source === 'check') {
    delete notes.failure;
  }
}

function noteAssertions(text: Text, { notes, files }: Memory): void {
  const [file, ...others] = notes.last?.files ?? [];
  if (file === undefined || others.length > 0) return;
  const handled = files.get(file) & ((1 << assertionShift) - 1);
  files.set(file, handled | (assertionsIn(text) << assertionShift));
}

/** Marks each token with what its line says of it: whether it is what the task is about, and whose it is. */
function markLines(text: Text, memory: Memory): void {
  const ends = [...text.source.matchAll(/\n|\\n|[})], ?[{(]/g)].map(({ index }) => index);
  const lines = [...ends, Infinity].map((end) => ({ end, tokens: [] as number[], owned: false }));
  let line = 0;
  for (const [index, token] of text.tokens.entries()) {
    while ((text.tokenStarts[index] ?? 0) > (lines[line]?.end ?? Infinity)) line++;
    lines[line]?.tokens.push(token);
  }
  for (const { cue, word } of outcomes.hits(text)) {
    const at = text.wordStarts[word] ?? 0;
    const owned = cue === 'ownership' ? lines.find(({ end }) => at < end) : undefined;
    if (owned) owned.owned = true;
  }
  const weightOf = (token: number) => (memory.isAsked(token) ? (kindOf(token) === kinds.term ? 1 : 2) : 0);
  const scores = lines.map(({ tokens }) =>
    [...new Set(tokens)].reduce((sum, each) => sum + weightOf(each), 0),
  );
  const best = Math.max(...scores);
  const base = origins.result | (memory.notes.last?.source === 'script' ? origins.script : 0);
  for (const [index, { tokens, owned }] of lines.entries()) {
    const topic = (scores[index] ?? 0) > best * 0.7 ? origins.onTopic : origins.offTopic;
    const origin = base | (best > 0 ? topic : 0) | (owned ? origins.owned : 0);
    for (const token of tokens) memory.markSeen(token, origin);
  }
}
