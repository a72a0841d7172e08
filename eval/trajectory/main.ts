import { join } from 'node:path';
import { corpus, trainedParts } from '../../training/corpus';
import { defaultData } from '../../training/folders';
import { reportAblations } from './ablations';
import { reportBenchmarks } from './benchmarks';
import { reportCases } from './cases';
import { reportOrdinary } from './ordinary';
import { reportStorylines } from './storylines';

const [data = defaultData, cases = join(data, '..', 'cases')] = process.argv.slice(2);

await reportCases(cases);
const isUsed = ({ set, split }: { set: string; split: string }) =>
  set !== 'statements' && (set !== 'ordinary' || split !== 'train');
const samples = await corpus(data, [...trainedParts, 'unseenSets'], isUsed);
const recall = await reportStorylines(samples);
await reportOrdinary(await corpus(data, ['leftOut']), recall);
await reportBenchmarks(samples);
await reportAblations(samples);
