import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';

type Bytes = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Kept content, stored once under its SHA-256. */
export class Objects {
  /** What has been put since a pruning began. */
  readonly fresh = new Set<string>();

  constructor(private readonly folder: string) {}

  pathOf(hash: string): string {
    return join(this.folder, hash);
  }

  /** With `flush`, the copy outlasts a power cut, as the deletion that follows it may. */
  async put(bytes: Bytes, flush: boolean): Promise<string> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const draft = join(this.folder, `draft-${randomUUID()}`);
    try {
      const hash = await writeHashing(bytes, draft, flush);
      await rename(draft, this.pathOf(hash));
      this.fresh.add(hash);
      return hash;
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  }

  /** Throws if the copy has been damaged. */
  async copyOut(hash: string, to: string): Promise<void> {
    if ((await writeHashing(createReadStream(this.pathOf(hash)), to)) !== hash) {
      throw new Error(`the kept copy ${this.pathOf(hash)} is damaged`);
    }
  }

  /** The size of every stored file, with the drafts that a crash left. */
  async sizes(): Promise<Map<string, number>> {
    const sizes = new Map<string, number>();
    for (const name of await readdir(this.folder).catch(() => [])) {
      sizes.set(name, (await stat(this.pathOf(name)).catch(() => undefined))?.size ?? 0);
    }
    return sizes;
  }

  remove(hash: string): Promise<void> {
    return rm(this.pathOf(hash), { force: true });
  }
}

async function writeHashing(bytes: Bytes, to: string, flush = false): Promise<string> {
  const hash = createHash('sha256');
  let file: FileHandle | undefined;
  try {
    for await (const chunk of bytes) {
      hash.update(chunk);
      await (file ??= await open(to, 'wx', 0o600)).writeFile(chunk);
    }
    file ??= await open(to, 'wx', 0o600);
    if (flush) await file.datasync();
    return hash.digest('hex');
  } finally {
    await file?.close();
  }
}
