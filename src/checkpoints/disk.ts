// The file system, with names that are not UTF-8 carried as lone surrogates so that none is lost.
import { isUtf8 } from 'node:buffer';
import { accessSync, constants, lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { codeOf } from '../core/errors';

const sliceMs = 8;

export function nameFrom(bytes: Buffer): string {
  return isUtf8(bytes)
    ? bytes.toString()
    : String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : 0xdc00 + byte)));
}

export function onDisk(path: string): string | Buffer {
  if (path.isWellFormed() || process.platform === 'win32') return path;
  return Buffer.concat(
    [...path].map((each) => (each.isWellFormed() ? Buffer.from(each) : Buffer.of(each.charCodeAt(0) & 0xff))),
  );
}

/** Throws if it cannot be told whether anything is there. */
export function statAt(path: string): Stats | undefined {
  try {
    return lstatSync(onDisk(path), { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function namesIn(folder: string): string[] {
  const names = readdirSync(onDisk(folder));
  return names.some((name) => name.includes('\uFFFD'))
    ? readdirSync(onDisk(folder), 'buffer').map(nameFrom)
    : names;
}

export const linkAt = (path: string) => nameFrom(readlinkSync(onDisk(path), 'buffer'));

/** Long work asks this between its steps, so that other sessions get their turns. */
export class Pace {
  private resumedAt = performance.now();

  get isDue(): boolean {
    return performance.now() - this.resumedAt > sliceMs;
  }

  async pause(): Promise<void> {
    await nextTurn();
    this.resumedAt = performance.now();
  }
}

export function isReadable(path: string): boolean {
  try {
    accessSync(onDisk(path), constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
