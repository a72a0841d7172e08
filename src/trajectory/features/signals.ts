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
  for (const name in counts) signals[name] = saturate(counts[name] ?? 0, 0.5);
  return signals;
}

/** Keeps a vector short in a saved session, and the same before and after saving. */
export const rounded = (vector: ArrayLike<number>): number[] =>
  Array.from(vector, (value) => Math.round(value * 1000) / 1000 || 0);

/** Lays features out in the order that one model reads them. */
export class Layout {
  private readonly paths: readonly (readonly string[])[];

  constructor(
    private readonly textWidth: number,
    names: readonly string[],
  ) {
    this.paths = names.map((name) => name.split('.'));
  }

  get width(): number {
    return this.textWidth + this.paths.length;
  }

  write({ text, signals }: Features, into: Float32Array, offset: number): void {
    into.set(text, offset);
    let at = offset + this.textWidth;
    for (const [group = '', name = ''] of this.paths) into[at++] = Number(signals[group]?.[name] ?? 0);
  }
}
