import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Memento } from 'vscode';
import type { GatewayClient } from '../client';

const key = 'carriedAnswers';

type Store = Pick<Memento, 'get' | 'update'>;

/**
 * Carries the feedback log in the editor's own storage. That stays on the developer's machine even
 * when the extension runs in a container, so it outlives a rebuild.
 */
export class CarriedTrust {
  constructor(
    private readonly gateway: GatewayClient,
    private readonly leewayHome: string,
  ) {}

  async save(store: Store): Promise<void> {
    await this.withFile(async (out) => {
      await this.gateway.request('export', { format: 'jsonl', out });
      await store.update(key, (await promisify(gzip)(await readFile(out))).toString('base64'));
    });
  }

  /** Imports the first of the stores that holds a log, and gives the number of answers added. */
  async load(stores: readonly Store[]): Promise<number> {
    const packed = stores.map((store) => store.get<string>(key)).find((value) => value !== undefined);
    if (packed === undefined) return 0;
    return this.withFile(async (file) => {
      await writeFile(file, await promisify(gunzip)(Buffer.from(packed, 'base64')));
      return (await this.gateway.request('import', { file })).added;
    });
  }

  async erase(store: Store): Promise<void> {
    if (store.get(key) !== undefined) await store.update(key, undefined);
  }

  private async withFile<T>(use: (file: string) => Promise<T>): Promise<T> {
    const folder = await mkdtemp(join(this.leewayHome, 'carry-'));
    try {
      return await use(join(folder, 'answers.jsonl'));
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
