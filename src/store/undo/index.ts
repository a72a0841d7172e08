import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../../core/errors';
import type { AssessedEffect, WorkspaceRef } from '../../core/facts';
import type { Settings } from '../../core/settings';
import { Turns } from '../../core/turns';
import type { KeptCall, Restored, RestorePreview, RestoreRequest, Undoability } from '../../core/views';
import { loadCache, saveCache } from '../cache-file';
import { CannotKeep, foldersAbove, sizeOf, survey, type Allowance, type Entry } from './entries';
import { keepRefs, nameOf, restoreRef, type KeptRef } from './git-refs';
import { earliestEntries, Manifests, type Manifest } from './manifests';
import { Objects } from './objects';
import { previewOf } from './preview';
import { surplusOf } from './prune';
import { stakesOf } from './stakes';
import { commit, planRestore, stage, unstage, type RestorePlan } from './swaps';

type About = Pick<Manifest, 'id' | 'session' | 'summary' | 'workspace'>;

/** A restore that is under way. Once it is `staged`, it is finished even after a crash. */
interface Journal extends Omit<RestorePlan, 'staged'> {
  readonly staged: boolean;
  readonly about: About;
}

const mostFiles = 50_000;
const incidentalAllowance: Allowance = { bytes: 16 * 2 ** 20, files: 500 };
const filesAtOnce = 8;
const mostItemsListed = 100;

/** Copies of what calls destroyed, and their restoring. */
export class UndoStore {
  private readonly objects: Objects;
  private readonly manifests: Manifests;
  private readonly journal: string;
  /** Copies run side by side. A restore or a pruning waits for them, and they for it. */
  private readonly copying = new Set<Promise<unknown>>();
  private exclusive: Promise<unknown> = Promise.resolve();
  private readonly prunings = new Turns();
  private sequence = 0;
  private bytesSincePruning = 0;

  constructor(
    folder: string,
    private readonly settings: () => Settings['undo'],
  ) {
    this.objects = new Objects(join(folder, 'objects'));
    this.manifests = new Manifests(join(folder, 'calls'));
    this.journal = join(folder, 'restoring');
  }

  async undoability(effects: readonly AssessedEffect[]): Promise<Undoability | undefined> {
    const { precious, refs, beyondReach } = stakesOf(effects);
    if (beyondReach !== undefined) return { possible: false, why: beyondReach };
    if (precious.length + refs.length === 0) return undefined;
    if (this.settings().maxMegabytes === 0) return { possible: false, why: 'undo is turned off' };
    return survey(precious, this.allowance()).then(
      () => ({ possible: true }),
      (error: unknown) => ({ possible: false, why: messageOf(error) }),
    );
  }

  /** Gives whether there was anything to keep. Throws if the developer's own content could not be kept. */
  async keep(effects: readonly AssessedEffect[], about: () => About): Promise<boolean> {
    const { precious, refs, incidental } = stakesOf(effects);
    const isPrecious = precious.length + refs.length > 0;
    if ((!isPrecious && incidental.length === 0) || this.settings().maxMegabytes === 0) return false;

    const copy = this.exclusive.then(async () => {
      const call = about();
      const needed = await survey(precious, this.allowance());
      const others = await survey(incidental, incidentalAllowance).catch(() => []);
      const above = await foldersAbove(precious, call.workspace.root);
      const entries = new Map([...above, ...others, ...needed].map((entry) => [entry.path, entry]));
      if (!isPrecious && entries.size === 0) return false;
      await this.store(call, [...entries.values()], await keepRefs(refs, this.objects), isPrecious);
      return true;
    });
    this.copying.add(copy);
    try {
      return await copy;
    } catch (error) {
      if (isPrecious) throw error;
      return false;
    } finally {
      this.copying.delete(copy);
      if (this.bytesSincePruning > this.allowance().bytes / 10) this.prune(Date.now()).catch(console.error);
    }
  }

  /** Newest first. */
  async list(): Promise<KeptCall[]> {
    return (await this.manifests.all()).map(({ id, at, session, summary, items, bytes }) => {
      return { id, at, session, summary, items, bytes };
    });
  }

  async preview(request: RestoreRequest): Promise<RestorePreview[]> {
    return previewOf(earliestEntries(await this.find(request)), this.objects);
  }

  restore(request: RestoreRequest): Promise<Restored> {
    return this.alone(async () => {
      const manifests = await this.find(request);
      const [{ workspace, summary }] = manifests;
      const entries = earliestEntries(manifests);
      const plan = await planRestore(entries);
      const what = 'id' in request ? summary : `session ${request.session}`;
      const about = { id: randomUUID(), session: 'undo', summary: `Before undoing ${what}`, workspace };
      const journal = { swaps: plan.swaps, modes: plan.modes, about };
      const items = itemsOf(entries);
      try {
        saveCache(this.journal, { ...journal, staged: false } satisfies Journal);
        await stage(plan, this.objects);
        await this.keepReplaced(journal);
        // Oldest first, so that stashes come back in their order.
        for (const ref of manifests.flatMap(({ refs }) => refs.toReversed()))
          items.push(await restoreRef(ref, this.objects));
        saveCache(this.journal, { ...journal, staged: true } satisfies Journal);
      } catch (error) {
        await unstage(plan.swaps);
        await rm(this.journal, { force: true });
        await this.manifests.remove(about.id);
        throw new InputError(`No file was restored: ${messageOf(error)}.`);
      }
      const stuck = await commit(plan);
      await rm(this.journal);
      if (stuck.length > 0) {
        throw new InputError(
          `The rest was restored, but not: ${stuck.join('; ')}. Restore again when that is mended, or take it back with "leeway undo ${about.id}".`,
        );
      }
      return { items, undoId: about.id };
    });
  }

  /** Finishes or clears away a restore that a crash cut short. */
  recover(): Promise<void> {
    return this.alone(async () => {
      const journal = loadCache<Journal>(this.journal);
      if (!journal) return;
      if (journal.staged) {
        // The files may have been worked on since the crash.
        await this.keepReplaced({
          ...journal,
          about: {
            ...journal.about,
            id: randomUUID(),
            summary: 'Before finishing an undo that was cut short',
          },
        });
        for (const fault of await commit(journal)) console.error(fault);
      } else await unstage(journal.swaps);
      await rm(this.journal);
    });
  }

  /** Reading every manifest takes long, so copies go on meanwhile, and what they store is spared. */
  prune(now: number): Promise<void> {
    const { manifests, objects } = this;
    this.bytesSincePruning = 0;
    return this.prunings.take(async () => {
      await this.alone(() => objects.fresh.clear());
      const { ids, hashes } = surplusOf(await manifests.all(), await objects.sizes(), this.settings(), now);
      await this.alone(async () => {
        for (const id of ids) await manifests.remove(id);
        for (const hash of hashes) if (!objects.fresh.has(hash)) await objects.remove(hash);
      });
    });
  }

  async erase(isErased: (workspace: WorkspaceRef) => boolean): Promise<void> {
    for (const { id, workspace } of await this.manifests.all())
      if (isErased(workspace)) await this.manifests.remove(id);
    await this.prune(Date.now());
  }

  /** Changes the lines by which copies are listed. */
  async reword(summaryOf: (copy: About) => string | Promise<string>): Promise<void> {
    for (const manifest of await this.manifests.all()) {
      const summary = await summaryOf(manifest);
      if (summary !== manifest.summary)
        await this.alone(() => this.manifests.replace({ ...manifest, summary }));
    }
  }

  private async keepReplaced({ swaps, about }: Omit<Journal, 'staged'>): Promise<void> {
    await this.store(
      about,
      await survey(
        swaps.map(({ path }) => path),
        this.allowance(),
      ),
      [],
      true,
    );
  }

  private async store(
    about: About,
    surveyed: readonly Entry[],
    refs: KeptRef[],
    precious: boolean,
  ): Promise<void> {
    const entries: Entry[] = [];
    for (let start = 0; start < surveyed.length; start += filesAtOnce) {
      const batch = surveyed
        .slice(start, start + filesAtOnce)
        .map(async (entry) =>
          entry.kind === 'file'
            ? { ...entry, hash: await this.objects.put(createReadStream(entry.path), precious) }
            : entry,
        );
      entries.push(...(await Promise.all(batch)));
    }
    const bytes = refs.reduce((sum, { size }) => sum + size, sizeOf(entries));
    if (precious && bytes > this.allowance().bytes)
      throw new CannotKeep('it is larger than the cap on copies');
    this.bytesSincePruning += bytes;
    const items = [...itemsOf(entries).slice(0, mostItemsListed), ...refs.map(nameOf)];
    const when = { at: new Date().toISOString(), sequence: this.sequence++ };
    await this.manifests.save({ format: 1, ...about, ...when, precious, items, bytes, entries, refs });
  }

  /** Newest first. An id may be cut short, as long as it fits one copy. */
  private async find(request: RestoreRequest): Promise<[Manifest, ...Manifest[]]> {
    const [first, ...rest] = (await this.manifests.all()).filter((manifest) =>
      'id' in request ? manifest.id.startsWith(request.id) : manifest.session === request.session,
    );
    const name = 'id' in request ? `the id "${request.id}"` : `the session "${request.session}"`;
    if (!first) throw new InputError(`No kept copy has ${name}. "leeway undo" lists them.`);
    if ('id' in request && rest.length > 0) throw new InputError(`Several kept copies begin with ${name}.`);
    return [first, ...rest];
  }

  private allowance(): Allowance {
    return { bytes: this.settings().maxMegabytes * 2 ** 20, files: mostFiles };
  }

  private alone<T>(work: () => T | Promise<T>): Promise<T> {
    const result = Promise.allSettled([this.exclusive, ...this.copying]).then(work);
    this.exclusive = result.catch(() => undefined);
    return result;
  }
}

function itemsOf(entries: readonly Entry[]): string[] {
  const files = entries.filter(({ kind }) => kind === 'file' || kind === 'link');
  return (files.length > 0 ? files : entries).map(({ path }) => path);
}
