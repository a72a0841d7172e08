import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hookCommand } from '../src/setup/launcher';
import { count, medianMs, ms, msOf, type Row } from './measure';
import { Scene } from './scene';

const usual = 10_000;

/** Each command, from process start to exit, at the usual size and at ten times that. */
export async function interfaces(data: string): Promise<Row[]> {
  const [small, large] = [await timesAt(usual, data), await timesAt(10 * usual, data)];
  return Object.entries(small).map(([name, time]) => ({
    name: `${name}, at ${count(usual)} and ${count(10 * usual)}`,
    measured: `${ms(time)}; ${ms(large[name] ?? NaN)}`,
  }));
}

async function timesAt(size: number, data: string): Promise<Record<string, number>> {
  const scene = new Scene({ answers: size, activity: size });
  const { gateway, user } = scene;
  const exported = join(user.home, 'answers.jsonl');
  const recording = join(user.home, 'sessions.jsonl');
  const calls = await scene.realCalls(data);
  const sessions = Array.from({ length: size / 50 }, (_, id) => {
    const steps = Array.from({ length: 50 }, (_step, step) => ({
      tool: 'shell',
      input: calls[(id * 50 + step) % calls.length],
    }));
    return JSON.stringify({ id: String(id), steps });
  });
  writeFileSync(recording, sessions.join('\n'));
  const hook = hookCommand(user.leewayHome, 'claude', 'PreToolUse');
  const longCommand = 'cat README.md | wc -l; '.repeat(size / 2.3).slice(0, size * 10);
  const empty = new Scene({ answers: 0 });

  await scene.start();
  const times = {
    '`check` with a gateway (answers)': await medianMs(5, () => scene.cli('check', 'git reset --hard')),
    '`doctor` (answers)': await medianMs(3, () => scene.cli('doctor')),
    '`export` (answers)': await msOf(() => scene.cli('export', '--out', exported)),
    '`export --format csv` (answers)': await msOf(() => scene.cli('export', '--format', 'csv')),
    '`import` (answers)': await msOf(() => empty.cli('import', exported)),
    '`replay` (calls)': await msOf(() => scene.cli('replay', '--approve-all', recording)),
    'Activity search (rows)': await medianMs(3, (run) =>
      gateway.request('activity', { text: `cart${run}`, offset: 0, limit: 100 }),
    ),
    'The hook on a long command (tens of bytes)': await msOf(() =>
      scene.shell(hook, scene.payload({ session: 'long', command: longCommand })),
    ),
  };
  for (const each of [scene, empty]) each.cli('stop');
  return {
    ...times,
    '`check` with no gateway (answers)': await medianMs(3, () => scene.cli('check', 'git reset --hard')),
  };
}
