import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, messageOf } from './errors';

export interface Line {
  readonly text: string;
  readonly number: number;
}

/** Streams the lines of a UTF-8 file that are not blank. A name ending in `.gz` is unzipped. */
export async function* readLines(file: string): AsyncGenerator<Line> {
  const bytes = file.endsWith('.gz')
    ? pipeline(createReadStream(file), createGunzip(), () => undefined)
    : createReadStream(file);
  // A reader that leaves early has stopped listening for the error that closing the file raises.
  const input = Readable.from(decode(bytes)).on('error', () => undefined);
  const lines = createInterface({ input, crlfDelay: Infinity }).on('error', () => undefined);
  let number = 0;
  try {
    for await (const text of lines) {
      number++;
      if (text.trim() !== '') yield { text, number };
    }
  } catch (error) {
    throw new InputError(`Cannot read ${file}: ${messageOf(error)}`, { cause: error });
  } finally {
    bytes.destroy();
  }
}

async function* decode(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
