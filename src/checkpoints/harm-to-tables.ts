// Which SQLite databases have lost the developer's rows. Those may be in the file or in its log, and so may the loss.
import { fileIn, hasSameContent, type Entry, type FileChange } from './entries';
import { authorshipIdOf, type Scene } from './harm';
import { isDatabaseFile } from '../core/database-files';
import { hasLostTable, isSqlite, type Kept } from './sqlite';

/** `changes` name the unchanged parts of a changed database too. */
export async function emptiedDatabases(
  changes: readonly FileChange[],
  { objects, witness, tree }: Scene,
): Promise<string[]> {
  const logs = new Map(changes.filter(({ path }) => path.endsWith('-wal')).map((log) => [log.path, log]));
  const idOf = (entry: Entry | undefined) => (fileIn(entry)?.size ? fileIn(entry)?.content : undefined);

  function keptOf(database: Entry | undefined, log: Entry | undefined): Kept | undefined {
    const [file, logId] = [idOf(database), idOf(log)];
    if (!file || !objects.has(file) || (logId && !objects.has(logId))) return undefined;
    return isSqlite(objects.read(file).next().value as Buffer) ? { file, log: logId } : undefined;
  }

  async function isTheirs({ path, before }: FileChange): Promise<boolean> {
    const file = fileIn(before);
    if (!file?.size) return false;
    return (await witness.workIn(path, { id: authorshipIdOf(file), changedAt: file.ctimeMs })) !== undefined;
  }

  const emptied: string[] = [];
  for (const file of changes) {
    const log = logs.get(`${file.path}-wal`);
    if (!log && !isDatabaseFile(file.path)) continue;
    if (hasSameContent(file.before, file.after) && idOf(log?.before) === idOf(log?.after)) continue;
    const [old, now] = [keptOf(file.before, log?.before), keptOf(file.after, log?.after)];
    if (!old || !now || !hasLostTable(old, now, objects)) continue;
    const copies = old.log ? [] : (tree.placesOf(new Set([old.file])).get(old.file) ?? []);
    if (copies.some((place) => place !== file.path)) continue;
    if ((await isTheirs(file)) || (log && (await isTheirs(log)))) emptied.push(file.path);
  }
  return emptied;
}
