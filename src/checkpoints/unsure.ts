// What changed with no result to account for it may be the developer's own doing. Only the destructive part is recorded.
import type { Harm } from '../core/observation';
import { isWithin } from '../core/paths';
import { withoutJournalSuffix } from '../core/database-files';
import { secretFileRow } from '../core/secrets/files';
import { gitFolderOf, type FileChange, type GitChange } from './entries';
import { isIndexed } from './git-parts';
import type { OpenCall } from './history';
import { ownSessions } from './records';

const asUnsure = <Change>(change: Change) => ({ ...change, unsure: true });

export function unsureChanges(
  call: OpenCall,
  harms: ReadonlyMap<string, Harm>,
): Pick<OpenCall, 'files' | 'git'> {
  const isBetween = call.session === ownSessions.between;
  const mayBeRunning = !isBetween && !call.hasEnded;
  // A secret that the developer has replaced is not kept.
  const isHarmed = (path: string) =>
    harms.has(path) && !(isBetween && harms.get(path) === 'replaced' && secretFileRow(path));

  function isWanted({ path, before, after }: FileChange): boolean {
    if (isHarmed(withoutJournalSuffix(path))) return true;
    if (mayBeRunning && call.named.some((each) => isWithin(path, each))) return true;
    // A harmless file that went is most likely one that the developer has tidied away.
    return (
      before !== undefined &&
      !after &&
      (mayBeRunning || before.kind !== 'file' || gitFolderOf(path) !== undefined)
    );
  }

  function isWantedOfGit({ part, before, after }: GitChange): boolean {
    if (mayBeRunning && call.isGit) return true;
    return isIndexed(part) ? before?.endsWith(' staged') === true : !after;
  }

  return {
    files: call.files.filter((change) => !change.shared && isWanted(change)).map(asUnsure),
    git: call.git.filter((change) => !change.shared && isWantedOfGit(change)).map(asUnsure),
  };
}
