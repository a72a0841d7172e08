// What checkpoints tell the workspace, and what they ask of it.
export type Harm = 'removed' | 'emptied' | 'replaced';

/** What was at a path. A file's `id` is that of `content-id.ts`, and anything else has its kind. */
export interface Version {
  readonly id: string;
  readonly changedAt: number;
}

/** What a call did at one path. */
export interface Deed {
  readonly path: string;
  readonly kind: 'file' | 'link' | 'folder';
  readonly before?: Version;
  readonly after?: string;
  /** Where the same content was before the call. */
  readonly source?: {
    readonly path: string;
    readonly changedAt: number;
    readonly isMoved: boolean;
    readonly isCommitted: boolean;
  };
  /** It may have come out of a stash, or has no copy, so that a wrong guess at its owner could lose it. */
  readonly isDoubtful?: boolean;
  /** It destroyed the developer's work, and the verdict did not foresee that. */
  readonly harm?: Harm;
}

export interface Observation {
  readonly since: number;
  /** Names the call's programs, so that they are known when they run again. */
  readonly runs: readonly string[];
  /** The developer's work that its verdict took to be at stake. */
  readonly foreseen: readonly string[];
  readonly deeds: readonly Deed[];
}

/** The workspace's knowledge of one worktree. */
export interface Witness {
  /** `managed`: a tool fills it. `private`: it is never copied. */
  folderKind(path: string): 'ordinary' | 'managed' | 'private';
  /** `output` is kept while there is room to spare, and of the others only the name is noted. */
  fileKind(path: string): 'ordinary' | 'output' | 'generated' | 'private';
  /** A by-product, or output that git ignores. A folder's name alone is not enough. */
  isRebuildable(path: string): Promise<boolean>;
  /** If a file with this content was the developer's work: the ids by which git may hold that work. */
  workIn(path: string, version: Version): Promise<string[] | undefined>;
  learn(observation: Observation): void;
  /** These files changed, or went, and no call did it. Gives whether that matters to a verdict. */
  learnOfPerson(paths: readonly string[], isCertain?: boolean): boolean;
}
