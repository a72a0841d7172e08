import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Captured from the real CLIs, driven by a mock model. */
const folder = join(import.meta.dirname, '..', 'fixtures', 'agents');
export const payloadsFolder = join(folder, 'payloads');
export const transcriptFile = (name: string) => join(folder, 'transcripts', `${name}.jsonl`);

export function payloadOf(agent: string, name: string) {
  return JSON.parse(readFileSync(join(payloadsFolder, agent, `${name}.json`), 'utf8'));
}
