import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { adapters } from './adapters';

async function expand(folder: string, [segment, ...rest]: readonly string[]): Promise<string[]> {
  if (segment === undefined) return [folder];
  const matches = picomatch(segment, { dot: true });
  const names = segment.includes('*') ? await readdir(folder).catch(() => []) : [segment];
  const found = await Promise.all(
    names.filter((name) => matches(name)).map((name) => expand(join(folder, name), rest)),
  );
  return found.flat();
}

/** Every agent's transcripts that were written to since a time (in ms), oldest first. */
export async function findTranscripts(env: NodeJS.ProcessEnv, since: number): Promise<string[]> {
  const places = Object.values(adapters).flatMap(({ transcript }) => transcript.places(env));
  const files = await Promise.all(places.map(([folder, glob]) => expand(folder, glob.split('/'))));
  const dated = await Promise.all(
    files.flat().map(async (file) => {
      const info = await stat(file).catch(() => undefined);
      return info?.isFile() && info.mtimeMs >= since ? [{ file, at: info.mtimeMs }] : [];
    }),
  );
  return dated
    .flat()
    .sort((a, b) => a.at - b.at || (a.file < b.file ? -1 : 1))
    .map(({ file }) => file);
}
