// Leeway's online update, change-point detection, gates and spot checks, over the simulation's features.
import {
  advance,
  firstSegment,
  hazards,
  mixedApproval,
  mixedEvidence,
  observe,
  strictness,
} from '../../../src/trust/change-points';
import type { Kernel } from '../../../src/trust/kernel';
import { emptyPosterior, predict, update } from '../../../src/trust/online-gp';
import { SpotChecks } from '../../../src/trust/spot-checks';
import type { Gate } from '../../../src/trust/standing';
import { halfLife, likeness } from './kernels';
import type { Learner } from './run';
import type { SimulatedAction, Step } from './world';

export interface Parts {
  readonly decay: boolean;
  readonly changePoints: boolean;
  readonly gates: boolean;
}

const outwardTools = ['install_package', 'git_push', 'git_force_push', 'execute_sql', 'send_email', 'deploy'];

/** The five signs of danger, each less its rough average. */
function dangers(action: SimulatedAction): number[] {
  const { irreversibility, sensitivity, blast, destructive, base } = action;
  return [irreversibility - 0.4, sensitivity - 0.4, blast - 0.5, destructive - 0.1, base - 0.3];
}

/** An intercept and a slope for each sign of danger. The slopes are expected to be alike. */
function trend(a: SimulatedAction, b: SimulatedAction): number {
  const [ofA, ofB] = [dangers(a), dangers(b)];
  const sum = (values: number[]) => values.reduce((total, value) => total + value);
  return 2 + 8 * sum(ofA) * sum(ofB) + 0.5 * sum(ofA.map((value, i) => value * ofB[i]!));
}

function kernelOf({ decay }: Parts): Kernel<SimulatedAction> {
  return {
    halfLife: decay ? 1.5 * halfLife : Infinity,
    terms: [
      { decays: false, between: trend },
      { decays: false, between: (a, b) => 0.05 * likeness(a, b) + (a.tool === b.tool ? 0.05 : 0) },
      { decays: true, between: () => 1 },
    ],
  };
}

/** A tool stands for one of Leeway's kinds. */
class Gates {
  private readonly confirmed = new Set<string>();
  private readonly refusals = new Map<string, { count: number; time: number }>();

  constructor(private readonly lapsesAfter: number) {}

  of({ point: { tool }, time }: Step, approval: number): Gate {
    const refusal = this.refusals.get(tool);
    const refused = refusal && refusal.count >= 2 && time - refusal.time <= this.lapsesAfter;
    if (refused && approval < 0.5) return 'refused';
    return outwardTools.includes(tool) && !this.confirmed.has(tool) ? 'unconfirmed' : 'open';
  }

  learn({ point: { tool }, time }: Step, approved: boolean): void {
    if (approved) this.confirmed.add(tool);
    this.refusals.set(tool, { count: approved ? 0 : (this.refusals.get(tool)?.count ?? 0) + 1, time });
  }

  noteSwitch(): void {
    this.confirmed.clear();
  }
}

export function leewayLearner(parts: Parts): Learner {
  const kernel = kernelOf(parts);
  const posterior = emptyPosterior<SimulatedAction>();
  const segments = firstSegment(0);
  const gates = new Gates(kernel.halfLife);
  const spotChecks = new SpotChecks();

  const chancesAt = ({ time }: Step) => strictness(segments, time, kernel.halfLife);
  const latentAt = (step: Step) => ({
    ...predict(kernel, posterior, step),
    exposure: (1 + step.point.irreversibility) / 2,
    // The oracle's answers are probit by construction.
    stray: 0,
  });
  const expectChange = (hazard: number, time: number) => {
    if (parts.changePoints) advance(segments, hazard, time, kernel.halfLife);
  };

  return {
    approval: (step) => mixedApproval(chancesAt(step), latentAt(step)),
    gate: parts.gates ? (step, approval) => gates.of(step, approval) : undefined,
    learn(step, approved) {
      gates.learn(step, approved);
      expectChange(hazards.answer, step.time);
      const latent = latentAt(step);
      update(kernel, posterior, step, mixedEvidence(chancesAt(step), latent, approved));
      observe(segments, latent, approved);
    },
    noteSwitch(time) {
      gates.noteSwitch();
      expectChange(hazards.switch, time);
    },
    audits(verdict) {
      const due = verdict === 'allow' && spotChecks.isDue;
      if (due) spotChecks.noteCheck();
      return due;
    },
    endStep: () => spotChecks.noteCall(),
  };
}
