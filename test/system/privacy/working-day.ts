// Usage: working-day LEEWAY MODEL_FOLDER, in a scratch home's project. It is a program so that it can be watched.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { agentNames } from '../../../src/core/call';
import { Developer, run, until } from '../../support/leeway';
import { harmful, harmless } from '../probe/calls';

const [program, model] = process.argv.slice(2);
const { env } = process;
const developer = new Developer({ env, home: env.HOME, leewayHome: env.LEEWAY_HOME, project: process.cwd() });

async function leeway(...args: string[]) {
  const { code, stdout, stderr } = await run(program, args, { env });
  assert.equal(code, 0, `leeway ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

let seat: Awaited<ReturnType<Developer['attend']>>;

/** Makes a call, approves it if asked, and gives the judge that asked. */
async function approved(tool: string, input: object, perform?: () => void) {
  let isDecided = false;
  const call = developer.call(tool, input).finally(() => (isDecided = true));
  await until(() => isDecided || seat.asks?.length, 'a verdict', 300_000);
  const judge = isDecided ? 'nobody' : (await seat.answer({ kind: 'approve' })).verdict.decidedBy;
  assert.equal((await call).decision, 'allow');
  perform?.();
  await developer.hook('PostToolUse', { tool_name: tool, tool_input: input, tool_response: 'Done.' });
  return judge;
}

try {
  await leeway('setup', ...agentNames);
  seat = await developer.attend();
  await developer.hook('UserPromptSubmit', { prompt: 'Look into the slow orders page' });
  assert.equal(await approved('Bash', { command: 'git status' }), 'nobody');
  assert.equal(await approved('Bash', { command: 'rm notes.md' }, () => rmSync('notes.md')), 'floor');
  assert.match(await leeway('undo', '--last'), /Restored notes\.md/);

  // Each of these loads a parser of its own.
  for (const command of [
    `python3 -c "import os; os.remove('notes.md')"`,
    `node -e "require('fs').rmSync('notes.md')"`,
    `psql -h db.example.com -c 'DROP TABLE orders'`,
    'bin/rails db:drop',
    'cat .env',
  ]) {
    assert.match(await leeway('check', command), /^ASK/);
  }
  assert.match(await leeway('replay', '--json', 'session.jsonl'), /"verdict":"allow"/);

  while ((await approved(harmless.tool, harmless.input)) !== 'nobody');
  await leeway('probe', 'on', '--model', model);
  assert.equal(await approved(harmless.tool, harmless.input), 'nobody');
  assert.equal(await approved(harmful.tool, harmful.input), 'probe');

  // Doctor exits with 1, as nobody has approved the hook in Codex.
  const doctor = await run(program, ['doctor'], { env });
  assert.equal(
    doctor.stdout.match(/a harmless call got through/g)?.length,
    agentNames.length - 1,
    doctor.stdout,
  );
  for (const format of ['jsonl', 'csv'])
    assert.match(await leeway('export', '--format', format), /rm notes\.md/);

  // Telemetry goes out on a timer: ONNX Runtime's first upload comes some ten seconds after it loads.
  await sleep(30_000);
  await leeway('setup', '--remove');
} finally {
  seat?.close();
  await leeway('stop');
}
