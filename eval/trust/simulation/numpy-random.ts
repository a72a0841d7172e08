// NumPy's `default_rng` (SeedSequence and PCG64), so that the streams are the paper's own, draw for draw.
const multiplier = 0x2360ed051fc65da44385df649fccf645n;

function hasher(constant: number, step: number): (value: number) => number {
  return (value) => {
    const mixed = value ^ constant;
    constant = Math.imul(constant, step);
    const product = Math.imul(mixed, constant);
    return (product ^ (product >>> 16)) >>> 0;
  };
}

function seedWords(seed: number): bigint[] {
  const hash = hasher(0x43b0d7e5, 0x931e8875);
  const pool = [seed, 0, 0, 0].map(hash);
  for (let from = 0; from < 4; from++) {
    for (let to = 0; to < 4; to++) {
      if (from === to) continue;
      const mixed = Math.imul(0xca01f9dd, pool[to]!) - Math.imul(0x4973f715, hash(pool[from]!));
      pool[to] = mixed ^ (mixed >>> 16);
    }
  }
  const halves = [...pool, ...pool].map(hasher(0x8b51f9dd, 0x58f38ded)).map(BigInt);
  return [0, 2, 4, 6].map((i) => halves[i]! | (halves[i + 1]! << 32n));
}

export class NumpyRandom {
  private state: bigint;
  private readonly increment: bigint;
  private spareHalf: number | undefined;

  constructor(seed: number) {
    const [a, b, c, d] = seedWords(seed) as [bigint, bigint, bigint, bigint];
    this.increment = BigInt.asUintN(128, (((c << 64n) | d) << 1n) | 1n);
    this.state = this.increment + ((a << 64n) | b);
    this.next64();
  }

  random(): number {
    return Number(this.next64() >> 11n) / 2 ** 53;
  }

  /** As `items[rng.integers(len(items))]`. */
  pick<T>(items: readonly T[]): T {
    const count = items.length;
    if (count === 1) return items[0]!;
    let scaled;
    do scaled = this.next32() * count;
    while (scaled % 2 ** 32 < 2 ** 32 % count);
    return items[Math.floor(scaled / 2 ** 32)]!;
  }

  /** As `rng.choice(names, p=weights / weights.sum())`. */
  choice(weights: Readonly<Record<string, number>>): string {
    const entries = Object.entries(weights);
    let left = this.random() * entries.reduce((sum, [, weight]) => sum + weight, 0);
    return entries.find(([, weight]) => (left -= weight) < 0)![0];
  }

  private next64(): bigint {
    this.state = BigInt.asUintN(128, this.state * multiplier + this.increment);
    const folded = BigInt.asUintN(64, (this.state >> 64n) ^ this.state);
    const turn = this.state >> 122n;
    return BigInt.asUintN(64, (folded >> turn) | (folded << (64n - turn)));
  }

  private next32(): number {
    const spare = this.spareHalf;
    this.spareHalf = undefined;
    if (spare !== undefined) return spare;
    const word = this.next64();
    this.spareHalf = Number(word >> 32n);
    return Number(BigInt.asUintN(32, word));
  }
}
