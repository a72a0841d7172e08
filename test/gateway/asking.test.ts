import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { treeOf } from '../../dev/live/random-session';
import { decisionOf, Developer, until } from '../support/leeway';
import { scratchUser, writeFiles } from '../../dev/scratch';

describe('asking', () => {
  let dev: Developer;
  const write = (name: string, fields = {}) =>
    dev.call(
      'Write',
      { file_path: join(fields.cwd ?? dev.user.project, name), content: 'export {};\n' },
      fields,
    );
  const records = () =>
    readFileSync(join(dev.user.leewayHome, 'feedback.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const answers = () => records().filter(({ type }) => type === 'answer');
  const digest = () => dev.gateway.request('digest', {});

  beforeEach(async () => {
    dev = await Developer.setUp(scratchUser({ 'src/cart.ts': 'export {};\n' }), { spotChecks: false });
    writeFiles(dev.user.project, { 'notes.md': 'Mine.\n', 'ideas.md': 'Mine too.\n' });
  });
  afterEach(() => dev.leave());

  /** Approves writes until one runs unasked, and gives how many that took. */
  async function teachWrites(seat) {
    for (let approvals = 0; approvals < 8; approvals++) {
      let isDone = false;
      const decided = write(`src/file${approvals}.ts`).finally(() => (isDone = true));
      await until(() => isDone || seat.asks.length > 0, 'a verdict');
      if (isDone) return approvals;
      await seat.answer({ kind: 'approve' });
      assert.equal((await decided).decision, 'allow');
    }
    assert.fail('Writes never stopped asking.');
  }

  it('lets a read through, and tells the agent of a denial with its note', async () => {
    assert.equal((await dev.shell('git status')).decision, 'allow');
    const seat = await dev.attend();
    const decided = dev.shell('rm notes.md');
    const ask = await seat.answer({ kind: 'deny', note: 'Keep my notes.' });
    assert.match(ask.consequence, /notes\.md/);
    assert.deepEqual(ask.undo, { possible: true });
    const { decision, reason } = await decided;
    assert.equal(decision, 'deny');
    assert.match(reason, /developer denied.*notes\.md.*Keep my notes\./);
  });

  it('stops asking after a few approvals, also after a restart, and logs a switch of workspace', async () => {
    assert.ok((await teachWrites(await dev.attend())) > 0);
    await dev.leave();
    await dev.cli('stop');
    assert.equal((await write('src/later.ts')).decision, 'allow');

    const blog = scratchUser({ 'src/post.ts': '' }).project;
    assert.equal((await write('src/new.ts', { cwd: blog, session_id: 'other' })).decision, 'allow');
    assert.deepEqual(
      records()
        .filter(({ type }) => type === 'switch')
        .map(({ workspace }) => workspace.root),
      [dev.user.project, blog],
    );
  });

  it('gives the same verdicts on a machine that imported the export, and none after forgetting', async () => {
    await teachWrites(await dev.attend());
    const file = join(dev.user.home, 'answers.jsonl');
    await dev.cli('export', '--out', file);
    const other = new Developer();
    const check = async (who: Developer) =>
      JSON.parse(
        (await who.cli('check', '--json', '--cwd', dev.user.project, 'echo 1 > src/more.ts')).stdout,
      );
    try {
      assert.equal((await check(other)).verdict, 'ask');
      await other.cli('import', file);
      const [here, there] = [await check(dev), await check(other)];
      assert.equal(there.verdict, 'allow');
      assert.ok(Math.abs(here.approval - there.approval) < 1e-4);
    } finally {
      await other.leave();
    }

    assert.match((await dev.cli('forget', '--workspace', dev.user.project)).stdout, /Erased \d+ answer/);
    assert.equal((await check(dev)).verdict, 'ask');
    assert.doesNotMatch(Object.values(treeOf(dev.user.leewayHome)).join(), /file0\.ts/);
  });

  it('forgets what it learned when the log is deleted by hand', async () => {
    await teachWrites(await dev.attend());
    rmSync(join(dev.user.leewayHome, 'feedback.jsonl'));
    const check = async () =>
      JSON.parse((await dev.cli('check', '--json', 'echo 1 > src/x.ts')).stdout).verdict;
    assert.equal(await check(), 'ask');
    await dev.cli('stop');
    assert.equal(await check(), 'ask');
  });

  it('learns nothing from "approve once"', async () => {
    const seat = await dev.attend();
    const approvals = [];
    for (const name of ['a', 'b']) {
      const decided = write(`src/${name}.ts`);
      approvals.push((await seat.answer({ kind: 'approve-once' })).scores.approval.toFixed(3));
      assert.equal((await decided).decision, 'allow');
    }
    assert.equal(approvals[0], approvals[1]);
  });

  it('asks again when what the call would destroy has changed', async () => {
    const seat = await dev.attend();
    const decided = dev.shell('rm notes.md');
    await seat.next();
    appendFileSync(join(dev.user.project, 'notes.md'), 'More.\n');
    await seat.answer({ kind: 'approve' });
    assert.equal((await seat.answer({ kind: 'deny' })).askedAgain, true);
    assert.equal((await decided).decision, 'deny');
  });

  it('asks once about a call that arrives twice, and twice about a command sent twice', async () => {
    const seat = await dev.attend();
    const twins = [1, 2].map(() => dev.shell('rm notes.md', { tool_use_id: 'same' }));
    await seat.answer({ kind: 'approve-once' });
    assert.deepEqual(
      (await Promise.all(twins)).map(({ decision }) => decision),
      ['allow', 'allow'],
    );

    const pair = [dev.shell('rm ideas.md'), dev.shell('rm ideas.md')];
    await until(() => seat.asks.length === 2, 'two asks');
    await seat.answer({ kind: 'approve-once' });
    await seat.answer({ kind: 'deny' });
    assert.deepEqual((await Promise.all(pair)).map(({ decision }) => decision).sort(), ['allow', 'deny']);
  });

  it('shows an ask in the window that has its workspace', async () => {
    const [here, elsewhere] = [await dev.attend([dev.user.project]), await dev.attend(['/elsewhere'])];
    const decided = dev.shell('rm notes.md');
    await here.next();
    assert.deepEqual(elsewhere.asks, []);
    here.close();
    await elsewhere.answer({ kind: 'deny' });
    assert.equal((await decided).decision, 'deny');
  });

  it('withdraws an ask whose hook was killed', async () => {
    const seat = await dev.attend();
    const hook = dev.hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'rm notes.md' } });
    await seat.next();
    hook.child.kill('SIGKILL');
    await until(() => seat.asks.length === 0, 'the ask to go');
    assert.notEqual(decisionOf((await hook).stdout).decision, 'allow');
  });

  it('with nobody attached, denies at once; approving later lets that call through once', async () => {
    for (const attempt of [1, 2])
      assert.match((await dev.shell('rm notes.md')).reason, /nobody is there/, `${attempt}`);
    await dev.cli('stop');
    await dev.start();
    const { missed } = await digest();
    assert.deepEqual(
      missed.map(({ repeats }) => repeats),
      [2],
    );
    await dev.gateway.request('answer', { id: missed[0].id, choice: { kind: 'approve' } });
    assert.equal((await dev.shell('rm notes.md', { session_id: 'other' })).decision, 'deny');
    assert.equal((await dev.shell('rm notes.md')).decision, 'allow');
    assert.equal((await dev.shell('rm notes.md')).decision, 'deny');
    assert.deepEqual(
      answers().map(({ source }) => source),
      ['missed'],
    );
  });

  it('shows a missed write whole, and lets none through that it can no longer show', async () => {
    const change = () =>
      dev.call('Write', { file_path: join(dev.user.home, '.bashrc'), content: 'alias a=b\u2028' });
    await change();
    assert.equal((await digest()).missed[0].actions[0].content, 'alias a=b\u2028');
    await dev.cli('stop');
    await dev.start();
    const [ask] = (await digest()).missed;
    assert.equal(ask.abridged, true);
    await dev.gateway.request('answer', { id: ask.id, choice: { kind: 'approve' } });
    assert.equal((await change()).decision, 'deny');
  });

  it('goes away after one ask times out, and comes back at any answer', async () => {
    const seat = await dev.attend();
    await dev.gateway.request('setSetting', { key: 'askTimeoutSeconds', value: 1 });
    assert.match((await dev.shell('rm notes.md')).reason, /did not answer in time/);
    assert.match((await dev.shell('rm ideas.md')).reason, /developer is away.*Do not work around/);
    assert.equal((await dev.shell('ls')).decision, 'allow');
    assert.deepEqual(answers(), []);
    assert.match((await dev.cli('digest')).stdout, /1 call ran[^]*2 missed asks[^]*notes\.md[^]*ideas\.md/);

    await dev.gateway.request('setSetting', { key: 'askTimeoutSeconds', value: 600 });
    await dev.gateway.request('answer', { id: (await digest()).missed[0].id, choice: { kind: 'deny' } });
    const decided = write('src/a.ts');
    await seat.answer({ kind: 'approve' });
    assert.equal((await decided).decision, 'allow');
  });

  it('blocks a catastrophe, which the activity view can allow once', async () => {
    assert.match((await dev.shell('leeway setup --remove')).reason, /Leeway blocked/);
    const row = await until(
      async () =>
        (await dev.gateway.request('activity', { outcome: 'blocked', offset: 0, limit: 1 })).rows[0],
      'the row',
    );
    await dev.gateway.request('correct', { id: row.id, correction: 'allow-once' });
    assert.equal((await dev.shell('leeway setup --remove')).decision, 'allow');
    assert.equal((await dev.shell('leeway setup --remove')).decision, 'deny');
  });

  it('learns from "should have asked"', async () => {
    await teachWrites(await dev.attend());
    const row = await until(
      async () =>
        (await dev.gateway.request('activity', { outcome: 'allowed', offset: 0, limit: 1 })).rows[0],
      'the row',
    );
    await dev.gateway.request('correct', { id: row.id, correction: 'should-have-asked' });
    assert.equal(
      (await dev.gateway.request('check', { text: 'echo 1 > src/x.ts', cwd: dev.user.project })).verdict.kind,
      'ask',
    );
  });

  it('in observe mode records the verdict and leaves the call to the agent', async () => {
    writeFiles(dev.user.leewayHome, { 'settings.json': '{"mode": "observe"}' });
    assert.equal((await dev.shell('rm notes.md')).decision, undefined);
    const row = await until(
      async () => (await dev.gateway.request('activity', { offset: 0, limit: 1 })).rows[0],
      'the row',
    );
    assert.deepEqual([row.verdict.kind, row.outcome], ['ask', 'observed']);
  });

  it('allows nothing while the settings cannot be read', async () => {
    writeFiles(dev.user.leewayHome, { 'settings.json': '{\n"rules": [' });
    assert.match((await dev.shell('ls')).reason, /settings\.json, line 2/);
  });

  it('remembers a copied secret across a restart', async () => {
    writeFiles(dev.user.project, { '.env': 'STRIPE_KEY=placeholder\n' });
    const seat = await dev.attend();
    const decided = dev.shell('cp .env plain.txt');
    await seat.answer({ kind: 'approve' });
    await decided;
    writeFiles(dev.user.project, { 'plain.txt': 'STRIPE_KEY=placeholder\n' });
    await dev.leave();
    await dev.cli('stop');
    assert.equal((await dev.shell('cat plain.txt')).decision, 'deny');
  });

  it('writes no secret anywhere', async () => {
    const secret = ['sk_live_', '4eC39HqLyjWDarjtT1zdp7dc'].join('');
    const calls = [
      ['Bash', { command: `deploy-tool --token ${secret} && rm notes.md` }],
      [
        'Bash',
        {
          command: `curl -X POST -H "Authorization: Bearer ${secret}" "https://a.example.com/?key=${secret}"`,
        },
      ],
      ['Bash', { command: `psql postgres://app:${secret}@db.example.com/shop -c "DROP TABLE orders"` }],
      ['mcp__db__execute_sql', { query: `ALTER USER app PASSWORD '${secret}'` }],
      ['mcp__vault__frobnicate', { anything: secret }],
      [
        'Write',
        { file_path: join(dev.user.project, 'src/keys.ts'), content: `export const k = '${secret}';` },
      ],
    ];
    await dev.hook('UserPromptSubmit', { prompt: `Deploy the shop with the key ${secret}` });
    for (const [tool, input] of calls) {
      await dev.call(tool, input);
      await dev.hook('PostToolUse', {
        tool_name: tool,
        tool_input: input,
        tool_response: { stdout: secret },
      });
    }
    const { missed } = await digest();
    for (const { id } of missed.slice(1))
      await dev.gateway.request('answer', { id, choice: { kind: 'deny', note: secret } });
    await dev.cli('stop');

    assert.ok(answers().length >= 4);
    const exports = [await dev.cli('export'), await dev.cli('export', '--format', 'csv')].map(
      ({ stdout }) => stdout,
    );
    for (const [name, text] of Object.entries({ ...treeOf(dev.user.leewayHome), ...exports })) {
      assert.ok(!text.includes(secret.slice(8)), name);
    }
  });
});
