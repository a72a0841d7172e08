import type { Word, WordPart } from 'unbash';

import { blurred, derived, gap, joined, type Value } from '../value';
import { escapeWildcards, hasWildcard } from '../wildcard';
import { expandBraces } from './braces';
import type { Frame } from './context';
import { expandGlob } from './globs';
import { expandParameter, lookUpVariable } from './parameters';
import { runArithmetic, substituteCommand, substituteProcess } from './substitutions';

/** A stretch of a word. `expanded` text is split and may hold wildcards; `boundary` parts the items of `"$@"`. */
type Piece = { readonly value: Value; readonly kind: 'literal' | 'pattern' | 'expanded' } | 'boundary';

const mostFields = 4096;

/** Expands words to arguments: braces, tildes, variables, substitutions, splitting and globs. */
export async function expandWords(words: readonly Word[], frame: Frame): Promise<Value[]> {
  const values: Value[] = [];
  for (const whole of words) {
    if (!whole.parts) {
      values.push({ text: whole.text.startsWith('~') ? withHome(whole.value, frame) : whole.value });
      continue;
    }
    for (const word of expandBraces(whole)) {
      for (const field of fieldsOf(await piecesOf(word, frame), frame))
        values.push(...valuesOf(field, frame));
    }
    frame.scope.trace.spend(values.length >> 6);
  }
  return values;
}

/** Expands a word that is neither split nor matched, such as the value in an assignment. */
export async function expandText(word: Word, frame: Frame, isAssigned = false): Promise<Value> {
  if (!word.parts && !word.text.includes('~')) return { text: word.value };
  const value = textOf(await piecesOf(word, frame));
  return isAssigned && word.text.includes(':~/')
    ? { ...value, text: value.text.replaceAll(':~/', `:${withHome('~', frame)}/`) }
    : value;
}

/** Expands the body of a here-document. */
export async function expandParts(parts: readonly WordPart[], frame: Frame): Promise<Value> {
  const pieces: Piece[] = [];
  await addParts(pieces, parts, frame, true);
  return textOf(pieces);
}

export async function expandPattern(word: Word, frame: Frame): Promise<string> {
  const pieces = await piecesOf(word, frame);
  if (word.parts?.some(({ type }) => type === 'ExtendedGlob')) return gap;
  return patternOf(pieces, ({ text, ifUnset }) => (ifUnset === undefined ? text : gap));
}

function withHome(text: string, frame: Frame): string {
  const user = /^~([\w.+-]*)(?=\/|$)/.exec(text)?.[1];
  if (user === undefined) return text;
  const variable = (name: string) => lookUpVariable(name, frame)[0]?.text ?? '';
  const { home } = frame.scope.where.machine;
  const special: Record<string, () => string> = {
    '': () => variable('HOME'),
    '+': () => variable('PWD'),
    '-': () => variable('OLDPWD'),
  };
  const other = home.endsWith(`/${user}`)
    ? home
    : user === 'root'
      ? '/root'
      : `${home.slice(0, home.lastIndexOf('/'))}/${user}`;
  return (Object.hasOwn(special, user) ? special[user]?.() : other) + text.slice(user.length + 1);
}

async function piecesOf(word: Word, frame: Frame): Promise<Piece[]> {
  const pieces: Piece[] = [];
  if (word.parts) await addParts(pieces, word.parts, frame, false);
  else pieces.push({ value: { text: word.value }, kind: 'literal' });
  const [first] = pieces;
  if (word.text.startsWith('~') && first && first !== 'boundary') {
    pieces[0] = { value: { text: withHome(first.value.text, frame) }, kind: 'literal' };
  }
  return pieces;
}

async function addParts(
  pieces: Piece[],
  parts: readonly WordPart[],
  frame: Frame,
  quoted: boolean,
): Promise<void> {
  const add = (value: Value) => pieces.push({ value, kind: quoted ? 'literal' : 'expanded' });
  for (const part of parts) {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        pieces.push({ value: { text: part.value }, kind: 'literal' });
        break;
      case 'DoubleQuoted':
      case 'LocaleString':
        if (part.parts.length === 0) pieces.push({ value: { text: '' }, kind: 'literal' });
        await addParts(pieces, part.parts, frame, true);
        break;
      case 'Glob':
      case 'ExtendedGlob':
      case 'BraceExpansion': {
        if (part.parts) await addParts([], part.parts, frame, true);
        const text = part.type === 'ExtendedGlob' || /[$`]/.test(part.text) ? '*' : part.text;
        pieces.push({ value: { text }, kind: part.type === 'BraceExpansion' ? 'literal' : 'pattern' });
        break;
      }
      case 'SimpleExpansion':
      case 'ParameterExpansion':
        for (const [index, value] of (await expandParameter(part, frame)).entries()) {
          if (index > 0) pieces.push('boundary');
          add(value);
        }
        break;
      case 'CommandExpansion':
        add(await substituteCommand(part.script, frame));
        break;
      case 'ArithmeticExpansion':
        add(await runArithmetic(part.expression, frame));
        break;
      case 'ProcessSubstitution':
        pieces.push({ value: await substituteProcess(part, frame), kind: 'literal' });
        break;
    }
  }
  frame.scope.trace.spend(pieces.length >> 4);
}

function textOf(pieces: readonly Piece[]): Value {
  const values = pieces.map((piece) => (piece === 'boundary' ? { text: ' ' } : piece.value));
  return joined(values.length === 1 ? values : values.map(blurred));
}

function patternOf(pieces: readonly Piece[], textFor: (value: Value) => string): string {
  return pieces
    .map((piece) => {
      if (piece === 'boundary') return ' ';
      const text = textFor(piece.value);
      return piece.kind === 'literal' ? escapeWildcards(text) : text;
    })
    .join('');
}

function fieldsOf(pieces: readonly Piece[], frame: Frame): Piece[][] {
  const fields: Piece[][] = [[]];
  const custom = frame.state.variables.get('IFS')?.values[0]?.text;
  const separators =
    custom === undefined ? /[ \t\n]+/ : new RegExp(`[${custom.slice(0, 16).replace(/[\\\]^-]/g, '\\$&')}]+`);
  for (const piece of pieces) {
    if (piece === 'boundary') fields.push([]);
    else if (piece.kind !== 'expanded' || piece.value.paths || !separators.test(piece.value.text)) {
      if (piece.kind !== 'expanded' || piece.value.text !== '') fields.at(-1)?.push(piece);
    } else {
      const texts = piece.value.text.split(separators, mostFields + 1);
      if (texts.length > mostFields) texts[mostFields] = gap;
      frame.scope.trace.spend(texts.length >> 4);
      for (const [index, text] of texts.entries()) {
        if (index > 0) fields.push([]);
        if (text) fields.at(-1)?.push({ value: derived(text, piece.value), kind: 'expanded' });
      }
    }
  }
  return fields.filter((field) => field.length > 0);
}

function valuesOf(field: readonly Piece[], frame: Frame): Value[] {
  const value = textOf(field);
  frame.scope.trace.spend(value.text.length >> 12);
  const isGlob = field.some(
    (piece) => piece !== 'boundary' && piece.kind !== 'literal' && hasWildcard(piece.value.text),
  );
  if (!isGlob || value.paths || value.text.length > 4096) return [value];
  const ifUnset =
    value.ifUnset === undefined ? undefined : patternOf(field, (part) => part.ifUnset ?? part.text);
  return expandGlob(
    value,
    patternOf(field, (part) => blurred(part).text),
    ifUnset,
    frame,
  );
}
