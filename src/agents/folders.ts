import { homedir } from 'node:os';
import { posix, resolve, win32 } from 'node:path';
import { unescape } from 'node:querystring';
import { stringAt } from './values';

export function isWindowsPath(path: string): boolean {
  return /^(?:[a-z]:[\\/]|\\\\)/i.test(path);
}

export function isAbsolutePath(path: string): boolean {
  return path.startsWith('/') || isWindowsPath(path);
}

/** A path out of what editors send for one: a `file:` URL, or `/c:/src` for `c:/src`. */
export function plainPath(path: string): string {
  const plain = /^file:\//i.test(path)
    ? unescape(path.replace(/^file:(?:\/\/(?:localhost)?(?=\/))?/i, ''))
    : path;
  return plain.replace(/^\/(?=[a-z]:[\\/])/i, '');
}

/** Follows the rules of the machine that `base` is from, since a transcript may come from another. */
export function folderFrom(base: string, folder: string | undefined): string {
  if (!folder) return base;
  return (isWindowsPath(base) ? win32 : posix).resolve(base, plainPath(folder));
}

export function homeOf(env: NodeJS.ProcessEnv): string {
  return stringAt(env, process.platform === 'win32' ? 'USERPROFILE' : 'HOME') ?? homedir();
}

/** The folder that a variable names, or else the usual one in the home folder. */
export function movableFolder(env: NodeJS.ProcessEnv, variable: string, usual: string): string {
  return resolve(stringAt(env, variable) ?? resolve(homeOf(env), usual));
}
