import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { copyOnnxBinaries, onnxTargets } from './onnx-runtime';
import { packageVsix } from '../dev/vsix';

const largestMegabytes = 40;

execSync('npm run build', { stdio: 'inherit' });

try {
  for (const target of onnxTargets()) {
    copyOnnxBinaries(target);
    const megabytes = statSync(await packageVsix(target)).size / 1e6;
    if (megabytes >= largestMegabytes)
      throw new Error(`The VSIX for ${target} is ${megabytes.toFixed(1)} MB.`);
  }
} finally {
  copyOnnxBinaries(`${process.platform}-${process.arch}`);
}
