import type { Settings } from '../../core/settings';
import { hashesOf, type Manifest, type Manifests } from './manifests';
import type { Objects } from './objects';

/**
 * Removes the copies that are unwanted, too old or past the cap, and the content that no copy names.
 * Copies of the developer's own work get their room first, so that an agent's churn cannot push them out.
 */
export async function prune(
  store: { manifests: Manifests; objects: Objects },
  { maxMegabytes, maxDays }: Settings['undo'],
  now: number,
  isUnwanted: (manifest: Manifest) => boolean,
): Promise<void> {
  const sizes = await store.objects.sizes();
  const named = new Set<string>();
  const all = await store.manifests.all();
  let room = maxMegabytes * 2 ** 20;
  for (const manifest of all.toSorted((a, b) => Number(b.precious) - Number(a.precious))) {
    const hashes = [...new Set(hashesOf(manifest))].filter((hash) => !named.has(hash));
    const bytes = hashes.reduce((sum, hash) => sum + (sizes.get(hash) ?? 0), 0);
    if (isUnwanted(manifest) || now - Date.parse(manifest.at) > maxDays * 86_400_000 || bytes > room) {
      await store.manifests.remove(manifest.id);
      continue;
    }
    room -= bytes;
    for (const hash of hashes) named.add(hash);
  }
  for (const hash of sizes.keys()) if (!named.has(hash)) await store.objects.remove(hash);
}
