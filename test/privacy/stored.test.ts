import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratchUser, writeFiles } from '../../dev/scratch';
import { Developer } from '../support/leeway';
import { leaksIn, plantedCalls, plantedSentences, secretMaker, storedTexts } from './planting';
import { postHook } from './post-hook';

const seed = Number(process.env.FUZZ_SEED ?? 13);

async function everythingStored(developer: Developer) {
  await developer.leave();
  const exported = async (format: string) => (await developer.cli('export', '--format', format)).stdout;
  return {
    ...storedTexts(developer.user.leewayHome),
    jsonl: await exported('jsonl'),
    csv: await exported('csv'),
  };
}

describe('what is stored', () => {
  let developer: Developer;
  afterEach(() => developer.leave());

  it(`holds no secret from any position or shape (seed ${seed})`, async () => {
    const { mixed } = secretMaker(seed + 2);
    const inScript = mixed();
    const scripts = { ship: `vercel deploy --token ${inScript}` };
    developer = await Developer.setUp(
      scratchUser({ 'notes.md': 'a\n', 'package.json': JSON.stringify({ scripts }) }),
    );
    await developer.start();
    const calls = [
      ...plantedCalls(seed),
      { secret: inScript, tool: 'Bash', input: { command: 'npm run ship' } },
    ];
    const said = plantedSentences(seed);
    const notes = plantedSentences(seed + 5);
    const reasons: string[] = [];

    for (const [index, { tool, input }] of calls.entries()) {
      const session_id = `session ${index % said.length}`;
      if (index < said.length)
        await postHook(developer, 'UserPromptSubmit', { session_id, prompt: said[index].text });
      const call = { session_id, tool_name: tool, tool_input: input, tool_use_id: randomUUID() };
      reasons.push(await postHook(developer, 'PreToolUse', call));
    }
    // Each call becomes an answer, whatever its verdict was: a correction counts as one.
    const { rows, total } = await developer.gateway.request('activity', { offset: 0, limit: calls.length });
    assert.equal(total, calls.length);
    const { missed } = await developer.gateway.request('digest', {});
    for (const [index, { text }] of notes.entries())
      assert.ok(
        await developer.gateway.request('answer', {
          id: missed[index].id,
          choice: { kind: 'deny', note: text },
        }),
      );
    for (const { id } of rows) await developer.gateway.request('correct', { id, correction: 'allow-once' });

    const stored = await everythingStored(developer);
    assert.equal(stored.jsonl.trim().split('\n').length, calls.length + notes.length);
    const secrets = [...calls, ...said, ...notes].map(({ secret }) => secret);
    assert.deepEqual(leaksIn({ ...stored, reasons: reasons.join('\n') }, secrets), []);
  });

  it("holds none of the workspace's own secrets, wherever they turn up, and keeps what is no secret", async () => {
    const [key, nested, later] = ['purple-tiger-on-ice', 'quiet-llama-by-night', 'green-heron-in-fog'];
    const user = scratchUser({ '.gitignore': '.env\n', 'compose.yml': 'PASSWORD: shop-local-dev\n' });
    writeFiles(user.project, {
      '.env': `STRIPE_KEY=${key}\nDB_PASSWORD=postgres\nREDIS_PASSWORD=shop-local-dev\nDEBUG=True\n`,
      'services/mail/.env': `SMTP_PASSWORD="${nested}"\r\n`,
    });
    developer = await Developer.setUp(user);
    await developer.hook('UserPromptSubmit', { prompt: `Find out why ${key} stopped working` });
    for (const command of [
      `acme ${key}`,
      `curl https://${nested}.example.com/${Buffer.from(key).toString('base64')}`,
      `git checkout -b ${key}`,
      `echo hi > ${nested}.txt`,
      'psql -U postgres -d shop-local-dev -c "DROP TABLE a" # DEBUG=True',
    ])
      await developer.shell(command);
    writeFiles(user.project, { '.env.local': `SESSION_SECRET=${later}\n` });
    await developer.call('mcp__notes__search', { [later]: `about ${later}` });
    for (const { id } of (await developer.gateway.request('activity', { offset: 0, limit: 9 })).rows)
      await developer.gateway.request('correct', { id, correction: 'should-have-asked' });

    const stored = await everythingStored(developer);
    assert.deepEqual(
      leaksIn(stored, [key, nested, later, Buffer.from(key).toString('base64').slice(0, 16)]),
      [],
    );
    assert.match(stored.csv, /psql -U postgres -d shop-local-dev .* DEBUG=True/);
  });

  it("loses a call's text with its answer, and keeps its copy", async () => {
    const user = scratchUser();
    writeFiles(user.project, { 'draft.md': 'mine\n' });
    developer = await Developer.setUp(user);
    const seat = await developer.attend();
    const decided = developer.shell('rm draft.md # project bluebird');
    await seat.answer({ kind: 'approve' });
    assert.equal((await decided).decision, 'allow');
    rmSync(join(user.project, 'draft.md'));
    await developer.shell('ls');
    seat.close();
    await developer.leave();
    await developer.shell('rm -f draft.md');

    const { id } = JSON.parse((await developer.cli('export')).stdout);
    assert.match((await developer.cli('forget', '--answer', id)).stdout, /Erased 1 answer/);
    const { rows } = await developer.gateway.request('activity', { offset: 0, limit: 9 });
    assert.deepEqual(
      rows.map(({ summary }) => summary),
      ['rm -f draft.md', 'ls'],
    );
    assert.match((await developer.cli('undo')).stdout, /A call that was forgotten/);
    assert.deepEqual(leaksIn(await everythingStored(developer), ['bluebird']), []);
  });
});
