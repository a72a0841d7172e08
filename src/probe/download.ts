import { createHash } from 'node:crypto';
import {
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { EnvHttpProxyAgent, fetch, type Dispatcher } from 'undici';
import { codeOf, InputError, messageOf } from '../core/errors';

export interface PinnedFile {
  readonly name: string;
  readonly bytes: number;
  readonly sha256: string;
}

export interface PinnedModel {
  readonly repository: string;
  readonly revision: string;
  readonly files: readonly PinnedFile[];
}

interface Watcher {
  readonly signal?: AbortSignal;
  readonly onBytes?: (count: number) => void;
}

export const sizeOf = ({ files }: PinnedModel) => files.reduce((sum, { bytes }) => sum + bytes, 0);

/** The folder has every file of the model, undamaged. */
export async function holds(folder: string, { files }: PinnedModel): Promise<boolean> {
  for (const { name, sha256 } of files) {
    if (!existsSync(join(folder, name))) return false;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(join(folder, name), { highWaterMark: 1 << 20 }))
      hash.update(chunk as Buffer);
    if (hash.digest('hex') !== sha256) return false;
  }
  return true;
}

/** Removes what downloads left behind when their process was killed outright. */
function removeAbandoned(folder: string): void {
  const prefix = `${basename(folder)}.partial-`;
  for (const name of readdirSync(dirname(folder)).filter((name) => name.startsWith(prefix))) {
    try {
      process.kill(Number(name.slice(prefix.length)), 0);
    } catch (error) {
      if (codeOf(error) === 'ESRCH') rmSync(join(dirname(folder), name), { recursive: true, force: true });
    }
  }
}

async function save(
  url: string,
  file: PinnedFile,
  folder: string,
  dispatcher: Dispatcher,
  { signal, onBytes }: Watcher,
) {
  const response = await fetch(url, { dispatcher, signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const hash = createHash('sha256');
  async function* checked(chunks: AsyncIterable<Uint8Array>) {
    let received = 0;
    for await (const chunk of chunks) {
      if ((received += chunk.length) > file.bytes) throw new Error('it is longer than the pinned file');
      hash.update(chunk);
      onBytes?.(chunk.length);
      yield chunk;
    }
    if (hash.digest('hex') !== file.sha256) throw new Error('its checksum is not the pinned one');
  }
  const path = join(folder, file.name);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await pipeline(checked(response.body), createWriteStream(path, { mode: 0o600 }), { signal });
}

/** Downloads from Hugging Face, or from `HF_ENDPOINT`. The folder appears whole and checked, or not at all. */
export async function download(model: PinnedModel, folder: string, watcher: Watcher = {}): Promise<void> {
  const endpoint = process.env.HF_ENDPOINT?.length
    ? process.env.HF_ENDPOINT.replace(/\/+$/, '')
    : 'https://huggingface.co';
  const partial = `${folder}.partial-${process.pid}`;
  mkdirSync(partial, { recursive: true, mode: 0o700 });
  removeAbandoned(folder);
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: 120_000, bodyTimeout: 120_000 });
  try {
    for (const file of model.files) {
      const url = `${endpoint}/${model.repository}/resolve/${model.revision}/${file.name}`;
      await save(url, file, partial, dispatcher, watcher).catch((cause: Error) => {
        watcher.signal?.throwIfAborted();
        throw new InputError(
          `Cannot download ${file.name} of ${model.repository}: ${messageOf(cause.cause ?? cause)}.`,
          { cause },
        );
      });
    }
    rmSync(folder, { recursive: true, force: true });
    renameSync(partial, folder);
  } finally {
    await dispatcher.destroy();
    rmSync(partial, { recursive: true, force: true, maxRetries: 3 });
  }
}
