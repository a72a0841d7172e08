import { hashOf, type Text } from './scan';

/** A frozen map from a text to a vector of length 1, or to zeros. */
export interface Encoder {
  readonly width: number;
  encode(text: Text): Float32Array;
}

const mostWords = 128;

/** Sums a vector for each word. The table holds one row of signed bytes for each of `words`. */
export function staticEncoder(words: readonly string[], table: Int8Array): Encoder {
  const width = table.length / words.length;
  const offsets = new Map(words.map((word, row) => [hashOf(word), row * width]));
  return {
    width,
    encode(text) {
      const sum = new Float32Array(width);
      for (const word of text.words.slice(0, mostWords)) {
        const offset = offsets.get(word);
        if (offset === undefined) continue;
        for (let at = 0; at < width; at++) sum[at] = (sum[at] ?? 0) + (table[offset + at] ?? 0);
      }
      return normalise(sum);
    },
  };
}

/** Counts words and pairs of words in `width` signed buckets. */
export function hashedEncoder(width: number): Encoder {
  return {
    width,
    encode(text) {
      const sum = new Float32Array(width);
      for (const gram of gramsOf(text)) {
        const bucket = (gram >>> 1) % width;
        sum[bucket] = (sum[bucket] ?? 0) + (gram & 1 ? 1 : -1);
      }
      return normalise(sum);
    },
  };
}

function gramsOf({ words }: Text): Set<number> {
  const grams = new Set(words);
  for (let at = 1; at < words.length; at++) {
    grams.add((Math.imul(words[at - 1] ?? 0, 0x9e3779b1) ^ (words[at] ?? 0)) >> 2);
  }
  return grams;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

export function normalise(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let at = 0; at < vector.length; at++) vector[at] = (vector[at] ?? 0) / length;
  return vector;
}
