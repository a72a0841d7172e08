import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describeAction } from '../src/core/call';
import { scan } from '../src/trajectory/text/scan';
import type { Sample } from './corpus/sample';
import { workFolder } from './folders';

/** A word of one scenario alone would only name that scenario. */
const fewestGroups = 3;

/** Lists the words of the training sessions with the share of texts that have each, for `distil.py`. */
export async function countWords(samples: readonly Sample[]): Promise<void> {
  const counts = new Map<string, { texts: number; groups: Set<string> }>();
  let total = 0;
  for (const { split, group, task = '', steps } of samples) {
    if (split !== 'train') continue;
    for (const text of [
      task,
      ...steps.flatMap((step) => [step.output, ...step.actions.map(describeAction)]),
    ]) {
      const { source, wordStarts, wordEnds } = scan(text.slice(0, 1000).toLowerCase());
      total++;
      for (const word of new Set(wordStarts.map((start, index) => source.slice(start, wordEnds[index])))) {
        const count = counts.get(word) ?? { texts: 0, groups: new Set() };
        counts.set(word, count);
        count.texts++;
        count.groups.add(group);
      }
    }
  }
  const shares = [...counts]
    .filter(([word, { groups }]) => groups.size >= fewestGroups && /^[a-z]{2,16}$/.test(word))
    .map(([word, { texts }]) => [word, texts / total]);
  await writeFile(join(workFolder, 'words.json'), JSON.stringify(Object.fromEntries(shares)));
}
