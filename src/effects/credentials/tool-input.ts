// Marks the arguments of an MCP tool, by their names and by what stands beside them.
import { markOf, Marked, type Mark } from '../../core/secrets/marks';
import { mentionsSecret, secrecyOf } from '../../core/secrets/names';
import { markOfNamed } from '../../core/secrets/text';
import { isReference, likenessOf } from '../../core/secrets/values';
import { wordsIn, wordsOf } from '../../core/words';
import { credentialsAmong, signInWords } from './arguments';
import { marksInSnippet, readOrDrop } from './snippets';

const mostItems = 50;
const deepest = 8;
const longestField = 1000;

const bodyFields =
  /^(?:contents?|file_?text|(?:old|new)_?(?:text|str|string|source)|patch|diff|data|blob|text|body|stdin)$/i;
/** What one of these holds is told by a field beside it, such as a name or a selector. */
const valueFields = /^(?:(?:new_?|string_?|plain_?)?val(?:ues?)?|text|input|keys|plaintext|data|content)$/i;
const typingVerbs = wordsOf('type fill keyboard keys paste input');

interface Place {
  readonly field: string;
  readonly depth: number;
  /** The tool, a field around it or a label beside it speaks of a credential. */
  readonly isNearSecret: boolean;
  readonly isInSecret: boolean;
  /** The tool types it into a page, which may be a sign-in. */
  readonly isTyped: boolean;
}

function marksOfField(text: string, { field, isNearSecret, isInSecret, isTyped }: Place): Mark[] {
  if (isReference(text)) return [];
  if (isInSecret || (isNearSecret && valueFields.test(field))) return [markOf(text, 0)];
  // Several lines are a document, unless they are a command.
  const isDocument = /\n[^]*\n/.test(text) && !/command|cmd|query|sql/i.test(field);
  if (bodyFields.test(field) || isDocument || (isTyped && valueFields.test(field)))
    return [markOf(text, 0, 'body')];
  return [
    ...markOfNamed(field, text, 0),
    ...(isNearSecret && likenessOf(text) ? [markOf(text, 0, 'guess')] : []),
    ...readOrDrop(text.slice(0, 4 * longestField), marksInSnippet),
  ];
}

function markedList(items: readonly unknown[], place: Place, program?: unknown): unknown[] {
  const words = [program, ...items].map((item) => (typeof item === 'string' ? item : ''));
  const { marks } = credentialsAmong(words);
  return items.map((item, at) => {
    const isLabelled = at === 1 && items.length === 2 && secrecyOf(words[1] ?? '') === 'sure';
    const mark = marks.get(at + 1);
    return mark && typeof item === 'string'
      ? new Marked(item, [mark], longestField)
      : marked(item, { ...place, depth: place.depth + 1, isInSecret: place.isInSecret || isLabelled });
  });
}

function markedFields(fields: Record<string, unknown>, place: Place): Record<string, unknown> {
  const entries = Object.entries(fields).slice(0, mostItems);
  const isLabel = ([field, item]: [string, unknown]) =>
    typeof item === 'string' &&
    item.length < 200 &&
    !valueFields.test(field) &&
    (mentionsSecret(item) || secrecyOf(item) === 'sure');
  const isNearSecret = place.isNearSecret || entries.some(isLabel);
  return Object.fromEntries(
    entries.map(([field, item]) => {
      const isInSecret = place.isInSecret || secrecyOf(field) === 'sure';
      const inner = { ...place, field, depth: place.depth + 1, isNearSecret, isInSecret };
      return [
        field,
        Array.isArray(item)
          ? markedList(item.slice(0, mostItems), inner, fields.command)
          : marked(item, inner),
      ];
    }),
  );
}

function marked(value: unknown, place: Place): unknown {
  if (typeof value === 'string') return new Marked(value, marksOfField(value, place), longestField);
  if (typeof value === 'number') {
    const marks = marksOfField(String(value), place).filter(({ kind }) => kind === 'credential');
    return marks.length > 0 ? new Marked(String(value), marks, longestField) : value;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (place.depth > deepest) return '…';
  return Array.isArray(value)
    ? markedList(value.slice(0, mostItems), place)
    : markedFields(value as Record<string, unknown>, place);
}

/** The input, with a `Marked` in place of each text. */
export function markedInput(input: unknown, tool: string): unknown {
  const words = wordsIn(tool);
  return marked(input, {
    field: '',
    depth: 0,
    isNearSecret: mentionsSecret(tool) || words.some((word) => signInWords.has(word)),
    isInSecret: false,
    isTyped: words.some((word) => typingVerbs.has(word)),
  });
}
