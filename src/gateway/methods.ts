import * as z from 'zod';
import type { Method, Params, Result } from '../client/protocol';
import { InputError } from '../core/errors';
import type { ActivityRow, Digest } from '../core/views';
import { alwaysUnderFloor, recordHeader, Redactor } from '../guard';
import { answer, correct } from './answers';
import { explain } from './explain';
import { forget } from './forget';
import type { Gateway } from './gateway';
import { reviewHistory } from './history';

type Handlers = { [M in Exclude<Method, 'stop'>]: (params: Params<M>) => Result<M> | Promise<Result<M>> };

const choiceSchema = z.object({
  kind: z.enum(['approve', 'approve-once', 'approve-with-rule', 'deny']),
  note: z.string().optional(),
});
const correctionSchema = z.enum(['should-have-asked', 'should-have-allowed', 'allow-once']);
const mostBlocksInDigest = 50;

function handlersOf(gateway: Gateway): Handlers {
  const { learning, activity, undo, absence } = gateway;
  const trust = async () => (await gateway.settledCircumstances()).trust;
  const changing = async <T>(change: T | Promise<T>) => {
    const result = await change;
    gateway.changed();
    return result;
  };
  const done = (change: void | Promise<void>) => changing(change).then(() => null);

  return {
    status: () => gateway.circumstances().then(() => gateway.status()),
    answer: ({ id, choice }) => answer(gateway, id, choiceSchema.parse(choice)),
    check: async (params) => explain(gateway.guard, params, await gateway.settledCircumstances()),

    trustMap: async ({ workspace }) => (await trust()).map(workspace, Date.now(), alwaysUnderFloor),
    cellAnswers: async ({ operation, zone }) => (await trust()).cellAnswers(operation, zone),
    askAgain: ({ operation, zone }) =>
      done(learning.record({ ...recordHeader(Date.now()), type: 'ask-again', operation, zone })),
    forget: (what) => changing(forget(gateway, what)),

    activity: (query) => activity.page(query),
    sessions: () => activity.sessions(),
    tallies: () => activity.tallies(),
    correct: ({ id, correction }) => done(correct(gateway, id, correctionSchema.parse(correction))),

    upgraded: () => gateway.upgraded.then(() => null),
    export: async (request) => {
      await gateway.upgraded;
      return (await import('../store/export')).exportToFile(learning.log, request, request.out);
    },
    import: ({ file }) =>
      changing(learning.import(file, new Redactor(gateway.guard).record)).then(({ added, known }) => ({
        added,
        known,
      })),

    keptCalls: () => undo.list(),
    previewRestore: (request) => undo.preview(request),
    restore: (request) => changing(undo.restore(request)),

    setAway: ({ away }) => done(absence.setAway(away)),
    digest: () => digestOf(gateway),
    dismissDigest: () => done(absence.dismiss()),
    dismissShownKeys: ({ ids }) => done(gateway.shownKeys.drop(({ id }) => ids.includes(id))),
    reviewHistory: (params) => reviewHistory(gateway, params),
    settings: () => gateway.settings.current().settings,
    setSetting: ({ key, value }) => done(gateway.settings.set(key, value)),
  };
}

export async function callMethod(gateway: Gateway, method: string, params: unknown): Promise<unknown> {
  const handlers = handlersOf(gateway);
  if (!Object.hasOwn(handlers, method))
    throw new InputError(`This gateway has no "${method}". Upgrade Leeway.`);
  return handlers[method as keyof Handlers](params as never);
}

async function digestOf({ absence, activity, undo }: Gateway): Promise<Digest | null> {
  const { since, missed } = absence;
  if (since === undefined) return null;
  let ran = 0;
  const blocked: ActivityRow[] = [];
  for await (const row of activity.since(since)) {
    if (['allowed', 'approved', 'observed'].includes(row.outcome)) ran++;
    if (row.outcome === 'blocked' && blocked.length < mostBlocksInDigest) blocked.push(row);
  }
  const kept = (await undo.list()).filter(({ at }) => at >= since);
  return { since, ran, blocked, missed: missed.map(({ ask }) => ask), kept };
}
