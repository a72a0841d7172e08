import { LimitError, limits } from '../core/limits';

/** Reads to the end even past the limit, so that the writer is not broken off and can hear the refusal. */
export async function readPayload(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes <= limits.payloadBytes) chunks.push(chunk);
  }
  if (bytes <= limits.payloadBytes) return Buffer.concat(chunks);
  throw new LimitError(`The payload is over the limit of ${limits.payloadBytes / 2 ** 20} MB.`);
}
