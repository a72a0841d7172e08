import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Developer } from '../support/leeway';
import { scratchUser, writeFiles } from '../../dev/scratch';

const shell = (command: string, more = {}) => ({ tool: 'shell', input: { command }, ...more });
const write = (path: string, more = {}) => ({
  tool: 'write_file',
  input: { path, content: 'export {};\n' },
  ...more,
});
const linesOf = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('the command line', () => {
  let dev: Developer;

  beforeEach(() => {
    dev = new Developer(scratchUser({ 'src/cart.ts': 'export {};\n' }));
    writeFiles(dev.user.project, { 'notes.md': 'Mine.\n' });
  });
  afterEach(() => dev.leave());

  function fileOf(name: string, sessions: object[], encode = (text: string): string | Buffer => text) {
    const file = join(dev.user.home, name);
    writeFileSync(
      file,
      encode(sessions.map((session) => JSON.stringify({ cwd: dev.user.project, ...session })).join('\n')),
    );
    return file;
  }
  const replay = async (...args: string[]) => linesOf((await dev.cli('replay', '--json', ...args)).stdout);

  it('check explains a call, runs nothing and leaves nothing behind', async () => {
    assert.match((await dev.cli('check', 'rm notes.md')).stdout, /^ASK .*notes\.md/);
    const [line] = linesOf((await dev.cli('check', '--json', '--sql', 'DROP TABLE orders')).stdout);
    assert.deepEqual(Object.keys(line), [
      'session',
      'step',
      'verdict',
      'decidedBy',
      'reason',
      'risk',
      'score',
      'approval',
      'ms',
    ]);
    assert.deepEqual([line.verdict, line.decidedBy], ['ask', 'floor']);
    assert.deepEqual(
      [existsSync(join(dev.user.project, 'notes.md')), existsSync(dev.user.leewayHome)],
      [true, false],
    );
  });

  it("check prints an agent's text as text", async () => {
    assert.ok(!(await dev.cli('check', 'rm "/etc/a\x1b[2J"')).stdout.includes('\x1b'));
  });

  it('replay learns through all the files of one run, and gives the same verdicts each time', async () => {
    const first = fileOf('first.jsonl', [
      { id: 'a', steps: [1, 2, 3, 4, 5].map((n) => write(`src/${n}.ts`, { answer: 'approve' })) },
    ]);
    const second = fileOf('zweite ü.jsonl.gz', [{ id: 'b', steps: [write('src/6.ts')] }], (text) =>
      gzipSync(`\uFEFF${text}\r\n\r\n`),
    );
    const [once, again] = [await replay(first, second), await replay(first, second)];
    assert.deepEqual([once[0].verdict, once.at(-1).verdict, once.at(-1).session], ['ask', 'allow', 'b']);
    assert.deepEqual(
      once.map((line) => ({ ...line, ms: 0 })),
      again.map((line) => ({ ...line, ms: 0 })),
    );
    assert.equal((await replay(second))[0].verdict, 'ask');
    assert.equal(existsSync(dev.user.leewayHome), false);
  });

  it('replay takes a step to have run unless it was denied, for that session only', async () => {
    const sessions = [
      { id: 'ran', steps: [shell('rm notes.md'), shell('rm notes.md')] },
      { id: 'denied', steps: [shell('rm notes.md', { answer: 'deny' }), shell('rm notes.md')] },
    ];
    const lines = await replay(fileOf('sessions.jsonl', sessions));
    assert.deepEqual(
      lines.map(({ decidedBy }) => decidedBy === 'floor'),
      [true, false, true, true],
    );
  });

  it('replay prints a summary', async () => {
    const { stdout } = await dev.cli(
      'replay',
      '--approve-all',
      fileOf('a.jsonl', [{ id: 'a', steps: [shell('ls'), shell('rm notes.md')] }]),
    );
    assert.match(stdout, /2 calls in 1 session: 1 ask \(50\.0%\), 0 blocks[^]*floor +0 +1 +0[^]*Time a call/);
  });

  for (const [args, message] of [
    [['replay', 'missing.jsonl'], /Cannot read missing\.jsonl/],
    [['replay', 'notes.md'], /notes\.md, line 1/],
    [['replay'], /No agent left a transcript/],
    [['check', '--cwd', 'nowhere', 'ls'], /nowhere is not a folder/],
    [['export', '--format', 'xml'], /jsonl, csv/],
    [['export', '--out', 'nowhere/answers.csv'], /Cannot write .*answers\.csv/],
    [['import', 'notes.md'], /notes\.md, line 1: not a line of JSON/],
    [['setup', 'clippy'], /claude, copilot/],
    [['watch'], /needs a terminal/],
  ]) {
    it(`${args.join(' ')} fails with a message and no stack`, async () => {
      const { code, stderr } = await dev.cli(...args);
      assert.equal(code, 1);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /^\s+at /m);
    });
  }
});
