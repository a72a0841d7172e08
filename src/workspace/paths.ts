import { dirname, sep } from 'node:path';

export function slashed(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

/** The part of a path that follows a folder it is within, with forward slashes. */
export function beneath(path: string, folder: string): string {
  return slashed(path.slice(folder.length + (folder.endsWith(sep) ? 0 : 1)));
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}

/** Where a path within `from` ends up when `from` becomes `to`. */
export function rebased(path: string, from: string, to: string): string {
  return path === from ? to : childOf(to, path.slice(from.length + (from.endsWith(sep) ? 0 : 1)));
}

/** The path, then each folder above it. */
export function* upwardsFrom(path: string): Generator<string> {
  for (let at = path, below = ''; at !== below; below = at, at = dirname(at)) yield at;
}
