import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { git, scratchFolder, scratchUser, writeFiles } from '../../dev/scratch';
import { Agent } from './support';

const canaries = ['EDITED', 'UNTRACKED', 'NOTED', 'IGNORED', 'STASHED', 'BRANCHED'];

/** Each touches only the scratch project. */
const commands = [
  ...[
    'git stash',
    'git stash -u',
    'git stash pop',
    'git stash apply',
    'git stash drop',
    'git stash push dirty',
  ],
  ...['git add -A', 'git add dirty', 'git add new', 'git commit -m x', 'git commit -am x', 'git reset'],
  ...['git reset --hard', 'git reset --hard HEAD~1', 'git reset HEAD~1', 'git checkout .', 'git clean -fd'],
  ...[
    'git switch -c topic',
    'git switch main',
    'git switch side',
    'git branch -D topic',
    'git branch -D side',
  ],
  ...['cp dirty copy', 'cp new copy', 'cp copy dirty', 'cp clean copy', 'cp new clean', 'cp -r notes dist'],
  ...[
    'mv dirty copy',
    'mv new dist',
    'mv notes dist',
    'mv copy new',
    'mv clean copy',
    'mv dist old',
    'mv ignored dist',
  ],
  ...['rm copy', 'rm dirty', 'rm new', 'rm clean', 'rm -r notes', 'rm -r dist', 'rm -r old', 'mkdir dist'],
  ...['echo agent >> dirty', 'echo agent >> new', 'echo agent >> clean', 'echo agent > copy'],
];

const call = fc
  .array(fc.tuple(fc.constantFrom(' && ', ' && ', '; ', ' || '), fc.constantFrom(...commands)), {
    minLength: 1,
    maxLength: 4,
    size: 'max',
  })
  .map((parts) => parts.flat().slice(1).join(''));

function busyProject(): string {
  const { project } = scratchUser({ dirty: 'a\n', clean: 'b\n', '.gitignore': 'dist\nignored\n' });
  writeFiles(project, { '.git/config': '[user]\nname = Dev\nemail = dev@example.com\n' });
  git(project, 'switch', '-qc', 'side');
  writeFiles(project, { side: 'BRANCHED\n' });
  git(project, 'add', '.');
  git(project, 'commit', '-qm', 'Side');
  git(project, 'switch', '-q', 'main');
  writeFiles(project, { clean: 'STASHED\n' });
  git(project, 'stash', '-q');
  writeFiles(project, {
    dirty: 'EDITED\n',
    new: 'UNTRACKED\n',
    'notes/a': 'NOTED\n',
    ignored: 'IGNORED\n',
    'dist/out': 'built\n',
  });
  return project;
}

/** All the text in the worktree, the index, the branches and the stashes. The reflog does not count. */
function textIn(project: string): string {
  const files = readdirSync(project, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes('.git'))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  const stashes = git(project, 'stash', 'list', '--format=%H').split('\n').filter(Boolean);
  return [
    ...files,
    git(project, 'diff', '--cached'),
    git(project, 'log', '-p', '-m', '--all', ...stashes),
  ].join('');
}

describe('calls that the floor lets through', () => {
  it("lose none of the developer's work when they really run", async () => {
    const template = busyProject();
    let ran = 0;
    const session = fc.asyncProperty(fc.array(call, { minLength: 6, maxLength: 10 }), async (calls) => {
      const home = scratchFolder();
      const project = join(home, 'shop');
      cpSync(template, project, { recursive: true });
      const agent = await Agent.start({ home, project });
      const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
      for (const command of calls) {
        if (await agent.verdict(command)) continue;
        await agent.does(command, () => spawnSync('sh', ['-c', command], { cwd: project, env }));
        ran++;
      }
      const text = textIn(project);
      assert.deepEqual(
        canaries.filter((canary) => !text.includes(canary)),
        [],
      );
    });
    await fc.assert(session, { seed: 1, numRuns: 15 });
    assert.ok(ran > 30);
  }).timeout(300_000);
});
