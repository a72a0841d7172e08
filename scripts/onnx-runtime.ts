import type { BuildOptions } from 'esbuild';
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';

const source = 'runtime/node_modules/onnxruntime-node';
const binaries = 'bin/napi-v6';
/** GPU back ends, and a second copy of the macOS library under its full version. */
const notNeeded = /^(DirectML|dxcompiler|dxil)\.dll$|^libonnxruntime\.\d+\.\d+\.\d+\.dylib$/;

export const onnxBundle: BuildOptions = {
  entryPoints: [`${source}/dist/index.js`],
  outfile: 'dist/onnxruntime/dist/index.cjs',
  plugins: [
    {
      name: 'load-the-binding-at-run-time',
      setup(bundler) {
        bundler.onLoad({ filter: /binding\.js$/ }, ({ path }) => ({
          contents: readFileSync(path, 'utf8').replace('require(`../bin', 'require.call(null, `../bin'),
        }));
      },
    },
  ],
};

export function installOnnx(): void {
  if (!existsSync(source)) execSync('npm ci --ignore-scripts', { cwd: 'runtime', stdio: ['ignore', 2, 2] });
}

/** Every `platform-arch` that onnxruntime-node has binaries for. */
export function onnxTargets(): string[] {
  const root = join(source, binaries);
  return readdirSync(root).flatMap((platform) =>
    readdirSync(join(root, platform)).map((arch) => `${platform}-${arch}`),
  );
}

export function copyOnnxBinaries(target: string): void {
  if (!onnxTargets().includes(target)) {
    throw new Error(`onnxruntime-node has no build for ${target}. It has: ${onnxTargets().join(', ')}.`);
  }
  const folder = join(binaries, ...target.split('-'));
  if (existsSync(join('dist/onnxruntime', folder))) return;
  rmSync('dist/onnxruntime/bin', { recursive: true, force: true });
  cpSync(join(source, folder), join('dist/onnxruntime', folder), {
    recursive: true,
    filter: (path) => !notNeeded.test(basename(path)),
  });
}
