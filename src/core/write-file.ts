import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** Replaces a file of Leeway's own in one step, readable by its owner alone. */
export function writePrivateFile(path: string, text: string, { mode = 0o600, fsync = false } = {}): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(path, text, { mode, fsync });
}
