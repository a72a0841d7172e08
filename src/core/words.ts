const lists = new Map<string, ReadonlySet<string>>();

/** The members of a list that is written in the source code. */
export function wordsOf(list: string): ReadonlySet<string> {
  let words = lists.get(list);
  if (!words) lists.set(list, (words = new Set(list.split(/\s+/).filter(Boolean))));
  return words;
}

/** `listPullRequests` and `list-pull_requests` both give list, pull, requests. */
export function wordsIn(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
}
