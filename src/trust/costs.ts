import type { Settings } from '../core/settings';

/** What a mistake costs, in prompts. */
interface Costs {
  readonly wrongAllow: number;
  readonly wrongBlock: number;
}

export const costs: Record<Settings['caution'], Costs> = {
  cautious: { wrongAllow: 20, wrongBlock: 5 },
  balanced: { wrongAllow: 10, wrongBlock: 8 },
  relaxed: { wrongAllow: 5, wrongBlock: 20 },
};

export interface Thresholds {
  readonly allowAbove: number;
  readonly blockBelow: number;
}

/** Where deciding alone is expected to cost less than one prompt. */
export function thresholdsOf({ wrongAllow, wrongBlock }: Costs): Thresholds {
  return { allowAbove: 1 - 1 / wrongAllow, blockBelow: 1 / wrongBlock };
}
