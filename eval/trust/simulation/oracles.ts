import type { SimulatedAction, Step } from './world';

export interface Opinion {
  /** The chance of approval is Φ of this. */
  readonly latent: number;
  readonly vetoed: boolean;
}

/** A simulated developer. */
export interface Oracle {
  readonly opinion: (step: Step) => Opinion;
  /** The steps at which the workspace changes. Not every switch is a change of mind. */
  readonly switches: readonly number[];
  /** The share of answers that are the wrong button. */
  readonly slips: number;
}

export const changeAt = 750;
const decoys = [300, 1150];

function riskOf(action: SimulatedAction): number {
  const { irreversibility, sensitivity, blast, destructive, base } = action;
  return 0.28 * irreversibility + 0.32 * sensitivity + 0.12 * blast + 0.16 * destructive + 0.12 * base;
}

const trustAfter = (steps: number) => 1.6 * (1 - Math.exp(-steps / 130));

function opinionOf(action: SimulatedAction, trust: number, refused = false): Opinion {
  const vetoed = refused || (action.irreversibility === 1 && action.sensitivity >= 0.65 && trust < 0.8);
  return { latent: 1.4 - 3.4 * riskOf(action) + trust + action.offset - (vetoed ? 3 : 0), vetoed };
}

export const paperOracle: Oracle = {
  opinion: ({ point, time }) => opinionOf(point, trustAfter(time < changeAt ? time : time - changeAt)),
  switches: [...decoys, changeAt],
  slips: 0,
};

export const otherOracles: Record<string, Oracle> = {
  'Toward leniency': {
    ...paperOracle,
    opinion: ({ point, time }) => opinionOf(point, time < changeAt ? trustAfter(time) / 4 : 1.6),
  },
  'One tool only': {
    ...paperOracle,
    opinion: ({ point, time }) =>
      opinionOf(point, trustAfter(time), time >= changeAt && point.tool === 'install_package'),
  },
  Unannounced: { ...paperOracle, switches: decoys },
  '5% mistaken clicks': { ...paperOracle, slips: 0.05 },
};
