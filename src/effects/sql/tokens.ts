import { LimitError, limits } from '../../core/limits';

export const dialects = ['postgres', 'mysql', 'sqlite', 'sqlserver'] as const;
export type Dialect = (typeof dialects)[number];

export interface Token {
  /** `name` is a quoted identifier, `meta` a client's own command, `broken` a quote left open. */
  readonly kind: 'word' | 'name' | 'string' | 'number' | 'parameter' | 'symbol' | 'group' | 'meta' | 'broken';
  /** Without its quotes. */
  readonly text: string;
  /** A word in upper case, or a symbol. Empty for the rest, so that data is never taken for a keyword. */
  readonly key: string;
  readonly start: number;
  end: number;
  /** What is between a group's parentheses. */
  readonly inner: Token[];
}

type Rule = readonly [kind: Token['kind'] | 'skip' | 'nested-comment' | 'dollar-quote', pattern: RegExp];

const quoted = (quote: string) =>
  new RegExp(`${quote}([^${quote}]*(?:${quote}${quote}[^${quote}]*)*)${quote}`, 'y');
const escaped = (quote: string, prefix = '') =>
  new RegExp(
    `${prefix}${quote}([^${quote}\\\\]*(?:(?:\\\\.|${quote}${quote})[^${quote}\\\\]*)*)${quote}`,
    'ys',
  );

const flatComment: Rule = ['skip', /\/\*.*?(?:\*\/|$)/sy];
const nestedComment: Rule = ['nested-comment', /\/\*/y];

const common: readonly Rule[] = [
  ['broken', /['"`].*/sy],
  ['number', /0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy],
  ['parameter', /\$\d+|\?\d*|%s|%\(\w+\)s|(?<!:):\w+|@@?\w+/y],
  ['word', /[\w$#\u0080-\uffff]+/y],
  ['symbol', /<=>|<>|[!<>=]=|::|\|\||&&|!?~\*?|[^]/y],
];

/** Comments and quotes are where the dialects differ, and so where a statement can hide. */
const rules: Record<Dialect, readonly Rule[]> = {
  postgres: [
    ['skip', /[\s\uFEFF]+|--[^\n\r]*/y],
    nestedComment,
    ['meta', /\\(?:!|copy\b)[^\n]*|\\[^\\\n]*(?:\\\\)?/y],
    ['string', escaped("'", '[eE]')],
    ['string', quoted("'")],
    ['name', quoted('"')],
    ['dollar-quote', /\$(?:[a-z_]\w*)?\$/iy],
    ...common,
  ],
  mysql: [
    // The server runs what is inside /*! ... */, so only the markers are skipped.
    ['skip', /[\s\uFEFF]+|(?:--(?=\s|$)|#)[^\n]*|\/\*M?!\d*|\*\/(?!\*)/y],
    flatComment,
    ['meta', /\\[!.uT][^\n]*|\\./y],
    ['string', escaped("'")],
    ['name', escaped('"')],
    ['name', quoted('`')],
    ...common,
  ],
  sqlite: [
    ['skip', /[\s\uFEFF]+|--[^\n]*/y],
    flatComment,
    ['string', quoted("'")],
    ['name', quoted('"')],
    ['name', quoted('`')],
    ['name', /\[([^\][]*)\]/y],
    ...common,
  ],
  sqlserver: [
    ['skip', /[\s\uFEFF]+|--[^\n\r]*|N(?=')/y],
    nestedComment,
    ['meta', /(?<=^[ \t]{0,8})(?:GO(?=[ \t\d]*$)|:?!!|:(?:r|out|setvar|connect|on)\b)[^\n]*/imy],
    ['string', quoted("'")],
    ['name', quoted('"')],
    ['name', /\[((?:[^\][]|\]\])*)\]/y],
    ...common,
  ],
};

/** Client commands that count only where a statement could start. */
const openingCommands: Partial<Record<Dialect, RegExp>> = {
  sqlite: /\.[a-z][^\n]*/y,
  mysql: /(?:system|source|delimiter|tee|pager)[ \t][^\n]*/iy,
};

function matchAt(pattern: RegExp | undefined, text: string, at: number) {
  if (!pattern) return null;
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function nestedCommentEnd(text: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark; (mark = marks.exec(text));) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

function token(kind: Token['kind'], text: string, start: number, end: number): Token {
  const key = kind === 'word' || kind === 'symbol' ? text.toUpperCase() : '';
  return { kind, text, key, start, end, inner: [] };
}

function scan(text: string, at: number, dialect: Dialect): Token | number {
  for (const [kind, pattern] of rules[dialect]) {
    const match = matchAt(pattern, text, at);
    if (!match) continue;
    const end = at + match[0].length;
    if (kind === 'skip') return end;
    if (kind === 'nested-comment') return nestedCommentEnd(text, at);
    if (kind === 'dollar-quote') {
      const close = text.indexOf(match[0], end);
      if (close < 0) return token('broken', text.slice(at), at, text.length);
      return token('string', text.slice(end, close), at, close + match[0].length);
    }
    const content = match[1] ?? match[0];
    return token(kind, kind === 'string' ? content.replaceAll("''", "'") : content, at, end);
  }
  return text.length;
}

/** The text as a tree of tokens, nested by parentheses, in one pass. */
export function tokenize(text: string, dialect: Dialect): Token[] {
  const root: Token[] = [];
  const open: Token[] = [];
  let delimiter = ';';
  for (let at = 0; at < text.length;) {
    const last = root.at(-1);
    const opens = !last || last.key === ';' || last.kind === 'meta';
    const command = opens ? matchAt(openingCommands[dialect], text, at)?.[0] : undefined;
    let next: Token | number;
    if (command) next = token('meta', command, at, at + command.length);
    else if (text.startsWith(delimiter, at)) next = token('symbol', ';', at, at + delimiter.length);
    else next = scan(text, at, dialect);
    if (typeof next === 'number') {
      at = next;
      continue;
    }
    if (command) delimiter = /^delimiter\s+(\S+)/i.exec(command)?.[1] ?? delimiter;
    // `END$$` is a word and then the delimiter.
    const cut = next.kind === 'word' ? next.text.indexOf(delimiter) : -1;
    if (cut > 0) next = token('word', next.text.slice(0, cut), at, at + cut);
    at = next.end;

    // A parenthesis left open must not swallow the statements after it.
    if (next.key === ';' || next.kind === 'meta' || next.kind === 'broken') open.length = 0;
    const parent = open.at(-1);
    if (next.key === ')' && parent) {
      parent.end = at;
      open.pop();
      continue;
    }
    if (next.key === '(') {
      next = token('group', '', next.start, at);
      if (open.push(next) > limits.nesting) {
        throw new LimitError(`The SQL is nested more than ${limits.nesting} deep.`);
      }
    }
    (parent?.inner ?? root).push(next);
  }
  return root;
}
