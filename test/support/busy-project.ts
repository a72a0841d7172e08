import { appendFileSync, chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { git, scratchUser, writeFiles } from '../../dev/scratch';

/** A project with edits, untracked work, a link, odd modes, a stash and an unmerged branch. */
export function busyProject() {
  const { project } = scratchUser({
    'src/cart.ts': 'cart\n',
    'src/util.ts': 'util\n',
    'docs/guide.md': 'guide\n',
    '.gitignore': 'data/\n',
  });
  git(project, 'switch', '-qc', 'side');
  writeFiles(project, { 'side.md': 'side\n' });
  git(project, 'add', '.');
  git(project, 'commit', '-qm', 'Side');
  git(project, 'switch', '-q', 'main');
  appendFileSync(join(project, 'src/util.ts'), 'stashed\n');
  git(project, 'stash', '-q');
  appendFileSync(join(project, 'src/cart.ts'), 'edited\n');
  writeFiles(project, {
    'src/new.ts': 'new\n',
    'notes/é b.md': 'idea\n',
    'notes/run.sh': '#!/bin/sh\n',
    'data/blob': '\0\u00ff',
    empty: '',
  });
  symlinkSync('../docs', join(project, 'notes/link'));
  chmodSync(join(project, 'notes'), 0o750);
  return project;
}
