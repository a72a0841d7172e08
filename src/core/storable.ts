// What may be written down about a call: no secret, no file body, and nothing of unbounded size.
import { describeCall, type Action, type Call } from './call';
import type { AssessedEffect } from './facts';
import { mask, namesSecret, redact } from './redact';
import type { Verdict } from './verdict';
import { shorten } from './visible-text';

const longestText = 8000;
const mostItems = 50;
const deepest = 8;
const bodyFields =
  /^(content|contents|file_?text|(old|new)_?(text|str|string|source)|patch|diff|data|blob|text|body)$/i;
const heredocToFile =
  /(\b(?:cat|tee|patch|apply)\b[^\n]{0,300}?<<-?[ \t]*\\?(['"]?)([\w.-]+)\2[^\n]{0,300}\n)([\s\S]*?)(\n\t*\3(?=\n|$)|$)/g;

const printedToFile =
  /(\b(?:echo|printf)\b[^'"\n]{0,20})('[^']{80,}'|"(?:[^"\\]|\\.){80,}")(?=\s{0,9}(?:>|\|\s*tee\b))/g;

const leftOut = (body: string) =>
  /^(\[\d+ characters not kept\])?$/.test(body) ? body : `[${body.length} characters not kept]`;

export function storableText(text: string, length = longestText): string {
  // The margin lets a secret that straddles the cut be seen whole.
  return shorten(redact(text.slice(0, length + 1000)), length);
}

function storableValue(value: unknown, name = '', depth = 0): unknown {
  if (namesSecret(name) && value !== undefined) return mask;
  if (typeof value === 'string') return bodyFields.test(name) ? leftOut(value) : storableText(value, 1000);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > deepest) return '…';
  if (Array.isArray(value)) {
    // In a list of arguments, an option names the item after it.
    const nameAt = (index: number) => /^--?[\w-]+$/.exec(String(value[index - 1]))?.[0] ?? name;
    return value.slice(0, mostItems).map((item, index) => storableValue(item, nameAt(index), depth + 1));
  }
  // Settings often come as `{name: 'API_KEY', value: …}`.
  const { name: label, key } = value as Record<string, unknown>;
  const fieldOfValue = [label, key].find((candidate) => typeof candidate === 'string') ?? 'value';
  return Object.fromEntries(
    Object.entries(value)
      .slice(0, mostItems)
      .map(([field, item]) => [
        field,
        storableValue(item, field === 'value' ? fieldOfValue : field, depth + 1),
      ]),
  );
}

function storableAction(action: Action): Action {
  if (action.tool === 'execute_sql') return { ...action, query: storableText(action.query) };
  if (action.tool !== 'shell') return storableValue(action) as Action;
  const command = action.command
    .slice(0, 8 * longestText)
    .replace(heredocToFile, (_all, head: string, _quote, _word, body: string, end: string) => {
      return head + leftOut(body) + end;
    })
    .replace(printedToFile, (_all, head: string, body: string) => `${head}'${leftOut(body)}'`);
  return { ...action, command: storableText(command) };
}

export function storableCall(call: Call): Call {
  return { ...call, actions: call.actions.slice(0, mostItems).map(storableAction) };
}

/** The call on one short line. */
export function summaryOf(call: Call): string {
  return shorten(describeCall(storableCall(call)), 300);
}

export function storableEffects(effects: readonly AssessedEffect[]): AssessedEffect[] {
  // Past the first few, one effect of each kind says all that trust can learn from the call.
  const kinds = new Set<string>();
  return effects
    .filter(({ operation, program, facts }, index) => {
      const known = kinds.size;
      kinds.add(`${operation} ${facts.zone} ${program} ${Boolean(facts.losses?.length)}`);
      return index < mostItems || kinds.size > known;
    })
    .map((effect) => ({
      ...effect,
      args: undefined,
      content: undefined,
      span: undefined,
      matching: undefined,
      facts: { ...effect.facts, collateral: undefined },
    }))
    .map((effect) => storableValue(effect) as AssessedEffect);
}

export function storableVerdict({ kind, decidedBy, reason }: Verdict): Verdict {
  return { kind, decidedBy, reason: storableText(reason, 500) };
}
