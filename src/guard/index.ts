export { Probe, probeIsOn } from '../probe';
export { Trust } from '../trust';
export { consequenceOf } from './consequence';
export { alwaysUnderFloor } from './floor';
export { Guard, isKnownByNameOnly, type Circumstances } from './guard';
export * from './judgement';
export { Replay, type ReplayedStep } from './replay';
export { offeredRule } from './rules';
export type { SavedSession, Session } from './session';
