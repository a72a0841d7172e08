// Walks a folder for the files whose names are like those of secret files.
import { LRUCache } from 'lru-cache';
import { childOf } from '../paths';
import { isManagedName } from '../places/rebuildable';
import { entriesOf, statOf } from '../view/disk';
import { mayBeSecret } from './files';

interface Listing {
  readonly changedAt: number;
  readonly folders: readonly string[];
  readonly suspects: readonly string[];
}

export const mostFolders = 20_000;
/** A folder can change again within one tick of its clock, so a fresh one is not remembered. */
const settlingMs = 2000;
const listings = new LRUCache<string, Listing>({ max: 2 * mostFolders });

export function listingOf(folder: string): Listing | undefined {
  const stat = statOf(folder);
  if (!stat?.isDirectory()) return undefined;
  const known = listings.get(folder);
  if (known?.changedAt === stat.ctimeMs) return known;
  const entries = entriesOf(folder) ?? [];
  const pathsOf = (some: typeof entries) => some.map(({ name }) => childOf(folder, name));
  const folders = entries.filter(
    (each) => each.isDirectory() && each.name !== '.git' && !isManagedName(each.name),
  );
  const suspects = pathsOf(entries.filter((each) => !each.isDirectory())).filter(mayBeSecret);
  const listing = { changedAt: stat.ctimeMs, folders: pathsOf(folders), suspects };
  if (Date.now() - stat.ctimeMs > settlingMs) listings.set(folder, listing);
  return listing;
}

/** The suspects of one folder after another, nearest first. Returns whether it got through them all. */
export function* suspectsBeneath(
  starts: readonly string[],
  mayEnter: (folder: string) => boolean = () => true,
): Generator<readonly string[], boolean> {
  const queue = starts.filter(mayEnter);
  for (const [index, folder] of queue.entries()) {
    if (index >= mostFolders) return false;
    const listing = listingOf(folder);
    for (const inner of listing?.folders ?? [])
      if (queue.length <= mostFolders && mayEnter(inner)) queue.push(inner);
    yield listing?.suspects ?? [];
  }
  return true;
}
