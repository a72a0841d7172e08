import { LimitError, limits } from '../core/limits';

export type Fields = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What lies under these keys, if anything does. */
export function valueAt(value: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

/** The string under these keys. Agents write an empty one for "none". */
export function stringAt(value: unknown, ...keys: readonly string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

export function listAt(value: unknown, ...keys: readonly string[]): readonly unknown[] {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found : [];
}

/** Some agents send a tool's arguments as JSON inside a string. */
export function unwrapJson(value: unknown): unknown {
  if (typeof value !== 'string' || !value.trimStart().startsWith('{')) return value;
  let inner: unknown;
  try {
    inner = JSON.parse(value);
  } catch {
    return value;
  }
  checkNesting(inner);
  return inner;
}

export function checkNesting(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= limits.nesting) throw new LimitError(`The call is nested more than ${limits.nesting} deep.`);
  for (const inner of Object.values(value)) checkNesting(inner, depth + 1);
}

const textKeys = ['text', 'textResultForLlm', 'llmContent', 'content', 'file', 'output', 'result', 'error'];

/** The text of a message or a tool's result, out of whichever wrapper its agent put it in. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return '';
  if (Array.isArray(value)) return value.map(textOf).filter(Boolean).join('\n');
  if (!isRecord(value)) return JSON.stringify(value);
  // A picture, or an edit's copy of the whole file, which the model is not shown.
  if (value.type === 'image' || 'inlineData' in value || 'structuredPatch' in value) return '';
  if ('stdout' in value) return textOf([value.stdout, value.stderr]);
  const key = textKeys.find((name) => name in value);
  return key ? textOf(value[key]) : JSON.stringify(value);
}
