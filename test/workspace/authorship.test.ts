import assert from 'node:assert/strict';
import { appendFileSync, copyFileSync, readdirSync, renameSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { git, scratchFolder, scratchUser, writeFiles } from '../../dev/scratch';
import { Agent, aMomentLater } from './support';

describe("the agent's own work", () => {
  let user: ReturnType<typeof scratchUser>;
  let agent: Agent;
  const at = (name: string) => join(user.project, name);
  const onDisk = (name: string, text: string) => () => writeFiles(user.project, { [name]: text });
  const writes = (path: string, content: string) =>
    agent.does({ tool: 'write_file', path, content }, onDisk(path, content));
  const appends = (path: string) => agent.does(`date >> ${path}`, () => appendFileSync(at(path), 'today\n'));
  const moves = (from: string, to: string) =>
    agent.does(`mv ${from} ${to}`, () => renameSync(at(from), at(to)));

  beforeEach(async () => {
    user = scratchUser({ 'clean.ts': 'clean\n', 'dirty.ts': 'dirty\n', '.gitignore': 'dist/\n' });
    writeFiles(user.project, { 'dirty.ts': 'edited\n', 'notes/ideas.md': 'ideas\n', 'dist/a.js': 'a\n' });
    agent = await Agent.start(user);
  });

  it('lasts across a restart, until a person edits it', async () => {
    await writes('scratch.py', 'print(1)\n');
    await appends('scratch.py');
    agent = await Agent.start(user);
    assert.deepEqual(await agent.lost('rm scratch.py'), []);
    appendFileSync(at('scratch.py'), 'print(2)\n');
    assert.deepEqual(await agent.lost('rm scratch.py'), ['scratch.py']);
    await appends('scratch.py');
    assert.deepEqual(await agent.lost('rm scratch.py'), ['scratch.py']);
  });

  it('is stored for its owner alone, outlives a torn line, and can be forgotten', async () => {
    await writes('a.py', 'a\n');
    const folder = join(user.leewayHome, 'authorship');
    const file = join(folder, readdirSync(folder)[0] ?? '');
    assert.equal(statSync(file).mode & 0o077, 0);
    appendFileSync(file, '\n["torn');
    agent = await Agent.start(user);
    await writes('b.py', 'b\n');
    agent = await Agent.start(user);
    assert.deepEqual(await agent.lost('rm a.py b.py'), []);
    agent.workspaces.forget(agent.workspace.ref.id);
    assert.deepEqual([await agent.lost('rm a.py'), readdirSync(folder)], [['a.py'], []]);
  });

  it('is not claimed by a call that was only judged, or that wrote nothing', async () => {
    await agent.assess('echo same > a.txt');
    await agent.does({ tool: 'write_file', path: 'b.txt', content: 'never written\n' });
    writeFiles(user.project, { 'a.txt': 'same\n', 'b.txt': 'mine\n' });
    assert.deepEqual(await agent.lost('rm a.txt b.txt'), ['a.txt', 'b.txt']);
  });

  it("covers edits to a clean file, and not to the developer's uncommitted ones", async () => {
    for (const name of ['clean.ts', 'dirty.ts', 'notes/ideas.md']) await appends(name);
    assert.deepEqual(await agent.lost('git checkout . && git clean -fd'), ['dirty.ts', 'notes/ideas.md']);
    git(user.project, 'commit', '-qam', 'Save');
    await appends('dirty.ts');
    assert.deepEqual(await agent.lost('git checkout .'), []);
  });

  it('covers stashes and commits that hold nothing else', async () => {
    await appends('clean.ts');
    await writes('new.ts', 'new\n');
    git(user.project, 'stash', '-qu', '--', 'clean.ts', 'new.ts');
    assert.deepEqual(await agent.lost('git stash drop'), []);
    git(user.project, 'stash', 'pop', '-q');
    git(user.project, 'add', 'clean.ts', 'new.ts');
    git(user.project, 'commit', '-qm', 'Add');
    git(user.project, 'stash', '-q');
    assert.deepEqual(await agent.lost('git reset --hard HEAD~1; git stash drop'), ['stash@{0}']);
  });

  it('survives a formatter, but not a person between two calls', async () => {
    await writes('try.ts', 'let a=1\n');
    await agent.does('npx prettier --write .', onDisk('try.ts', 'let a = 1;\n'));
    assert.deepEqual(await agent.lost('rm try.ts'), []);
    onDisk('try.ts', 'let a = 2;\n')();
    await agent.does('pytest');
    assert.deepEqual(await agent.lost('rm try.ts'), ['try.ts']);
  });

  it('takes in what filled a folder while the call that made it ran', async () => {
    await agent.does('mkdir unpacked && tar xf /tmp/a.tar -C unpacked', onDisk('unpacked/x/a.txt', 'a\n'));
    assert.deepEqual(await agent.lost('rm -r unpacked'), []);
    await aMomentLater();
    writeFiles(user.project, { 'unpacked/x/mine.txt': 'mine\n' });
    assert.deepEqual(await agent.lost('rm -r unpacked'), ['unpacked/x/mine.txt']);
  });

  it('never takes in weights, data sets or very large files', async () => {
    for (const name of ['model.safetensors', 'rows.parquet', 'huge.txt']) {
      await agent.does(`curl -o ${name} https://example.com/x`, () => {
        onDisk(name, 'x')();
        if (name === 'huge.txt') truncateSync(at(name), 101 * 1024 * 1024);
      });
      assert.deepEqual(await agent.lost(`rm ${name}`), [name]);
    }
  });

  it('follows a move, as does the worth of what is not its own', async () => {
    await writes('own.txt', 'own\n');
    await moves('own.txt', 'own2.txt');
    await moves('clean.ts', 'renamed.ts');
    await moves('notes', 'dist/notes');
    agent = await Agent.start(user);
    assert.deepEqual(await agent.lost('rm -r own2.txt renamed.ts dist'), ['dist/notes/ideas.md']);
    await moves('dist', 'old');
    assert.deepEqual(await agent.lost('rm -r old'), ['old/notes/ideas.md']);
  });

  it('keeps what was moved to a temporary folder precious', async () => {
    const parked = join(scratchFolder(), 'parked');
    await agent.does(`mv notes ${parked}`, () => renameSync(at('notes'), parked));
    assert.deepEqual(await agent.lost(`rm -r ${parked}`), [join(parked, 'ideas.md')]);
  });

  it('lets a backup excuse a loss, and then holds the backup dear', async () => {
    await agent.does('cp dirty.ts backup', () => copyFileSync(at('dirty.ts'), at('backup')));
    assert.deepEqual(await agent.lost('rm backup'), []);
    assert.deepEqual(await agent.lost('git reset --hard && rm backup'), ['dirty.ts']);
    const [discard] = await agent.assess('git checkout dirty.ts');
    assert.deepEqual(
      [discard?.facts.losses, discard?.facts.overwrites?.[0]?.path],
      [undefined, at('dirty.ts')],
    );
    await agent.does('git checkout dirty.ts', onDisk('dirty.ts', 'dirty\n'));
    assert.deepEqual(await agent.lost('rm backup'), ['backup']);
  });

  it('may rewrite a file that it has read, unless a person changed it since', async () => {
    const rewrite = { tool: 'write_file', path: 'dirty.ts', content: 'new\n' } as const;
    assert.deepEqual(await agent.lost(rewrite), ['dirty.ts']);
    await agent.does({ tool: 'read_file', path: 'dirty.ts' });
    await appends('dirty.ts');
    const [write] = await agent.assess(rewrite);
    assert.deepEqual([write?.facts.losses, write?.facts.overwrites?.[0]?.path], [undefined, at('dirty.ts')]);
    appendFileSync(at('dirty.ts'), 'more\n');
    assert.deepEqual(await agent.lost(rewrite), ['dirty.ts']);
  });

  it('takes in a database that it made', async () => {
    await agent.does('sqlite3 try.db "CREATE TABLE t(x)"', onDisk('try.db', 'one'));
    await agent.does('sqlite3 try.db "INSERT INTO t VALUES (1)"', onDisk('try.db', 'two'));
    assert.deepEqual(await agent.lost('sqlite3 try.db "DROP TABLE t"'), []);
    await agent.does('createdb trial');
    assert.deepEqual(await agent.lost('dropdb trial; dropdb shop'), ['localhost/shop']);
  });
});
