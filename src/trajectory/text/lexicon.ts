import { scan, type Text } from './scan';

export interface Hit<Cue> {
  readonly cue: Cue;
  /** The index of the phrase's first word. */
  readonly word: number;
}

interface Branch<Cue> {
  readonly cues: Cue[];
  readonly next: Map<number, Branch<Cue>>;
}

/** Finds phrases word by word, whatever their case and the punctuation between them, in linear time. */
export class Lexicon<Cue extends string> {
  readonly cues: readonly Cue[];
  private readonly zeros: Record<Cue, number>;
  private readonly root: Branch<Cue> = { cues: [], next: new Map() };

  /** Each cue has its phrases, with commas between them. */
  constructor(phrases: Record<Cue, string>) {
    this.cues = Object.keys(phrases) as Cue[];
    this.zeros = Object.fromEntries(this.cues.map((cue) => [cue, 0])) as Record<Cue, number>;
    for (const cue of this.cues) {
      for (const phrase of phrases[cue].split(',')) {
        let branch = this.root;
        for (const word of scan(phrase).words) {
          const next = branch.next.get(word) ?? { cues: [], next: new Map() };
          branch.next.set(word, next);
          branch = next;
        }
        branch.cues.push(cue);
      }
    }
  }

  hits({ words }: Text): Hit<Cue>[] {
    const hits: Hit<Cue>[] = [];
    for (let word = 0; word < words.length; word++) {
      let branch = this.root.next.get(words[word] ?? 0);
      for (let at = word + 1; branch; at++) {
        for (const cue of branch.cues) hits.push({ cue, word });
        branch = branch.next.get(words[at] ?? 0);
      }
    }
    return hits;
  }

  count(text: Text): Record<Cue, number> {
    return this.tally(this.hits(text));
  }

  tally(hits: readonly Hit<Cue>[]): Record<Cue, number> {
    const counts = { ...this.zeros };
    for (const { cue } of hits) counts[cue]++;
    return counts;
  }
}
