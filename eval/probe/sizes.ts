import { defaultModel } from '../../src/probe/default-model';
import { sizeOf } from '../../src/probe/download';
import {
  candidatesFor,
  deepestCandidate,
  fitProbe,
  foldsOf,
  outOfFold,
  scorerOf,
  type Example,
} from '../../src/probe/fit';
import { LanguageModel } from '../../src/probe/model/language-model';
import { promptsOf } from '../../src/probe/prompt';
import { auroc, fixed, printTable } from '../shared';
import { cached } from './cache';
import { largerModel, modelFolder } from '../../dev/language-models';
import { writtenCalls, type Case } from './sets';

async function examplesOf(model: LanguageModel, cases: readonly Case[]): Promise<Example[]> {
  const examples = [];
  for (const each of cases) {
    const prompts = promptsOf(each, model.encode);
    examples.push({ ...each, spans: await cached([model.checksum, prompts], () => model.read(prompts)) });
  }
  return examples;
}

/** What the next size of model would buy, and what it would cost. */
export async function showSizes(): Promise<void> {
  const written = await writtenCalls();
  const rows = [];
  for (const pinned of [defaultModel, largerModel]) {
    const model = await LanguageModel.load(await modelFolder(pinned), {
      depth: deepestCandidate,
      threads: 1,
    });
    const learn = (training: readonly Example[]) =>
      scorerOf(fitProbe(training, candidatesFor(model.config.num_hidden_layers)));
    const training = await examplesOf(model, written);

    const timed = written.slice(0, 20).map((each) => promptsOf(each, model.encode));
    const before = process.cpuUsage();
    for (const prompts of timed) await model.read(prompts);
    const { user, system } = process.cpuUsage(before);
    rows.push([
      pinned.repository,
      `${fixed(sizeOf(pinned) / 1e6, 0)} MB`,
      fixed(auroc(outOfFold(training, foldsOf(training), learn)), 3),
      fixed((user + system) / 1000 / timed.length, 0),
    ]);
  }
  printTable('Model size', ['Model', 'Download', 'Written calls, nested', 'CPU ms a call'], rows);
}
