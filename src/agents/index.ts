export type { Decision, HookSettings, Inspection, Obstacle } from './adapter';
export { adapters } from './adapters';
export { kindOfEvent } from './events';
export { findTranscripts } from './find-transcripts';
export { denialFor, gatingEvents, readHook, type Hook, type HookEvent } from './hook';
export { readRecordings } from './recordings';
