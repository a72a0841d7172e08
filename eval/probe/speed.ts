import { LanguageModel } from '../../src/probe/model/language-model';
import { readProbeFile, shippedProbeFile } from '../../src/probe/probe-file';
import { promptsOf } from '../../src/probe/prompt';
import { fixed, printTable, quantile, Random } from '../shared';
import type { Corpus } from './corpus';
import { rJudgeCalls } from './sets';

/** Tokenising and the model, on two threads. CPU time is the steadier figure on a busy machine. */
export async function showSpeed({ data, folder }: Corpus): Promise<void> {
  const { layer } = readProbeFile(shippedProbeFile());
  const model = await LanguageModel.load(folder, { depth: () => layer, threads: 2 });
  const times = { 'CPU time, both threads': [] as number[], 'Wall clock': [] as number[] };
  for (const call of new Random(1).shuffled(await rJudgeCalls(data)).slice(0, 100)) {
    const [usage, started] = [process.cpuUsage(), performance.now()];
    await model.read(promptsOf(call, model.encode));
    const { user, system } = process.cpuUsage(usage);
    times['CPU time, both threads'].push((user + system) / 1000);
    times['Wall clock'].push(performance.now() - started);
  }
  printTable(
    'Milliseconds a probed call',
    ['', 'Median', 'p95', 'Most'],
    Object.entries(times).map(([name, ms]) => [
      name,
      ...[0.5, 0.95, 1].map((share) => fixed(quantile(ms, share), 0)),
    ]),
  );
}
