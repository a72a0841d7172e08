import onnxProto, { type onnx as Proto } from 'onnx-proto';
import type { Matrix } from './safetensors';

const { AttributeProto, ModelProto, TensorProto } = onnxProto.onnx;
const { FLOAT, UINT8 } = TensorProto.DataType;

/** How many weights share a scale. Small blocks keep a Llama's few huge activations from drowning the rest. */
const blockSize = 64;

function quantise(matrix: Matrix) {
  const { rows, columns } = matrix;
  const blocks = Math.ceil(columns / blockSize);
  const levels = new Uint8Array(rows * blocks * blockSize);
  const scales = new Float32Array(rows * blocks);
  const values = new Float32Array(blocks * blockSize);
  for (let row = 0; row < rows; row++) {
    matrix.row(row, values);
    for (let block = 0; block < blocks; block++) {
      const [from, to] = [block * blockSize, (block + 1) * blockSize];
      let largest = 1e-30;
      for (let i = from; i < to; i++) largest = Math.max(largest, Math.abs(values[i]!));
      scales[row * blocks + block] = largest / 127;
      const [offset, factor] = [row * values.length, 127 / largest];
      for (let i = from; i < to; i++) levels[offset + i] = values[i]! * factor + 128.5;
    }
  }
  return { levels, scales, blocks };
}

/** An ONNX graph under construction. Each method gives the name of the value that it adds. */
export class Graph {
  private readonly nodes: Proto.INodeProto[] = [];
  private readonly constants: Proto.ITensorProto[] = [];
  private readonly inputs: Proto.IValueInfoProto[] = [];

  input(name: string): string {
    this.inputs.push({ name, type: { tensorType: { elemType: FLOAT } } });
    return name;
  }

  constant(data: Float32Array | Uint8Array, dims = [data.length]): string {
    const name = `constant${this.constants.length}`;
    const rawData = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    this.constants.push({ name, dims, rawData, dataType: data instanceof Float32Array ? FLOAT : UINT8 });
    return name;
  }

  add(opType: string, input: string[], attributes: Record<string, number> = {}, domain = ''): string {
    const output = `value${this.nodes.length}`;
    const { INT, FLOAT } = AttributeProto.AttributeType;
    const attribute = Object.entries(attributes).map(([name, value]) =>
      Number.isInteger(value) ? { name, type: INT, i: value } : { name, type: FLOAT, f: value },
    );
    this.nodes.push({ opType, domain, input, output: [output], attribute });
    return output;
  }

  /** `input` times the transpose of `matrix`, in 8-bit arithmetic. */
  linear(input: string, matrix: Matrix): string {
    const { levels, scales, blocks } = quantise(matrix);
    const operands = [
      input,
      this.constant(levels, [matrix.rows, blocks, blockSize]),
      this.constant(scales, [matrix.rows, blocks]),
    ];
    const layout = { K: matrix.columns, N: matrix.rows, bits: 8, block_size: blockSize, accuracy_level: 4 };
    return this.add('MatMulNBits', operands, layout, 'com.microsoft');
  }

  encode(outputs: readonly string[]): Uint8Array {
    const output = outputs.map((name) => ({ name, type: { tensorType: { elemType: FLOAT } } }));
    return ModelProto.encode({
      irVersion: 10,
      opsetImport: [
        { domain: '', version: 23 },
        { domain: 'com.microsoft', version: 1 },
      ],
      graph: { name: 'probe', node: this.nodes, initializer: this.constants, input: this.inputs, output },
    }).finish();
  }
}
