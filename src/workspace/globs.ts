import { LRUCache } from 'lru-cache';
import picomatch from 'picomatch';

const compiled = new LRUCache<string, (text: string) => boolean>({ max: 500 });

/** Matching a glob with more wildcards than this could take minutes. */
export const mostWildcards = 6;

export function isTame(glob: string): boolean {
  return (
    glob.length < 500 &&
    (glob.match(/\*+|\(|\{/g)?.length ?? 0) <= mostWildcards &&
    !/[+*]\(|\)[+*]/.test(glob)
  );
}

/** Dots are ordinary characters, and a leading `!` does not negate. */
export function globMatcher(globs: readonly string[], options: { bash?: boolean; nocase?: boolean } = {}) {
  const key = JSON.stringify([globs, options]);
  const known = compiled.get(key);
  if (known) return known;
  const matcher = picomatch(globs.filter(Boolean), { dot: true, nonegate: true, ...options });
  const matches = (text: string) => matcher(text);
  compiled.set(key, matches);
  return matches;
}
