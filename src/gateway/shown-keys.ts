import type { ShownKey } from '../core/views';
import { loadCache, saveCache } from '../store/cache-file';

const mostKept = 100;

const isSame = (a: ShownKey, b: ShownKey) =>
  a.workspace.root === b.workspace.root && a.file === b.file && a.name === b.name;

/** The keys that results have shown to agents, by name, until the developer has dealt with them. */
export class ShownKeys {
  private keys: readonly ShownKey[];

  constructor(
    private readonly path: string,
    private readonly onChange: () => void,
  ) {
    this.keys = loadCache(path) ?? [];
  }

  get all(): readonly ShownKey[] {
    return this.keys;
  }

  /** Gives those that the developer has not been told of yet. */
  add(shown: readonly ShownKey[]): ShownKey[] {
    const news = shown.filter(
      (key, at) => ![...this.keys, ...shown.slice(0, at)].some((other) => isSame(key, other)),
    );
    if (news.length > 0) this.replace([...this.keys, ...news].slice(-mostKept));
    return news;
  }

  drop(isDropped: (key: ShownKey) => boolean): void {
    if (this.keys.some(isDropped)) this.replace(this.keys.filter((key) => !isDropped(key)));
  }

  private replace(keys: readonly ShownKey[]): void {
    this.keys = keys;
    this.onChange();
    try {
      saveCache(this.path, keys);
    } catch (error) {
      console.error(error);
    }
  }
}
