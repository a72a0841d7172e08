import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, scratchFolder, scratchUser, writeFiles } from '../../dev/scratch';
import { Agent } from './support';

const files = { 'src/a.ts': 'a\n', 'src/b.ts': 'b\n', '.gitignore': 'dist/\nlocal/\n' };

function commit(folder: string, changes: Record<string, string>, ...options: string[]) {
  writeFiles(folder, changes);
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'Change', ...options);
}

describe('git facts', () => {
  it('are never stale, and name the file and its lines', async () => {
    const user = scratchUser(files);
    const agent = await Agent.start(user);
    assert.equal(await agent.verdict('git reset --hard'), undefined);
    writeFiles(user.project, { 'src/a.ts': 'a\n1\n2\n' });
    assert.equal(
      (await agent.verdict('git reset --hard'))?.reason,
      'Discards your uncommitted changes in src/a.ts (2 lines).',
    );
    commit(user.project, {});
    assert.equal(await agent.verdict('git reset --hard'), undefined);
  });

  it('keep staged content apart from unstaged', async () => {
    const user = scratchUser(files);
    writeFiles(user.project, { 'src/a.ts': 'staged\n' });
    git(user.project, 'add', '.');
    const agent = await Agent.start(user);
    assert.deepEqual(await agent.lost('git checkout -- .'), []);
    assert.deepEqual(await agent.lost('git restore --staged .'), []);
    assert.deepEqual(await agent.lost('git checkout HEAD -- .'), ['src/a.ts']);
  });

  for (const flag of ['--assume-unchanged', '--skip-worktree']) {
    it(`see edits that ${flag} hides`, async () => {
      const user = scratchUser(files);
      assert.deepEqual(await (await Agent.start(user)).lost('rm -r src'), []);
      git(user.project, 'update-index', flag, 'src/a.ts', 'src/b.ts');
      writeFiles(user.project, { 'src/a.ts': 'edited\n' });
      assert.deepEqual(await (await Agent.start(user)).lost('rm -r src'), ['src/a.ts']);
    });
  }

  it('read names with spaces, globs and other alphabets', async () => {
    const user = scratchUser({ 'my [notes]/größe *.md': 'a\n', 'my [notes]/-x': 'b\n' }, 'Zoë O');
    writeFiles(user.project, { 'my [notes]/größe *.md': 'edited\n' });
    const agent = await Agent.start(user);
    assert.deepEqual(await agent.lost("rm -r 'my [notes]'"), ['my [notes]/größe *.md']);
    assert.deepEqual(await agent.lost("rm 'my [notes]/-x'"), []);
  });

  it('take all as unrecoverable without git, or when git cannot tell', async () => {
    const broken = scratchUser(files);
    writeFileSync(join(broken.project, '.git', 'index'), 'damaged');
    assert.match((await (await Agent.start(broken)).verdict('rm src/a.ts'))?.reason ?? '', /cannot tell/);

    const plain = scratchUser(files);
    rmSync(join(plain.project, '.git'), { recursive: true });
    writeFiles(plain.project, { 'node_modules/x/index.js': '', 'dist/a.js': '' });
    assert.deepEqual(await (await Agent.start(plain)).lost('rm -r src node_modules dist'), [
      'src/a.ts',
      'src/b.ts',
      'dist/a.js',
    ]);
  });

  it('look into submodules', async () => {
    const [user, library] = [scratchUser(files), scratchUser({ 'lib.c': 'c\n' })];
    git(
      user.project,
      '-c',
      'protocol.file.allow=always',
      'submodule',
      '-q',
      'add',
      library.project,
      'third/lib',
    );
    commit(user.project, {});
    const agent = await Agent.start(user);
    assert.deepEqual(await agent.lost('rm -rf third'), []);
    writeFiles(user.project, { 'third/lib/lib.c': 'patched\n' });
    assert.deepEqual(await agent.lost('git stash -u && rm -rf third'), ['third/lib/lib.c']);
    assert.deepEqual(await agent.lost('git reset --hard'), []);
    assert.deepEqual(await agent.lost('git reset --hard --recurse-submodules'), ['third/lib/lib.c']);
  });

  it('look into nested repositories, for edits and for commits that were never pushed', async () => {
    const [user, other] = [scratchUser(files), scratchUser({ 'x.py': 'x\n' })];
    git(user.project, 'clone', '-q', other.project, 'local/x');
    const agent = await Agent.start(user);
    assert.deepEqual(await agent.lost('rm -rf local'), []);
    commit(join(user.project, 'local/x'), { 'y.py': 'y\n' });
    writeFiles(user.project, { 'local/x/x.py': 'edited\n' });
    assert.deepEqual(await agent.lost('git clean -ffdx'), ['local/x/.git', 'local/x/x.py']);
    assert.deepEqual(await agent.lost('git clean -fdx'), []);
  });

  it('know the other worktrees, even in a temporary folder, and the stash that they share', async () => {
    const user = scratchUser(files);
    const worktree = join(scratchFolder(), 'fix');
    git(user.project, 'worktree', 'add', '-q', worktree);
    const agent = await Agent.start(user);
    assert.deepEqual(await agent.lost(`rm -rf ${worktree}`), []);
    writeFiles(worktree, { 'src/a.ts': 'edited\n' });
    assert.deepEqual(await agent.lost(`git worktree remove -f ${worktree}`), [join(worktree, 'src/a.ts')]);
    git(worktree, 'stash', '-q');
    assert.deepEqual(await agent.lost('git stash drop'), ['stash@{0}']);
    // On a clean tree, `git stash` makes no stash of its own.
    assert.deepEqual(await agent.lost('git stash && git stash drop'), ['stash@{0}']);
  });

  it('find the commits that exist nowhere else', async () => {
    const user = scratchUser(files);
    git(user.project, 'switch', '-qc', 'one');
    commit(user.project, { 'src/c.ts': 'c\n' });
    const agent = await Agent.start(user);
    const [drop] = (await agent.assess('git reset --hard HEAD~1')).flatMap(({ facts }) => facts.losses ?? []);
    const tip = git(user.project, 'rev-parse', 'HEAD').trim();
    assert.deepEqual(drop?.git, { folder: user.project, ref: 'refs/heads/one', commit: tip });

    git(user.project, 'branch', 'two');
    assert.deepEqual(await agent.lost('git reset --hard HEAD~1'), []);
    git(user.project, 'switch', '-q', 'main');
    assert.deepEqual(await agent.lost('git branch -D one'), []);
    assert.deepEqual(await agent.lost('git branch -D one two'), ['1 commit of the branch two']);
  });

  it("leave a lease to trust only on the developer's own branch", async () => {
    const user = scratchUser(files);
    git(user.project, 'config', 'user.email', 'dev@example.com');
    const pushedThenAmended = (branch: string, author: string) => {
      git(user.project, 'switch', '-qc', branch, 'main');
      commit(user.project, { [branch]: 'x\n' }, `--author=Someone <${author}>`);
      git(user.project, 'update-ref', `refs/remotes/origin/${branch}`, 'HEAD');
      git(user.project, 'commit', '-q', '--amend', '-m', 'Amended');
    };
    pushedThenAmended('theirs', 'colleague@example.com');
    pushedThenAmended('mine', 'dev@example.com');
    const agent = await Agent.start(user);
    assert.deepEqual(await agent.lost('git push --force-with-lease'), []);
    assert.deepEqual(await agent.lost('git push --force'), ['origin/mine']);
    assert.deepEqual(await agent.lost('git push --force-with-lease origin theirs'), ['origin/theirs']);
    git(user.project, 'symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/mine');
    assert.deepEqual(await agent.lost('git push --force-with-lease'), ['origin/mine']);
  });

  it('run nothing from the repository, and leave its index alone', async () => {
    const user = scratchUser({ ...files, '.gitattributes': '*.ts filter=spy diff=spy\n' });
    const canary = join(user.home, 'canary');
    const script = `#!/bin/sh\n: > '${canary}'\ncat\n`;
    writeFiles(user.project, {
      'local/spy': script,
      git: script,
      '.git/hooks/post-index-change': script,
      'src/a.ts': 'x\n',
      '.env': 'A=1\n',
    });
    const keys = [
      'core.fsmonitor',
      'core.pager',
      'filter.spy.clean',
      'filter.spy.process',
      'diff.external',
      'diff.spy.textconv',
      'diff.spy.command',
    ];
    // What git answered before the configuration changed must not be relied on after it.
    await (await Agent.start(user)).assess('git reset --hard');
    for (const key of keys) git(user.project, 'config', key, join(user.project, 'local/spy'));
    utimesSync(join(user.project, 'src/b.ts'), 1, 1);
    const index = join(user.project, '.git', 'index');
    const before = [readFileSync(index), statSync(index).mtimeMs];

    const agent = await Agent.start(user);
    assert.deepEqual(await agent.lost('git reset --hard'), ['src/a.ts']);
    assert.equal(await agent.exposed('git add -A'), '.env');
    await agent.assess(
      'rm -rf src; git stash clear; git branch -D main; git push --force-with-lease origin x',
    );
    assert.equal(existsSync(canary), false);
    assert.deepEqual([readFileSync(index), statSync(index).mtimeMs], before);
  });

  it('fetch nothing that a partial clone lacks', async () => {
    const user = scratchUser(files);
    const canary = join(user.home, 'canary');
    const blob = git(user.project, 'rev-parse', 'HEAD:src/a.ts').trim();
    writeFiles(user.project, { 'local/spy': `#!/bin/sh\n: > '${canary}'\n`, 'src/a.ts': 'edited\n' });
    rmSync(join(user.project, '.git', 'objects', blob.slice(0, 2), blob.slice(2)));
    const settings = { url: user.home, promisor: 'true', uploadpack: join(user.project, 'local/spy') };
    for (const [key, value] of Object.entries(settings))
      git(user.project, 'config', `remote.origin.${key}`, value);
    git(user.project, 'config', 'protocol.file.allow', 'always');
    assert.deepEqual(await (await Agent.start(user)).lost('git reset --hard'), ['src/a.ts']);
    assert.equal(existsSync(canary), false);
  });
});

describe('a workspace', () => {
  const idOf = async (home: string, project: string) =>
    (await Agent.start({ home, project })).workspace.ref.id;

  it('is the same in its subfolders, worktrees and clones', async () => {
    const { home, project } = scratchUser(files);
    git(project, 'worktree', 'add', '-q', join(home, 'worktree'));
    git(home, 'clone', '-q', project, 'clone');
    const id = await idOf(home, project);
    for (const folder of ['shop/src', 'worktree', 'clone'])
      assert.equal(await idOf(home, join(home, folder)), id);
    assert.notEqual(await idOf(home, scratchUser(files).project), id);
  });

  it('goes by its origin, however that is spelled', async () => {
    const ids = [];
    for (const url of [
      'git@example.com:dev/shop.git',
      'https://dev:pw@Example.com/dev/shop/',
      'ssh://git@example.com:22/dev/shop',
      'https://example.com/dev/blog',
    ]) {
      const { home, project } = scratchUser(files);
      git(project, 'remote', 'add', 'origin', url);
      ids.push(await idOf(home, project));
    }
    assert.deepEqual(
      ids.map((id) => id === ids[0]),
      [true, true, true, false],
    );
  });
});
