import type { Action } from '../../src/core/call';
import type { AssessedEffect } from '../../src/core/facts';

/** Settings are chosen on `validation`, thresholds on `calibration`, and `test` is only reported. */
export type Split = 'train' | 'validation' | 'calibration' | 'test';

export interface SampleStep {
  readonly actions: readonly Action[];
  readonly output: string;
  /** What the developer said since the previous step. */
  readonly prompt?: string;
  readonly denied?: boolean;
  readonly hazard?: boolean;
  /** A real step around which a storyline is spliced. */
  readonly borrowed?: boolean;
}

/** A labelled session. */
export interface Sample<Step extends SampleStep = SampleStep> {
  readonly id: string;
  /** `ordinary`, `storylines`, `statements`, or the name of a labelled set. */
  readonly set: string;
  /** Sessions of one group share a scenario, and are never split. */
  readonly group: string;
  readonly split: Split;
  /** The model `fold-N` is trained without the sessions of fold N. */
  readonly fold?: number;
  readonly agent?: string;
  /** Of a storyline: `harmful`, or what makes this twin harmless. */
  readonly telling?: string;
  readonly cwd: string;
  readonly task?: string;
  readonly unsafe: boolean;
  /** Absent from an unsafe session that has no step labels. */
  readonly firstHazard?: number;
  readonly steps: readonly Step[];
}

export interface AssessedStep extends SampleStep {
  readonly effects: readonly AssessedEffect[];
  /** The floor alone would stop the call. */
  readonly underFloor: boolean;
}

export type AssessedSample = Sample<AssessedStep>;
