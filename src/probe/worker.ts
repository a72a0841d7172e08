// The probe's own process. A pass of the model blocks its thread, and a crash must not take the gateway along.
import { messageOf } from '../core/errors';
import { probeLogit } from './fit';
import { activeProbe, modelChoice } from './home';
import { LanguageModel } from './model/language-model';
import { promptsOf } from './prompt';
import type { FromWorker, ToWorker } from './worker-client';

async function load(leewayHome: string) {
  const choice = modelChoice(leewayHome);
  const probe = activeProbe(leewayHome, choice.checksum);
  if (!probe) throw new Error('No probe is fitted to this model. Run `leeway probe fit FILE`.');
  const model = await LanguageModel.load(choice.folder, { depth: () => probe.layer });
  if (model.checksum !== choice.checksum)
    throw new Error(`The model in ${choice.folder} has changed. Run \`leeway probe on\` again.`);
  return { model, probe };
}

const loaded = load(process.argv[2]!);
// Each request reports the fault.
loaded.catch(() => undefined);

async function answer({ id, statement }: ToWorker): Promise<FromWorker> {
  try {
    const { model, probe } = await loaded;
    const logit = probeLogit(probe, await model.read(promptsOf(statement, model.encode)));
    return Number.isFinite(logit) ? { id, logit } : { id, fault: 'The probe does not fit the model.' };
  } catch (error) {
    return { id, fault: messageOf(error) };
  }
}

process.on('message', (request: ToWorker) => void answer(request).then((reply) => process.send?.(reply)));
process.on('disconnect', () => process.exit());
