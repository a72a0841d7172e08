import { basename } from 'node:path';

const databases = /\.(sqlite3?|db3?|duckdb|mdb|rdb|dump|tfstate)(-wal|\.backup)?$/i;

/** SQLite keeps recent writes beside its file, and would replay stale ones over a restored file. */
export const journalSuffixes = ['-wal', '-shm', '-journal'];

export function isDatabaseFile(path: string): boolean {
  return databases.test(path) && basename(path) !== 'Thumbs.db';
}

/** The database that a journal belongs to, or else the path itself. */
export function withoutJournalSuffix(path: string): string {
  return path.replace(/(?<=\.\w+)-(?:wal|shm|journal)$/, '');
}

export const withJournals = (database: string) => [
  database,
  ...journalSuffixes.map((suffix) => database + suffix),
];
