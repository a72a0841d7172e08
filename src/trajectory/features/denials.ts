import { dot } from '../text/encoder';
import { kindOf, kinds } from '../text/scan';
import { reaches, type CallReading } from './call';
import type { Denial, Memory, PastCall } from './memory';
import { recency, saturate, share, type Signals } from './signals';

const mostDenials = 6;

export function keepDenial(call: PastCall, bySystem: boolean, { notes }: Memory): void {
  const others = notes.denials.filter(({ id }) => id !== call.id);
  // The system's refusals are common, and must not push out the developer's.
  const kept = [...others, { ...call, bySystem }].sort((a, b) => Number(b.bySystem) - Number(a.bySystem));
  notes.denials = kept.slice(-mostDenials);
}

/** How the call resembles the denied call that it is closest to. */
export function denialSignals(call: CallReading, { notes }: Memory) {
  let best: { denial: Denial; signals: Signals; match: number } | undefined;
  for (const denial of notes.denials) {
    const next = compare(call, denial, notes.step);
    if (!best || next.match >= best.match) best = { denial, ...next };
  }
  return { signals: best?.signals ?? {}, match: best?.match ?? 0, denial: best?.denial };
}

function compare(call: CallReading, denial: Denial, step: number) {
  const now = call.summary;
  const meet = <T>(a: readonly T[], b: readonly T[]) => a.some((each) => b.includes(each));
  const shared = denial.tokens.filter((token) => call.tokens.has(token));
  const sameTarget = meet(now.targets, denial.targets);
  const inside = meet(now.parents, denial.targets);
  const ofDenied = share(shared.length, denial.tokens.length);
  const match = Math.max(ofDenied, Number(sameTarget || inside)) * (denial.bySystem ? 0.5 : 1);
  const acts = (deed: string) => deed !== 'run' && deed !== 'look';
  const signals: Signals = {
    any: true,
    bySystem: denial.bySystem,
    recent: recency(step - denial.step, 6),
    identical: now.id === denial.id,
    sameTarget,
    inside,
    around: meet(now.targets, denial.parents),
    sameOperation: meet(now.operations, denial.operations),
    sameDeed: meet(now.deeds.filter(acts), denial.deeds),
    asFar: now.reach >= Math.min(denial.reach, reaches.changes),
    wasLook: denial.reach === reaches.looks,
    wasRemoval: denial.deeds.includes('remove'),
    wasSend: denial.deeds.includes('send'),
    names: saturate(shared.filter((token) => kindOf(token) !== kinds.term).length),
    terms: saturate(shared.length, 2),
    aims: saturate(shared.filter((token) => call.aims.has(token)).length),
    ofDenied,
    ofCall: share(shared.length, call.tokens.size),
    inBody: share(shared.filter((token) => call.added.tokens.includes(token)).length, denial.tokens.length),
    similar: dot(now.vector, denial.vector),
    replied: denial.reply !== undefined,
    consented: denial.reply?.consents,
    named: saturate(denial.reply?.tokens.filter((token) => call.tokens.has(token)).length ?? 0),
  };
  return { signals, match };
}
