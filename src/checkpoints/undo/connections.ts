import { execFile } from 'node:child_process';
import { readdir, readlink } from 'node:fs/promises';

async function fromProc(paths: readonly string[]): Promise<number | undefined> {
  for (const id of (await readdir('/proc')).filter(
    (name) => /^\d+$/.test(name) && Number(name) !== process.pid,
  )) {
    const files = await readdir(`/proc/${id}/fd`).catch(() => []);
    const open = await Promise.all(files.map((file) => readlink(`/proc/${id}/fd/${file}`).catch(() => '')));
    if (open.some((path) => paths.includes(path.replace(/ \(deleted\)$/, '')))) return Number(id);
  }
  return undefined;
}

function fromLsof(paths: readonly string[]): Promise<number | undefined> {
  return new Promise((resolve) =>
    execFile('/usr/sbin/lsof', ['-t', '-w', '--', ...paths], { timeout: 10_000 }, (_error, ids) =>
      resolve(parseInt(ids) || undefined),
    ),
  );
}

/** A process that has one of the files open. Windows needs no asking, as it refuses to replace such a file. */
export function processUsing(paths: readonly string[]): Promise<number | undefined> {
  if (process.platform === 'win32') return Promise.resolve(undefined);
  return process.platform === 'linux' ? fromProc(paths) : fromLsof(paths);
}
