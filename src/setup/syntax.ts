import { parse, type ParseError, type ParseOptions } from 'jsonc-parser';
import type { Leniency } from '../agents';

function failsWith(text: string, options: ParseOptions): boolean {
  const errors: ParseError[] = [];
  parse(text.replace(/^\uFEFF/, ''), errors, options);
  return errors.length > 0;
}

const signs: Record<Leniency, (text: string) => boolean> = {
  'a byte-order mark': (text) => text.startsWith('\uFEFF'),
  comments: (text) => failsWith(text, { disallowComments: true, allowTrailingComma: true }),
  'a trailing comma': (text) => failsWith(text, { allowTrailingComma: false }),
};

/** What a settings file has beyond plain JSON that its agent cannot read, which costs it every hook. */
export function unreadableSyntax(text: string, tolerated: readonly Leniency[]): Leniency[] {
  return (Object.keys(signs) as Leniency[]).filter((kind) => !tolerated.includes(kind) && signs[kind](text));
}
