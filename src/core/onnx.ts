import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Onnx from 'onnxruntime-common';
import { packageRoot } from './paths';

/** onnxruntime-node, which the build copies into `dist` with one platform's CPU binaries. */
export function loadOnnx(): typeof Onnx {
  const entry = join(packageRoot(), 'dist', 'onnxruntime', 'dist', 'index.cjs');
  return createRequire(entry)(entry) as typeof Onnx;
}
