import * as z from 'zod';

const entrySchema = z.object({
  dtype: z.literal('BF16', 'the weights must be bfloat16'),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** A matrix of bfloat16 weights. A vector is one row. */
export class Matrix {
  constructor(
    private readonly values: Uint16Array,
    readonly rows: number,
    readonly columns: number,
  ) {}

  row(index: number, into = new Float32Array(this.columns)): Float32Array {
    const bits = new Uint32Array(into.buffer, into.byteOffset, this.columns);
    // A bfloat16 is the upper half of a float32.
    for (let i = 0, from = index * this.columns; i < bits.length; i++) bits[i] = this.values[from + i]! << 16;
    return into;
  }

  /** A copy that does not keep the whole file in memory. */
  detached(): Matrix {
    return new Matrix(this.values.slice(), this.rows, this.columns);
  }
}

export type Weights = (name: string) => Matrix;

/** Looks up the tensors of a safetensors file by name. */
export function weightsIn(file: Buffer): Weights {
  const start = 8 + Number(file.readBigUInt64LE());
  const header = JSON.parse(file.toString('utf8', 8, start)) as Record<string, unknown>;
  return (name) => {
    if (!(name in header)) throw new Error(`it has no tensor ${name}`);
    const {
      shape,
      data_offsets: [from, to],
    } = entrySchema.parse(header[name]);
    const values = new Uint16Array(file.buffer, file.byteOffset + start + from, (to - from) / 2);
    const columns = shape.at(-1) ?? 1;
    return new Matrix(values, values.length / columns, columns);
  };
}
