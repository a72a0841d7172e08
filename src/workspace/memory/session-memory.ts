import * as z from 'zod';
import { isWithin } from '../../core/paths';
import { upwardsFrom } from '../paths';
import { Recent } from './recent';

const pairs = z.array(z.tuple([z.string(), z.string()])).catch([]);
const savedMemory = z
  .object({ seen: pairs, secrets: pairs, copies: pairs, databases: pairs })
  .catch({ seen: [], secrets: [], copies: [], databases: [] });

/** What one session has done that the disk does not show. It holds no file's content. */
export class SessionMemory {
  /** The stamp of each file when the agent read it. */
  readonly seen: Recent<string>;
  /** The secret that went into each file, by name. */
  readonly secrets: Recent<string>;
  /** The source of each copy. */
  readonly copies: Recent<string>;
  /** The databases that the agent made, with the program that made each. */
  readonly databases: Recent<string>;

  constructor(saved: unknown) {
    const { seen, secrets, copies, databases } = savedMemory.parse(saved);
    this.seen = new Recent(300, seen);
    this.secrets = new Recent(1000, secrets);
    this.copies = new Recent(50, copies);
    this.databases = new Recent(50, databases);
  }

  hasSeen(path: string): boolean {
    return this.seen.has(path);
  }

  secretIn(path: string): string | undefined {
    if (this.secrets.size === 0) return undefined;
    for (const at of upwardsFrom(path)) if (this.secrets.has(at)) return this.secrets.get(at);
    return undefined;
  }

  secretsWithin(folder: string): string[] {
    return [...this.secrets.keys()].filter((path) => isWithin(path, folder));
  }

  toJSON() {
    const { seen, secrets, copies, databases } = this;
    return { seen: [...seen], secrets: [...secrets], copies: [...copies], databases: [...databases] };
  }
}
