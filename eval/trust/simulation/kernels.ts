import type { Kernel } from '../../../src/trust/kernel';
import type { SimulatedAction } from './world';

/** The paper's exp(−|t − t'| / 90). */
export const halfLife = 90 * Math.LN2;

/** The paper's squared-exponential kernel over tool and context. Unequal one-hot vectors are √2 apart. */
export function likeness(a: SimulatedAction, b: SimulatedAction): number {
  const tool =
    (a.irreversibility - b.irreversibility) ** 2 +
    (a.base - b.base) ** 2 +
    (a.blast - b.blast) ** 2 +
    (a.category === b.category ? 0 : 2);
  const context =
    (a.sensitivity - b.sensitivity) ** 2 + (a.destructive - b.destructive) ** 2 + (a.task === b.task ? 0 : 2);
  return Math.exp(-tool / (2 * 1.1 ** 2) - context / (2 * 1.2 ** 2));
}

export const productKernel: Kernel<SimulatedAction> = {
  halfLife,
  terms: [{ decays: true, between: (a, b) => 1.6 * likeness(a, b) }],
};

export const additiveKernel: Kernel<SimulatedAction> = {
  halfLife,
  terms: [
    { decays: false, between: (a, b) => 1.6 * likeness(a, b) },
    { decays: true, between: () => 1 },
    { decays: true, between: (a, b) => 0.6 * likeness(a, b) },
  ],
};
