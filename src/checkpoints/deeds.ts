// What a call was seen to do, for the workspace to learn whose each file is.
import { basename } from 'node:path';
import type { Deed, Harm } from '../core/observation';
import { fileIn, gitFolderOf, type Entry, type FileChange } from './entries';
import { isStash } from './git-parts';
import { authorshipIdOf, type Scene } from './harm';
import type { OpenCall } from './history';
import { presentIn } from './repository';

const idOf = (entry: Entry) => (entry.kind === 'file' ? authorshipIdOf(entry) : entry.kind);
/** Empty files are all alike, and come from nowhere. */
const contentOf = (entry: Entry | undefined) =>
  entry?.kind === 'file' && entry.size > 0 ? (entry.content ?? idOf(entry)) : undefined;

/** What git had already, where a stash may have held it, is whoever's it was. */
async function unstashedAmong(
  call: OpenCall,
  net: readonly FileChange[],
  { root, hasStash }: Scene,
): Promise<Set<string>> {
  const changesStash = call.git.some(({ part }) => isStash(part));
  if (!changesStash && !(hasStash && call.isGit)) return new Set();
  return presentIn(
    root,
    net.flatMap(({ after }) =>
      after?.kind === 'file' && after.content ? (after.normal ?? after.content) : [],
    ),
  );
}

export async function deedsOf(
  call: OpenCall,
  net: readonly FileChange[],
  harms: ReadonlyMap<string, Harm>,
  scene: Scene,
): Promise<Deed[]> {
  const { tree, objects, witness } = scene;
  const unstashed = await unstashedAmong(call, net, scene);
  const changed = new Set(net.map(({ path }) => path));
  const earlier = new Map(net.map((change) => [contentOf(change.before), change]));
  const expected = new Set(call.expected);
  const others = tree.placesOf(
    new Set(net.flatMap(({ after }) => contentOf(after) ?? []).filter((content) => !expected.has(content))),
  );

  function sourceOf({ path, after }: FileChange): Deed['source'] {
    const content = contentOf(after);
    if (content === undefined) return undefined;
    const left = earlier.get(content);
    const from =
      left?.path ?? others.get(content)?.find((other) => !changed.has(other) && !gitFolderOf(other));
    const was = from === undefined || from === path ? undefined : fileIn(left ? left.before : tree.get(from));
    return was && from
      ? {
          path: from,
          changedAt: was.ctimeMs,
          isMoved: left !== undefined && !left.after,
          isCommitted: was.kept === 'git',
        }
      : undefined;
  }

  return net
    .filter(({ path }) => !gitFolderOf(path) || basename(path) === '.git')
    .map((change) => {
      const { path, before, after } = change;
      const file = fileIn(after);
      const lacksCopy =
        file && !file.kept && objects.capBytes() > 0 && witness.fileKind(path) === 'ordinary' && !call.apart;
      return {
        path,
        kind: (after ?? before)?.kind ?? 'file',
        before: before && { id: idOf(before), changedAt: fileIn(before)?.ctimeMs ?? 0 },
        after: after && idOf(after),
        source: sourceOf(change),
        isDoubtful: lacksCopy || unstashed.has(file?.normal ?? file?.content ?? ''),
        harm: harms.get(path),
      };
    });
}
