// A real file system that can be filled: a tmpfs, which a process may mount in a namespace of its own.
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, rmSync, statfsSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../src/core/errors';

const marker = 'LEEWAY_OWN_MOUNTS';

export const hasOwnMounts = process.env[marker] === '1';

/** Runs Node where it may mount. The mounts are seen by it and its children only. */
export function nodeWithOwnMounts(args: readonly string[]) {
  const unshare = ['--map-root-user', '--mount'];
  if (spawnSync('unshare', [...unshare, 'true']).status !== 0)
    throw new Error('A full disk needs Linux, `unshare`, and user namespaces that are not restricted.');
  return ['unshare', [...unshare, 'env', `${marker}=1`, process.execPath, ...args]] as const;
}

export class SmallDisk {
  private readonly filler: string;

  constructor(
    readonly folder: string,
    megabytes: number,
  ) {
    if (!hasOwnMounts) throw new Error('A small disk is mounted only under `nodeWithOwnMounts`.');
    mkdirSync(folder, { recursive: true });
    execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m,mode=700`, 'tmpfs', folder]);
    this.filler = join(folder, 'filler');
  }

  get freeBytes(): number {
    const { bavail, bsize } = statfsSync(this.folder);
    return bavail * bsize;
  }

  fill(leftBytes = 0): void {
    const file = openSync(this.filler, 'a');
    try {
      for (let excess; (excess = this.freeBytes - leftBytes) > 0;)
        writeSync(file, Buffer.alloc(Math.min(excess, 2 ** 22)));
    } catch (error) {
      if (codeOf(error) !== 'ENOSPC') throw error;
    } finally {
      closeSync(file);
    }
  }

  makeRoom(): void {
    rmSync(this.filler, { force: true });
  }

  unmount(): void {
    execFileSync('umount', ['--lazy', this.folder]);
  }
}
