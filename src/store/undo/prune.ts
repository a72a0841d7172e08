import type { Settings } from '../../core/settings';
import { hashesOf, type Manifest } from './manifests';

export interface Surplus {
  readonly ids: string[];
  readonly hashes: string[];
}

/** An agent's edits of its own files are many, and each would slow every listing. */
const mostIncidentalCopies = 2000;

/**
 * The copies that are too old or past the cap, and the content that no other copy names. Copies of the
 * developer's own work get their room first, so that an agent's churn cannot push them out.
 */
export function surplusOf(
  newestFirst: readonly Manifest[],
  sizes: ReadonlyMap<string, number>,
  { maxMegabytes, maxDays }: Settings['undo'],
  now: number,
): Surplus {
  const ids: string[] = [];
  const named = new Set<string>();
  let room = maxMegabytes * 2 ** 20;
  let incidental = 0;
  for (const manifest of newestFirst.toSorted((a, b) => Number(b.precious) - Number(a.precious))) {
    const hashes = [...new Set(hashesOf(manifest))].filter((hash) => !named.has(hash));
    const bytes = hashes.reduce((sum, hash) => sum + (sizes.get(hash) ?? 0), 0);
    const isOld = now - Date.parse(manifest.at) > maxDays * 86_400_000;
    if (isOld || bytes > room || (!manifest.precious && ++incidental > mostIncidentalCopies)) {
      ids.push(manifest.id);
      continue;
    }
    room -= bytes;
    for (const hash of hashes) named.add(hash);
  }
  return { ids, hashes: [...sizes.keys()].filter((hash) => !named.has(hash)) };
}
