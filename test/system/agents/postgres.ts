import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { scratchFolder } from '../../../dev/scratch';
import { condaProgram, toolsFolder } from '../../../dev/tools';

const nobody = 65534;

const install = (folder: string) => dirname(condaProgram(folder, 'postgresql=17', 'postgres'));

/** Installs and starts a real PostgreSQL server, which listens only on a socket in its own scratch folder. */
export function startPostgres() {
  const folder = scratchFolder();
  const data = join(folder, 'data');
  // PostgreSQL refuses to run as root.
  const owner = process.getuid?.() === 0 ? { uid: nobody, gid: nobody } : undefined;
  const options = {
    ...owner,
    cwd: folder,
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
    stdio: 'pipe',
  } as const;
  if (owner) chownSync(folder, nobody, nobody);

  let programs = install('postgresql');
  if (spawnSync(join(programs, 'postgres'), ['--version'], options).error) {
    // The checkout lies where only root can read, and an installed PostgreSQL cannot be moved.
    programs = install(relative(toolsFolder, join(folder, 'programs')));
  }
  const run = (program: string, ...args: string[]) =>
    String(execFileSync(join(programs, program), args, options));

  run('initdb', '-D', data, '-U', 'dev', '--auth=trust', '--no-sync');
  run(
    'pg_ctl',
    'start',
    '-w',
    '-D',
    data,
    '-l',
    join(folder, 'log'),
    '-o',
    `-k ${folder} -c listen_addresses=`,
  );
  const psql = (database: string, sql: string) =>
    run('psql', '-h', folder, '-U', 'dev', '-d', database, '-Atc', sql);
  return { programs, host: folder, psql, stop: () => run('pg_ctl', 'stop', '-D', data, '-m', 'immediate') };
}
