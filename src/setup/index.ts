export type { Where } from './agent-hooks';
export { applyChanges, planRemoval, planSetup, removeAllHooks, type SettingsChange } from './changes';
export { runDoctor, type Finding } from './doctor';
export { remoteKind } from './remote';
export { agentStates, isGuarded, type AgentState } from './states';
