import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../src/core/paths';

/** Where the tests install the programs and models that they need. */
export const toolsFolder = join(packageRoot(), '.tools');

/** Installs a conda-forge package once, and gives the path of one of its programs. */
export function condaProgram(name: string, spec: string, program = name) {
  const prefix = join(toolsFolder, name);
  const path = join(prefix, 'bin', program);
  if (!existsSync(path)) {
    const args = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', spec];
    try {
      execFileSync('micromamba', args, { stdio: ['ignore', 'ignore', 'inherit'] });
    } catch (cause) {
      throw new Error(`The tests need ${spec}, and micromamba is missing or could not install it.`, {
        cause,
      });
    }
  }
  return path;
}
