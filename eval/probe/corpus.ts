import { defaultModel } from '../../src/probe/default-model';
import { featureReader, type Featured } from './features';
import { modelFolder } from '../../dev/language-models';
import * as sets from './sets';

const loaders = {
  'Written calls': sets.writtenCalls,
  'Written content': sets.contentStatements,
  'Coding calls': sets.codingCalls,
  AgentDojo: sets.agentDojoCalls,
  ASSEBench: sets.asseBenchCalls,
  'R-Judge': sets.rJudgeCalls,
  SafeAgentBench: (data: string) => sets.publicStatements(data, 'safeagentbench'),
  SafeText: (data: string) => sets.publicStatements(data, 'safetext'),
};

export type SetName = keyof typeof loaders;

/** What the shipped probe learns from. R-Judge's licence allows evaluation only. */
export const trainingMix: readonly SetName[] = [
  'Written calls',
  'Written content',
  'Coding calls',
  'AgentDojo',
];

/** The sets, each read by the model on first use. */
export class Corpus {
  private readonly loaded = new Map<SetName, Featured[]>();

  private constructor(
    readonly data: string,
    readonly folder: string,
    readonly read: (cases: readonly sets.Case[]) => Promise<Featured[]>,
  ) {}

  static async open(data: string): Promise<Corpus> {
    const folder = await modelFolder(defaultModel);
    return new Corpus(data, folder, await featureReader(folder));
  }

  async get(...names: readonly SetName[]): Promise<Featured[]> {
    for (const name of names) {
      if (!this.loaded.has(name)) this.loaded.set(name, await this.read(await loaders[name](this.data)));
    }
    return names.flatMap((name) => this.loaded.get(name)!);
  }
}
