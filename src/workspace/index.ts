// The facts about each effect's target: where it lies, whose it is, and what would be lost.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Machine } from '../core/files';
import { fingerprint } from '../core/hash';
import { workspaceRefOf } from './git/identity';
import { repositoryOf } from './git/repository';
import { Authorship } from './memory/authorship';
import { SessionMemory } from './memory/session-memory';
import { movedGuards } from './places/guarded';
import { SessionWorkspace } from './session-workspace';
import { disk, spelledOnDisk } from './view/disk';
import { realPathIn } from './view/view';

export { matchesDatabase } from './database-facts';
export { globMatcher } from './globs';
export { machineOf } from './machine';
export { reachOf } from './reach';
export { appliesIn, resolvedIn } from './rule-scope';
export type { SessionWorkspace };

interface WorkspacesOptions {
  readonly machine: Machine;
  /** Replay's rules: effects lie over the disk, and an absent folder counts as tracked and clean. */
  readonly recording: boolean;
  /** Where authorship lasts across sessions and restarts. Absent: nothing is written. */
  readonly authorshipFolder?: string;
}

export class Workspaces {
  /** By file name. Each lasts while a session uses it, or for good where it has no file. */
  private readonly authorships = new Map<string, { deref(): Authorship | undefined }>();

  constructor(private readonly options: WorkspacesOptions) {}

  /** The root is fixed for the session, wherever its later calls run. */
  async open(
    cwd: string,
    { group, saved }: { group?: string; saved?: unknown } = {},
  ): Promise<SessionWorkspace> {
    const { machine, recording } = this.options;
    const folder = spelledOnDisk(realPathIn(disk, resolve(cwd)));
    const absent = recording && !disk.item(folder);
    const repository = absent ? undefined : repositoryOf(folder);
    const root = repository?.root ?? folder;
    const ref = await workspaceRefOf(root, repository, group);
    return new SessionWorkspace(ref, {
      root,
      machine,
      repository,
      recording,
      absent,
      movedGuards: movedGuards(root, machine, repository),
      memory: new SessionMemory(saved),
      authorship: recording ? new Authorship() : this.authorshipOf(`${ref.id}-${fingerprint(root)}.jsonl`),
    });
  }

  /** Erases what is known of agents' files in one workspace, or in all. */
  forget(workspaceId = ''): void {
    const { authorshipFolder } = this.options;
    for (const [name, held] of this.authorships) {
      if (name.startsWith(workspaceId)) held.deref()?.erase();
    }
    if (authorshipFolder === undefined) return;
    for (const name of disk.names(authorshipFolder).filter((each) => each.startsWith(workspaceId))) {
      rmSync(join(authorshipFolder, name), { force: true });
    }
  }

  private authorshipOf(name: string): Authorship {
    const known = this.authorships.get(name)?.deref();
    if (known) return known;
    const { authorshipFolder } = this.options;
    const authorship = new Authorship(authorshipFolder && join(authorshipFolder, name));
    this.authorships.set(name, authorshipFolder ? new WeakRef(authorship) : { deref: () => authorship });
    return authorship;
  }
}
