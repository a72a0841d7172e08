// Finds the secrets at or beneath a path: key files, and whatever they went into.
import { basename, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { PathTarget } from '../../core/effect';
import { isWithin } from '../../core/paths';
import { isOwn } from '../ownership';
import { childOf, rebased } from '../paths';
import { isManagedName } from '../places/rebuildable';
import { inHome, nameOf } from '../places/zones';
import { reachOf, type Reach } from '../reach';
import type { Scene } from '../scene';
import { entriesOf, statOf } from '../view/disk';
import { realPathIn } from '../view/view';
import { isSecretFile, mayBeSecret } from './files';
import { wouldMatch, type Matching } from './search';

export interface Secret {
  readonly path: string;
  readonly name: string;
}

interface Listing {
  readonly changedAt: number;
  readonly folders: readonly string[];
  readonly suspects: readonly string[];
}

/** A search must stay quick in any repository, and key files lie near the top of one. */
const mostFolders = 400;
/** A folder can change again within one tick of its clock, so a fresh one is not remembered. */
const settlingMs = 2000;
const listings = new LRUCache<string, Listing>({ max: 4000 });

function listingOf(folder: string): Listing | undefined {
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
  const listing = { changedAt: stat.ctimeMs, folders: pathsOf(folders).slice(0, mostFolders), suspects };
  if (Date.now() - stat.ctimeMs > settlingMs) listings.set(folder, listing);
  return listing;
}

function suspectsBeneath(folder: string, origin: string, reach: Reach, { machine }: Scene): string[] {
  const keyFolders = ['.ssh', '.aws'].map((name) => join(machine.home, name));
  const queue = [origin, ...keyFolders.filter((each) => isWithin(each, origin))];
  const suspects: string[] = [];
  for (const each of queue) {
    const listing = reach.mayEnter(rebased(each, origin, folder)) ? listingOf(each) : undefined;
    for (const suspect of listing?.suspects ?? []) suspects.push(rebased(suspect, origin, folder));
    queue.push(...(listing?.folders.slice(0, mostFolders - queue.length) ?? []));
  }
  return suspects;
}

/** The secret that a file or folder is, or was made from. */
export function secretAt(path: string, scene: Scene): string | undefined {
  const item = scene.view.item(path);
  const origin = item?.origin ?? path;
  const carried = item?.secret ?? (item && !item.origin ? undefined : scene.memory.secretIn(origin));
  if (carried !== undefined) return carried;
  if (!mayBeSecret(path) && !mayBeSecret(origin) && basename(path) !== 'config') return undefined;

  const text = () => scene.view.text(path);
  const named = [origin, path].find((each) => isSecretFile(each, text));
  if (named === undefined) return undefined;
  // A package called `credentials` is code.
  if (item?.kind === 'folder' && !/^[./]/.test(inHome(named, scene) ?? '/')) return undefined;
  return nameOf(named, scene);
}

/** The agent wrote the file from text that it had, or copied it from a file that is no secret. */
export function isKnownToAgent(path: string, scene: Scene): boolean {
  const item = scene.view.item(path);
  if (!item || item.secret !== undefined || scene.memory.secretIn(path) !== undefined) return false;
  if (item.copy && !item.written) return !isSecretFile(item.origin ?? path, () => scene.view.text(path));
  return (item.written ? item.text !== undefined : scene.memory.hasSeen(path)) && isOwn(path, scene);
}

/** With `matching`, a folder gives only the secrets of which a search would print a line. */
export function secretsIn(
  target: PathTarget,
  scene: Scene,
  matching: Matching | null | undefined = scene.searches.get(target.path),
): Secret[] {
  const { view } = scene;
  const path = realPathIn(view, target.path);
  const reach = reachOf(target, path);
  const item = view.item(path);
  const isFolder = item?.kind === 'folder';
  // What a program reads through a name that could not be worked out is no reason to think of keys.
  const searched = isFolder && reach.deep && (!target.uncertain || target.recursive === true);
  const direct = secretAt(path, scene) ?? (path === target.path ? undefined : secretAt(target.path, scene));
  if (direct !== undefined && (!isFolder || (reach.deep && (!target.include || item.secret !== undefined))))
    return [{ path, name: direct }];
  if (!searched) return [];

  const changed = view.carriers().filter((each) => isWithin(each, path));
  const suspects = [path, ...changed].flatMap((folder) => {
    const { kind, origin } = view.item(folder) ?? {};
    return kind === 'folder' && origin !== undefined ? suspectsBeneath(folder, origin, reach, scene) : [];
  });

  return [...new Set([...suspects, ...changed, ...scene.memory.secretsWithin(path)])].flatMap((file) => {
    const name = reach.takes(file) && view.item(file) ? secretAt(file, scene) : undefined;
    if (name === undefined || (matching && !wouldMatch(matching, view.text(file)))) return [];
    return [{ path: file, name }];
  });
}
