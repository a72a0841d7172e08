import type { Inspection, Obstacle } from './adapter';
import { valueAt } from './values';

/** An obstacle for each of the files in which the key, such as `features.hooks`, has the value that stops hooks. */
export function switchedOff(
  { read }: Inspection,
  files: readonly string[],
  key: string,
  off: boolean,
): Obstacle[] {
  return [...new Set(files)]
    .filter((file) => valueAt(read(file), ...key.split('.')) === off)
    .map((file) => ({ message: `${file} turns hooks off.`, fix: `Remove \`${key}\` from it.` }));
}
