// What a live session learns from a call: first when it is let through, then when it has run.
import type { AssessedEffect } from '../core/facts';
import { isWithin } from '../core/paths';
import type { Writing } from './memory/authorship';
import type { Scene, Setting } from './scene';
import { contentIdAt, contentIdOf, stampOf, statOf } from './view/disk';
import type { Item } from './view/view';

/** What can only be known once the call has run. */
export interface Awaited {
  readonly since: number;
  /** The files whose new content could not be foreseen, each with its history until then. */
  readonly files: Map<string, Writing>;
  readonly folders: string[];
  /** The secret that each file gets. */
  readonly tainted: Map<string, string>;
  /** The files that get content with no secret in it. */
  readonly cleansed: string[];
}

const mostLearned = 500;
/** Stands in foreseen text for what a program such as `date` will print. */
const timeOrPid = '…';

function foreseenContent(path: string, { view }: Scene): string | undefined {
  const text = view.decides(path) ? view.item(path)?.text : undefined;
  return text === undefined ? undefined : contentIdOf(Buffer.from(text));
}

function learnItem(path: string, item: Item, scene: Scene, awaited: Awaited): void {
  const { authorship, memory, carriers } = scene;
  const { origin, text } = item;
  if (item.secret !== undefined) awaited.tainted.set(path, item.secret);
  else if (origin !== path && carriers.has(path)) awaited.cleansed.push(path);

  if (origin !== undefined && origin !== path) {
    if (!item.copy) {
      authorship.moved(origin, path, authorship.owns(origin));
      if (item.written) awaited.files.set(path, authorship.beforeWriting(origin));
      return;
    }
    if (!item.written) memory.copies.set(path, origin);
  }
  const isKnown = item.secret === undefined && (item.written ? text !== undefined : item.copy);
  if (isKnown && !memory.hasSeen(path) && !statOf(path)) memory.seen.set(path, 'written');
  else if (!isKnown && memory.seen.get(path) === 'written') memory.seen.delete(path);
  if (item.kind === 'folder') awaited.folders.push(path);
  else if (item.kind === 'file' && text !== undefined && !text.includes(timeOrPid)) {
    authorship.wrote(path, authorship.beforeWriting(path), contentIdOf(Buffer.from(text)));
  } else if (item.kind === 'file' && (item.written ?? item.copy))
    awaited.files.set(path, authorship.beforeWriting(path));
}

/** A copy that excused the loss of its source is now the only one, and as precious. */
function keepBackups(
  effects: readonly AssessedEffect[],
  { memory, authorship }: Setting,
  awaited: Awaited,
): void {
  const isDestructive = ({ operation, content }: AssessedEffect) =>
    ['delete', 'git-discard'].includes(operation) || (operation === 'write' && content === undefined);
  const spared = effects.filter(isDestructive).flatMap(({ facts }) => facts.overwrites ?? []);
  for (const [copy, source] of spared.length > 0 ? [...memory.copies] : []) {
    if (!spared.some(({ path }) => path !== undefined && (isWithin(path, source) || isWithin(source, path))))
      continue;
    memory.copies.delete(copy);
    awaited.files.delete(copy);
    authorship.moved(source, copy, false);
  }
}

/** `scene` has been carried past all the call's effects. */
export function learnAtRelease(
  effects: readonly AssessedEffect[],
  scene: Scene,
  lately: Iterable<string>,
): Awaited {
  const awaited: Awaited = {
    since: Date.now(),
    files: new Map(),
    folders: [],
    tainted: new Map(),
    cleansed: [],
  };
  let learned = 0;
  for (const [path, item] of scene.view.items()) {
    // Paths are written down as they are, so one with a key in it stays nobody's.
    if (scene.keyring.marksIn(path).length > 0) continue;
    if (learned++ < mostLearned || (item.origin ?? item.secret)) learnItem(path, item, scene, awaited);
  }
  scene.carriers.add([...awaited.tainted]);
  keepBackups(effects, scene, awaited);
  // A formatter rewrites the agent's files without making them anyone else's.
  const kinds = new Set(effects.map(({ operation }) => operation));
  if (kinds.has('build') && !kinds.has('git-record') && !kinds.has('git-discard')) {
    for (const path of lately) {
      const writing = scene.authorship.writingOf(path, foreseenContent(path, scene));
      if (writing && !awaited.files.has(path)) awaited.files.set(path, writing);
    }
  }
  return awaited;
}

export function learnAtFinish(
  awaited: Awaited,
  effects: readonly AssessedEffect[],
  failed: boolean,
  { authorship, carriers }: Setting,
): void {
  for (const [path, before] of awaited.files) {
    const content = contentIdAt(path);
    const isChanged = content !== before.found && content !== before.wrote.at(-1);
    if (content !== undefined && isChanged) authorship.wrote(path, before, content);
  }
  for (const folder of awaited.folders) {
    if (statOf(folder)?.isDirectory()) authorship.made(folder, awaited.since, Date.now() + 1);
  }
  for (const { operation, facts } of effects) {
    if ((operation === 'delete' || operation === 'move') && facts.realPath)
      authorship.removed(facts.realPath);
  }
  carriers.settle(awaited.tainted.keys(), failed ? [] : awaited.cleansed);
}

export function learnReads(scene: Scene): void {
  for (const [path, reader] of scene.reads) {
    if (reader === 'shown') scene.memory.seen.set(path, stampOf(statOf(path)));
  }
}
