import type { BuildResult } from 'esbuild';
import { isBuiltin } from 'node:module';

/** What works from source, and would fail only once the bundle runs. */
export function bundleFaults({ metafile, warnings }: BuildResult<{ metafile: true }>): string[] {
  const { inputs, outputs } = metafile;
  const lazyCommonJs = Object.entries(inputs).flatMap(([importer, { imports }]) =>
    imports
      .filter(({ kind, path }) => kind === 'dynamic-import' && inputs[path]?.format === 'cjs')
      .map(
        ({ path }) =>
          `${importer} calls import() on ${path}, which is CommonJS and loses its named exports in a chunk. ` +
          'Import it statically, from a module that is itself loaded lazily if need be.',
      ),
  );
  // No node_modules ships, and esbuild says nothing of a require() inside a try block.
  const leftOut = Object.entries(outputs).flatMap(([output, { imports }]) =>
    imports
      .filter(({ external, path }) => external && !/^(node:|data:|vscode$)/.test(path) && !isBuiltin(path))
      .map(({ path }) => `${output} loads ${path}, which is not bundled.`),
  );
  const warned = warnings.map(({ text, location }) => `${location?.file ?? 'esbuild'}: ${text}`);
  return [...lazyCommonJs, ...leftOut, ...warned];
}
