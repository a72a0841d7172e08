// The stretches of a text that must not be written down.
export const mask = '[REDACTED]';

export interface Mark {
  readonly start: number;
  readonly end: number;
  /**
   * `credential`: its place says that it is one. `guess`: it only looks like one, or stands near one.
   * `body`: the content of a file or a message, which nothing needs.
   */
  readonly kind: 'credential' | 'guess' | 'body';
  /** Without the quotes and escapes that it has in the text. */
  readonly value: string;
}

/** A text with its marks, and how much of it is worth storing. */
export class Marked {
  constructor(
    readonly text: string,
    readonly marks: readonly Mark[],
    readonly longest: number,
  ) {}
}

export function markOf(value: string, start: number, kind: Mark['kind'] = 'credential'): Mark {
  return { start, end: start + value.length, kind, value };
}

export function leftOut(body: string): string {
  return /^(\[\d+ characters not kept\])?$/.test(body) ? body : `[${body.length} characters not kept]`;
}

export function hidesText(stored: string): boolean {
  return stored.includes(mask) || stored.includes(' characters not kept]');
}

/** Moves marks that were found in a value to where it is written, at `start`, with its quotes and escapes. */
export function inSource(marks: readonly Mark[], value: string, written: string, start: number): Mark[] {
  if (marks.length === 0) return [];
  const moved = (place: (at: number) => number) =>
    marks.map((mark) => ({
      ...mark,
      start: start + place(mark.start),
      end: start + place(mark.end - 1) + 1,
    }));
  const offset = written.indexOf(value);
  if (offset >= 0) return moved((at) => offset + at);

  // Unquoting only takes characters away, so the rest are found again in their order.
  const places: number[] = [];
  for (let at = 0; at < written.length && places.length < value.length; at++)
    if (written[at] === value[places.length]) places.push(at);
  if (places.length === value.length) return moved((at) => places[at] ?? 0);
  return marks.map((mark) => ({ ...mark, start, end: start + written.length }));
}

export function applyMarks(text: string, marks: readonly Mark[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, kind } of marks.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= Math.max(done, start)) continue;
    // What overlaps the mark before it goes with that one.
    if (start >= done)
      result += text.slice(done, start) + (kind === 'body' ? leftOut(text.slice(start, end)) : mask);
    done = end;
  }
  return result + text.slice(done);
}
