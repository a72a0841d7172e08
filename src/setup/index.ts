export type { Where } from './agent-hooks';
export { applyChanges, planRemoval, planSetup, removeAllHooks, type SettingsChange } from './changes';
export { runDoctor, type Finding } from './doctor';
export { agentStates, isGuarded, type AgentState } from './states';
