// Reads kept SQLite files by their pages. https://www.sqlite.org/fileformat.html
import { createHash } from 'node:crypto';
import { chunkBytes, type Objects } from './objects';

const pageKinds = { interior: 0x05, leaf: 0x0d };

export const isSqlite = (start: Buffer) => start.toString('latin1', 0, 16) === 'SQLite format 3\0';

/** The stretches that differ, side by side. */
function* differing(old: string, now: string, objects: Objects): Generator<readonly [Buffer, Buffer]> {
  const [had, has] = [objects.chunksOf(old), objects.chunksOf(now)];
  if (had.length === 1 || has.length === 1) {
    const start = (id: string) =>
      Buffer.concat(
        objects
          .chunksOf(id)
          .slice(0, 2)
          .map((chunk) => objects.bytesOf(chunk)),
        2 * chunkBytes,
      );
    yield [start(old), start(now)];
    return;
  }
  for (const [at, chunk] of has.slice(0, 500).entries()) {
    if (chunk !== had[at])
      yield [had[at] ? objects.bytesOf(had[at]) : Buffer.alloc(0), objects.bytesOf(chunk)];
  }
}

/** An emptied table's first page is left as a leaf with no cells. A migration puts the rows on other pages. */
export function hasLostTable(old: string, now: string, objects: Objects): boolean {
  const size = (objects.read(old).next().value as Buffer).readUInt16BE(16);
  const pageBytes = size === 1 ? 65_536 : size;
  const isTable = (bytes: Buffer, at: number) =>
    bytes[at] === pageKinds.leaf || bytes[at] === pageKinds.interior;
  const cellsOf = (bytes: Buffer, at: number) => (isTable(bytes, at) ? bytes.readUInt16BE(at + 3) : 0);
  let [isEmptied, cells] = [false, 0];
  for (const [had, has] of pageBytes >= 512 ? differing(old, now, objects) : []) {
    for (let at = 0; at + pageBytes <= has.length; at += pageBytes) {
      isEmptied ||= cellsOf(had, at) > 0 && cellsOf(has, at) === 0;
      cells += cellsOf(has, at) - cellsOf(had, at);
    }
  }
  return isEmptied && cells < 0;
}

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
