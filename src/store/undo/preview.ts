import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import type { RestorePreview } from '../../core/views';
import { entryAt, type Entry } from './entries';
import type { Objects } from './objects';

const largestShown = 1 << 20;
const mostShown = 200;

/** The files that a restore would change, with their text now and afterwards. */
export async function previewOf(entries: readonly Entry[], objects: Objects): Promise<RestorePreview[]> {
  const previews: RestorePreview[] = [];
  for (const entry of entries) {
    const now = await entryAt(entry.path);
    if (entry.kind === 'folder' || (entry.kind === 'absent' && now?.kind === 'absent')) continue;
    const isShown = previews.length < mostShown;
    const current = isShown && now?.kind === 'file' ? await textOf(now.path, now.size) : undefined;
    const restored =
      isShown && entry.kind === 'file' ? await textOf(objects.pathOf(entry.hash), entry.size) : undefined;
    if (current === undefined || current !== restored) previews.push({ path: entry.path, current, restored });
  }
  return previews;
}

async function textOf(path: string, size: number): Promise<string | undefined> {
  if (size > largestShown) return undefined;
  const bytes = await readFile(path);
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}
