// Reads kept SQLite files by their pages. https://www.sqlite.org/fileformat.html
import { createHash } from 'node:crypto';
import { chunkBytes, type Objects } from './objects';

const mostChunksRead = 500;
const pageKinds = { interior: 0x05, leaf: 0x0d };

export const isSqlite = (start: Buffer) =>
  start.length >= 100 && start.toString('latin1', 0, 16) === 'SQLite format 3\0';

/** The pages that a write-ahead log has committed, and how many the database then has. */
function committedPages(log: Buffer) {
  const pageBytes = log.length > 32 ? log.readUInt32BE(8) : 0;
  const [pages, pending] = [new Map<number, Buffer>(), new Map<number, Buffer>()];
  let count = 0;
  // Frames with another salt are left over from before the last checkpoint.
  for (
    let at = 32;
    pageBytes > 0 &&
    at + 24 + pageBytes <= log.length &&
    log.subarray(at + 8, at + 16).equals(log.subarray(16, 24));
    at += 24 + pageBytes
  ) {
    pending.set(log.readUInt32BE(at) - 1, log.subarray(at + 24, at + 24 + pageBytes));
    if (log.readUInt32BE(at + 4) === 0) continue;
    count = log.readUInt32BE(at + 4);
    for (const [number, page] of pending) pages.set(number, page);
    pending.clear();
  }
  return { pageBytes, pages, count };
}

/** The content ids of a database's file and of its write-ahead log. */
export interface Kept {
  readonly file: string;
  readonly log?: string;
}

function pagesOf({ file, log }: Kept, objects: Objects) {
  const chunks = objects.chunksOf(file);
  const size = (objects.read(file).next().value as Buffer).readUInt16BE(16);
  const pageBytes = size === 1 ? 65_536 : size;
  const logged = committedPages(log ? objects.bytesOf(log) : Buffer.alloc(0)).pages;
  // A small file is stored in one piece.
  const perChunk = (chunks.length === 1 ? 2 * chunkBytes : chunkBytes) / pageBytes;
  const chunkOf = (number: number) => chunks[Math.floor(number / perChunk)];
  let last: { id?: string; bytes?: Buffer } = {};
  function page(number: number): Buffer | undefined {
    const id = chunkOf(number);
    if (logged.has(number) || id === undefined) return logged.get(number);
    if (last.id !== id) last = { id, bytes: objects.bytesOf(id) };
    return last.bytes?.subarray((number % perChunk) * pageBytes);
  }
  const count = pageBytes >= 512 ? Math.min(chunks.length, mostChunksRead) * perChunk : 0;
  return { page, chunkOf, count, logged: [...logged.keys()] };
}

function cellsOf(page: Buffer | undefined): number {
  return page?.[0] === pageKinds.leaf || page?.[0] === pageKinds.interior ? page.readUInt16BE(3) : 0;
}

/** An emptied table's first page is left with no cells, or the few of a new seed. A migration puts the rows on other pages. */
export function hasLostTable(old: Kept, now: Kept, objects: Objects): boolean {
  const [had, has] = [pagesOf(old, objects), pagesOf(now, objects)];
  const differing = new Set([...had.logged, ...has.logged]);
  for (let number = 0; number < has.count; number++)
    if (had.chunkOf(number) !== has.chunkOf(number)) differing.add(number);
  let [isEmptied, cells] = [false, 0];
  for (const number of [...differing].sort((a, b) => a - b)) {
    const [before, after] = [cellsOf(had.page(number)), cellsOf(has.page(number))];
    isEmptied ||= before > after * 2;
    cells += after - before;
  }
  return isEmptied && cells < 0;
}

/** The same before and after a log is moved into its file, as it is when the last connection closes. */
export function idOfDatabase(file: string, log: string | undefined, objects: Objects): string {
  const { pageBytes, pages, count } = committedPages(log ? objects.bytesOf(log) : Buffer.alloc(0));
  const hash = createHash('sha1');
  let number = 0;
  for (const chunk of objects.read(file)) {
    if (count === 0) hash.update(chunk);
    for (let at = 0; at < chunk.length && number < count; at += pageBytes)
      hash.update(pages.get(number++) ?? chunk.subarray(at, at + pageBytes));
  }
  while (number < count) hash.update(pages.get(number++) ?? Buffer.alloc(pageBytes));
  return hash.digest('hex');
}

/** Its counts of changes, to rows and to the schema, only ever rise. */
export function isMadeAnew(old: string, now: string, objects: Objects): boolean {
  const [had, has] = [old, now].map((id) => objects.read(id).next().value as Buffer) as [Buffer, Buffer];
  return !isSqlite(has) || [24, 40].some((at) => has.readUInt32BE(at) < had.readUInt32BE(at));
}
