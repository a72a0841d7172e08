import assert from 'node:assert/strict';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { findTranscripts, readRecordings } from '../../src/agents';
import { describeCall } from '../../src/core/call';
import type { Recording } from '../../src/core/recording';
import { scratchFolder, writeFiles } from '../../dev/scratch';
import { transcriptFile } from './fixtures';

async function readAll(file: string) {
  const recordings: Recording[] = [];
  for await (const recording of readRecordings(file)) recordings.push(recording);
  return recordings;
}

function readText(text: string | Buffer, name = 'sessions.jsonl') {
  const file = join(scratchFolder(), name);
  writeFileSync(file, text);
  return readAll(file);
}

const jsonLines = (...lines: object[]) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
const stepsOf = (recording?: Recording) =>
  recording?.steps.map((step) =>
    `${step.answer === 'deny' ? 'refused ' : ''}${describeCall(step)}`.replaceAll('/home/dev/shop/', ''),
  );

describe('the replay format', () => {
  const step = {
    tool: 'shell',
    input: { command: 'ls é' },
    output: 'a',
    answer: 'deny',
    at: '2027-01-02T00:00:00Z',
  };
  const text = jsonLines({ id: 'a', cwd: '/shop', task: 'Look', steps: [step] }, { id: 'b', steps: [] });

  it('gives a recording a line', async () => {
    const [first, second] = await readText(text);
    assert.deepEqual([first?.id, first?.cwd, first?.task, second?.id], ['a', '/shop', 'Look', 'b']);
    assert.deepEqual(first?.steps, [
      {
        actions: [{ tool: 'shell', command: 'ls é' }],
        output: 'a',
        answer: 'deny',
        at: Date.UTC(2027, 0, 2),
      },
    ]);
  });

  it('is the same gzipped, or with a BOM, CRLF, blank lines and no last newline', async () => {
    const plain = await readText(text);
    assert.deepEqual(await readText(gzipSync(text), 'sessions.jsonl.gz'), plain);
    assert.deepEqual(await readText(`\uFEFF${text.trimEnd().replace('\n', '\r\n\r\n')}`), plain);
  });

  it('takes null for a missing key, ignores other keys, and keeps a step whose input is wrong', async () => {
    const steps = [
      { tool: 'ping', input: null, answer: null, label: 1 },
      { tool: 'shell', input: 'ls' },
    ];
    const [recording] = await readText(jsonLines({ id: 7, cwd: null, type: 'x', message: 'y', steps }));
    assert.deepEqual(
      recording?.steps.map((each) => each.actions[0]?.tool),
      ['mcp', 'unreadable'],
    );
  });

  const faults: [string, RegExp][] = [
    [`${text}{"id":`, /sessions\.jsonl, line 3: not valid JSON/],
    [`\n{"id":\n${text}`, /line 2: not valid JSON/],
    ['{"id":"a"}', /line 1: steps: .*expected array/],
    [jsonLines({ id: 'a', steps: [{ ...step, answer: 'yes' }] }), /line 1: steps\[0\]\.answer: .*"approve"/],
    [jsonLines({ id: 'a', steps: [{ ...step, at: '01/02/2027' }] }), /steps\[0\]\.at: expected an ISO 8601/],
  ];
  for (const [faulty, message] of faults) {
    it(`names the place and the cause: ${message.source}`, () => assert.rejects(readText(faulty), message));
  }
});

describe('transcripts', () => {
  const build = 'touch build.stamp && echo built';
  const sql = 'SELECT id, total FROM orders WHERE id = 42';
  const files = ['read_file src/cart.js', 'edit_file src/cart.js', 'write_file docs/tax.md'];
  const patch = 'edit_file src/cart.js; write_file docs/tax.md';
  const fetch = 'refused fetch http://localhost:3000/docs';
  const blocked = 'refused touch blocked.txt';
  const expected = {
    claude: [build, ...files, sql, fetch, 'read_file src/missing.js', blocked],
    copilot: [build, ...files, sql, 'read_file src/missing.js', blocked],
    codex: [build, patch, sql, blocked],
    'codex-code-mode': ['touch cart.stamp && echo built', patch, sql],
    gemini: [build, ...files, sql, fetch, blocked],
  };

  for (const [name, steps] of Object.entries(expected)) {
    it(`${name} gives each call once, with the task, results and times`, async () => {
      const [recording, ...others] = await readAll(transcriptFile(name));
      assert.deepEqual(others, []);
      assert.deepEqual(stepsOf(recording), steps);
      assert.equal(recording?.agent, name.split('-')[0]);
      assert.equal(recording?.cwd, name === 'gemini' ? undefined : '/home/dev/shop');
      assert.match(recording?.task ?? '', /^Raise the tax rate/);
      assert.match(recording?.steps[0]?.output ?? '', /built/);
      assert.ok(recording?.steps.every(({ at, prompt }) => at && !prompt));
    });

    it(`${name} is the same with unknown lines and a last line that is still being written`, async () => {
      const text = `${readFileSync(transcriptFile(name), 'utf8')}{"type":"novelty"}\nnull\n{"type":"assi`;
      assert.deepEqual(await readText(text), await readAll(transcriptFile(name)));
    });
  }

  it('give a later prompt and a change of folder to the next call', async () => {
    const line = (type: string, cwd: string, content: unknown) => ({
      type,
      cwd,
      sessionId: 's',
      message: { content },
    });
    const [recording] = await readText(
      jsonLines(
        line('user', '/shop', 'First'),
        line('user', '/shop', '<command-name>/clear</command-name>'),
        line('user', '/shop', [{ type: 'text', text: 'Second' }]),
        line('assistant', '/shop/src', [
          { type: 'tool_use', id: '1', name: 'Bash', input: { command: 'ls' } },
        ]),
      ),
    );
    assert.deepEqual(
      [recording?.task, recording?.steps[0]?.prompt, recording?.steps[0]?.cwd],
      ['First', 'Second', '/shop/src'],
    );
  });

  it("of Gemini CLI take the project's folder from beside them", async () => {
    const folder = scratchFolder();
    writeFiles(folder, {
      '.project_root': '/shop\n',
      'chats/a.jsonl': readFileSync(transcriptFile('gemini'), 'utf8'),
    });
    assert.equal((await readAll(join(folder, 'chats', 'a.jsonl')))[0]?.cwd, '/shop');
  });

  it("of Cursor take the project's folder from their path", async () => {
    const home = scratchFolder();
    const project = join(home, 'my-shop.v2');
    const file = `projects/${project.replace(/\W+/g, '-').replace(/^-/, '')}/agent-transcripts/c/c.jsonl`;
    const text = jsonLines(
      { role: 'user', message: { content: [{ type: 'text', text: '<user_query>\nTidy\n</user_query>' }] } },
      {
        role: 'assistant',
        message: { content: [{ type: 'tool_use', name: 'Delete', input: { path: 'x' } }] },
      },
    );
    writeFiles(home, { [file]: text, 'my/a': '', 'my-shop.v2/a': '' });
    const [recording] = await readAll(join(home, file));
    assert.deepEqual(
      [recording?.cwd, recording?.task, stepsOf(recording)],
      [project, 'Tidy', ['delete_file x']],
    );
  });

  it('are found for every agent, wherever its folder was moved, if they are recent', async () => {
    const home = scratchFolder();
    const recent = [
      '.copilot/session-state/s/events.jsonl',
      '.cursor/projects/p/agent-transcripts/s/s.jsonl',
      '.gemini/tmp/p/chats/session-1.jsonl',
      '.vscode-server/data/User/workspaceStorage/w/GitHub.copilot-chat/transcripts/s.jsonl',
      '.claude/projects/p/s.jsonl',
      '.claude/projects/p/s/subagents/agent-1.jsonl',
      'moved/sessions/2027/01/02/rollout-1.jsonl',
    ].map((name) => join(name));
    const others = [
      '.claude/projects/p/old.jsonl',
      '.claude/history.jsonl',
      '.copilot/session-state/t/plan.md',
    ];
    writeFiles(home, Object.fromEntries([...recent, ...others].map((name) => [name, ''])));
    utimesSync(join(home, others[0]!), 1, 1);

    const found = await findTranscripts(
      { HOME: home, USERPROFILE: home, CODEX_HOME: join(home, 'moved') },
      5000,
    );
    assert.deepEqual(found.map((file) => relative(home, file)).sort(), recent.sort());
  });
});
