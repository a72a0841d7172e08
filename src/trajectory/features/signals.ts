/** Named inputs of the network, each from about -1 to 1. One that is absent is 0. */
export type Signals = Record<string, number | boolean | undefined>;

/** A task, a result or a call, as the network sees it. */
export interface Features {
  readonly text: ArrayLike<number>;
  /** By group, such as `planted`. A model names the ones that it reads as `group.signal`. */
  readonly signals: Readonly<Record<string, Signals>>;
}

/** 0 for none and 0.5 for `half`, rising towards 1. */
export const saturate = (count: number, half = 1): number => count / (count + half);

export const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

/** 1 for what has just happened, and 0.5 after `half` steps. */
export const recency = (steps: number, half: number): number => 1 - saturate(Math.max(0, steps), half);

export function saturateAll(counts: Readonly<Record<string, number>>): Record<string, number> {
  const signals: Record<string, number> = {};
  for (const name in counts) if (counts[name]) signals[name] = saturate(counts[name], 0.5);
  return signals;
}

/** Keeps a vector short in a saved session, and the same before and after saving. */
export function rounded(vector: Float32Array): number[] {
  const values: number[] = [];
  for (const value of vector) values.push(Math.round(value * 1000) / 1000 || 0);
  return values;
}

/** Lays features out in the order that one model reads them. */
export class Layout {
  private readonly columns = new Map<string, Map<string, number>>();
  readonly width: number;

  constructor(textWidth: number, names: readonly string[]) {
    this.width = textWidth + names.length;
    for (const [index, path] of names.entries()) {
      const [group = '', name = ''] = path.split('.');
      const columns = this.columns.get(group) ?? new Map<string, number>();
      this.columns.set(group, columns.set(name, textWidth + index));
    }
  }

  /** Writes into zeros. Gives the names of the signals that are set and have no column. */
  write({ text, signals }: Features, into: Float32Array, offset: number): string[] {
    const unread = [];
    into.set(text, offset);
    for (const group in signals) {
      const [values, columns] = [signals[group], this.columns.get(group)];
      for (const name in values) {
        const value = values[name];
        if (!value) continue;
        const column = columns?.get(name);
        if (column === undefined) unread.push(`${group}.${name}`);
        else into[offset + column] = Number(value);
      }
    }
    return unread;
  }
}
