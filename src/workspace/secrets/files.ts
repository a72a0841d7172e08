// The table's secret files, less those that came with a package.
import { isSecretFile as isInTable, secretFileRow } from '../../core/secrets/files';
import { slashed } from '../paths';
import { isManagedName } from '../places/rebuildable';

/** A quick test of a name, to pick the files of a folder that are worth `isSecretFile`. */
export function mayBeSecret(path: string): boolean {
  return secretFileRow(path) !== undefined;
}

export function isSecretFile(path: string, textOf: () => string | undefined): boolean {
  return (
    mayBeSecret(path) && !slashed(path).split('/').slice(0, -1).some(isManagedName) && isInTable(path, textOf)
  );
}
