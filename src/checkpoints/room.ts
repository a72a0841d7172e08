// Which of a scan's files there is room for in a worktree's share of the store.
import type { Witness } from '../core/observation';
import { gitFolderOf, isGitObject, isGitsOwn, type FileEntry } from './entries';
import type { Walked } from './walk';

type Kind = ReturnType<Witness['fileKind']>;

export const small = 256 * 1024;
/** What one scan copies of a repository's objects. */
const history = { bytes: 64 * 2 ** 20, files: 5000 };

/** Unpushed commits and stashes are in a repository's newest objects, and what was cloned is in its large packs. */
function newestObjects(files: Walked['files']): Set<string> {
  const objects = files.filter(([path]) => isGitObject(path)).sort((a, b) => b[1].mtimeMs - a[1].mtimeMs);
  const left = new Map<string | undefined, typeof history>();
  const chosen = new Set<string>();
  for (const [path, { size }] of objects) {
    const repository = gitFolderOf(path);
    const { bytes, files } = left.get(repository) ?? history;
    if (files === 0 || size > bytes) continue;
    left.set(repository, { bytes: bytes - size, files: files - 1 });
    chosen.add(path);
  }
  return chosen;
}

export class Room {
  private readonly cap: number;
  private keptBytes: number;
  private readonly objects: ReadonlySet<string>;

  constructor(
    private readonly witness: Witness,
    { cap, keptBytes }: { cap: number; keptBytes: number },
    files: Walked['files'],
    /** Half is left free when many files come at once, for the small edits that follow. */
    private readonly isBulk: boolean,
  ) {
    this.cap = cap;
    this.keptBytes = keptBytes;
    this.objects = newestObjects(files);
  }

  kindOf(path: string, { size }: FileEntry): Kind {
    if (!isGitsOwn(path)) return this.witness.fileKind(path);
    return (isGitObject(path) ? this.objects.has(path) : size <= 2 ** 20) ? 'output' : 'generated';
  }

  /** `known` is the version that it would take the place of. */
  take(kind: Kind, { size }: FileEntry, known: FileEntry | undefined): boolean {
    const others = this.keptBytes - (known?.kept === 'store' ? known.size : 0);
    const ordinary = this.isBulk || size > small ? 0.5 : 1;
    const share = { ordinary, output: 0.25, generated: 0, private: 0 }[kind];
    const fits = share > 0 && others + size <= this.cap * share;
    this.keptBytes = others + (fits ? size : 0);
    return fits;
  }

  giveBack({ size }: FileEntry): void {
    this.keptBytes -= size;
  }
}
