import fc from 'fast-check';
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { treeOf } from '../../dev/live/random-session';
import { busyProject } from '../support/busy-project';
import { cli, Developer, run, until } from '../support/leeway';
import { git, scratchUser, writeFiles } from '../../dev/scratch';

const refsOf = (project: string) =>
  git(project, 'branch', '-v', '--no-abbrev') + git(project, 'stash', 'list', '--format=%H');

describe('undo', () => {
  let dev: Developer;
  let seat;
  const inHome = (...names: string[]) => join(dev.user.leewayHome, ...names);

  beforeEach(async () => (dev = await Developer.setUp(scratchUser(), { spotChecks: false })));
  afterEach(() => dev.leave());

  /** Has the call approved if it asks, and then really runs it, in a scratch project. */
  async function reallyRun(command: string, cwd: string, session_id = cwd) {
    const call = { cwd, session_id, tool_use_id: randomUUID() };
    let isDone = false;
    const decided = dev.shell(command, call).finally(() => (isDone = true));
    await until(() => isDone || seat.asks?.length, 'a verdict');
    if (!isDone) await seat.answer({ kind: 'approve' });
    assert.equal((await decided).decision, 'allow');
    spawnSync('sh', ['-c', command], { cwd, env: dev.user.env });
    await dev.hook('PostToolUse', {
      ...call,
      tool_name: 'Bash',
      tool_input: { command },
      tool_response: { stdout: '' },
    });
  }

  const destructive = [
    ...[
      'rm -rf notes',
      'rm -rf src',
      'rm -r data docs',
      'rm -f src/new.ts empty',
      'rm -f notes/*.md',
      'rm -f notes/link',
    ],
    ...[
      'echo gone > src/cart.ts',
      ': > data/blob',
      'cp docs/guide.md src/new.ts',
      'mv src/new.ts src/cart.ts',
      'mv notes moved',
    ],
    ...["sed -i 's/e/x/' src/cart.ts", "find notes -name '*.sh' -delete"],
    ...[
      'git checkout -- .',
      'git restore src/cart.ts',
      'git reset --hard',
      'git clean -fd',
      'git clean -fdx',
    ],
    ...['git stash drop', 'git stash clear', 'git branch -D side'],
  ];

  it('puts back a tree, byte for byte, after any run of destructive commands', async function () {
    this.timeout(300_000);
    seat = await dev.attend();
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(destructive, { minLength: 2, maxLength: 5 }), async (commands) => {
        const [project, session] = [busyProject(), randomUUID()];
        const [tree, refs] = [treeOf(project), refsOf(project)];
        for (const command of commands) await reallyRun(command, project, session);
        git(project, 'reflog', 'expire', '--expire-unreachable=now', 'HEAD');
        git(project, 'prune');
        const ruined = treeOf(project);

        const { undoId } = await dev.gateway.request('restore', { session });
        assert.deepEqual(treeOf(project), tree);
        assert.equal(refsOf(project), refs);
        await dev.gateway.request('restore', { id: undoId });
        assert.deepEqual(treeOf(project), ruined);
      }),
      { seed: 1, numRuns: 25, endOnFailure: true },
    );
  });

  it('lists, shows and restores from the command line', async () => {
    seat = await dev.attend();
    const project = busyProject();
    await reallyRun('git checkout src/cart.ts', project);
    assert.match((await dev.cli('undo')).stdout, /^\w{8} .* git checkout src\/cart\.ts\n.*src\/cart\.ts/);
    assert.match((await dev.cli('undo', '--last', '--diff')).stdout, /^\+edited$/m);
    assert.match((await dev.cli('undo', '--last')).stdout, /Restored src\/cart\.ts/);
    assert.equal(readFileSync(join(project, 'src/cart.ts'), 'utf8'), 'cart\nedited\n');
    assert.match((await dev.cli('undo', 'nothing')).stderr, /No kept copy has the id/);
  });

  it('says beforehand why a call cannot be undone', async () => {
    seat = await dev.attend();
    await dev.gateway.request('setSetting', { key: 'undo', value: { maxMegabytes: 1 } });
    writeFiles(dev.user.project, { 'big.bin': 'x'.repeat(2 << 20) });
    for (const [command, why] of [
      ['rm big.bin', /larger than 1 MB/],
      ['psql -h db.example.com shop -c "DROP TABLE a"', /not a file on this machine/],
    ]) {
      const decided = dev.shell(command);
      assert.match((await seat.answer({ kind: 'approve' })).undo.why, why);
      assert.equal((await decided).decision, 'allow');
    }
  });

  it('lets an approved missed call through though it is too large to copy', async () => {
    writeFiles(inHome(), { 'settings.json': '{"undo": {"maxMegabytes": 1}}' });
    writeFiles(dev.user.project, { 'big.bin': 'x'.repeat(2 << 20) });
    await dev.shell('rm big.bin');
    const { missed } = await dev.gateway.request('digest', {});
    await dev.gateway.request('answer', { id: missed[0].id, choice: { kind: 'approve' } });
    assert.equal((await dev.shell('rm big.bin')).decision, 'allow');
  });

  it("asks about an allowed edit of the developer's work when no copy can be kept", async () => {
    const project = busyProject();
    writeFiles(inHome(), {
      'settings.json': JSON.stringify({ rules: [{ verdict: 'allow', path: 'src/**' }] }),
    });
    const edit = () =>
      dev.call(
        'Edit',
        { file_path: join(project, 'src/new.ts'), old_string: 'new', new_string: 'old' },
        { cwd: project, session_id: randomUUID() },
      );
    assert.equal((await edit()).decision, 'allow');
    rmSync(inHome('undo'), { recursive: true });
    writeFiles(inHome(), { undo: '' });
    assert.match((await edit()).reason, /could not keep a copy/);
  });

  describe('of a large folder', () => {
    let project: string;
    let tree: object;
    const drafts = (folder: string) =>
      (existsSync(folder) ? readdirSync(folder) : []).filter((name) => /^(\.leeway|draft)-/.test(name));
    const kill = async () => process.kill((await dev.start()).pid, 'SIGKILL');

    beforeEach(async () => {
      project = dev.user.project;
      const names = Array.from(
        { length: 1500 },
        (_, index) => `${['notes', 'ideas'][index % 2]}/${index}.md`,
      );
      writeFiles(project, {
        ...Object.fromEntries(names.map((name) => [name, name])),
        'notes/big': 'x'.repeat(1 << 20),
      });
      tree = treeOf(project);
      seat = await dev.attend();
    });

    it('survives kill -9 during the copy and during the restore', async () => {
      const decided = dev.shell('rm -r notes ideas');
      await seat.answer({ kind: 'approve' });
      await until(() => existsSync(inHome('undo/objects')), 'the copy to start');
      await kill();
      await seat.answer({ kind: 'approve' });
      assert.equal((await decided).decision, 'allow');
      for (const name of ['notes', 'ideas']) rmSync(join(project, name), { recursive: true });
      const ruined = treeOf(project);

      const [{ id }] = await dev.gateway.request('keptCalls', {});
      const restoring = dev.gateway.request('restore', { id });
      await until(() => drafts(project).length > 0, 'the restore to start');
      await Promise.all([kill(), assert.rejects(restoring)]);
      await dev.start();
      assert.deepEqual(treeOf(project), ruined);
      await dev.gateway.request('restore', { id });
      assert.deepEqual(treeOf(project), tree);
    });

    it('restores nothing when the disk fills up', async () => {
      await reallyRun('rm -r notes ideas', project);
      const ruined = treeOf(project);
      await dev.leave();
      await dev.cli('stop');
      const full = run(
        'sh',
        ['-c', 'ulimit -f 1500; exec "$0" "$1" gateway', process.execPath, cli],
        dev.user,
      );
      await until(() => dev.gateway.requestIfRunning('status', {}), 'the gateway');
      assert.match((await dev.cli('undo', '--last')).stderr, /No file was restored/);
      assert.deepEqual(treeOf(project), ruined);
      await dev.cli('stop');
      await full;
    });
  });
});
