import * as vscode from 'vscode';
import type { AgentName } from '../core/call';
import type { AgentState } from '../setup';
import { workspaceFolders } from './connection';

const refreshMs = 5000;

/** Agents that come as extensions, and so may have no program or folder for setup to find. */
const agentExtensions: Partial<Record<AgentName, string>> = {
  copilot: 'GitHub.copilot-chat',
  claude: 'anthropic.claude-code',
  codex: 'openai.chatgpt',
};

function isInThisEditor(agent: AgentName): boolean {
  const extension = agentExtensions[agent];
  if (extension) return vscode.extensions.getExtension(extension) !== undefined;
  return agent === 'cursor' && vscode.env.appName.startsWith('Cursor');
}

/** Which agents are here and which are guarded, kept in step with their settings files. */
export class Agents implements vscode.Disposable {
  readonly where: { readonly leewayHome: string; readonly env: NodeJS.ProcessEnv };
  states: readonly AgentState[] | undefined;
  guarded: readonly AgentName[] | undefined;
  failing: readonly AgentName[] = [];

  private readonly updated = new vscode.EventEmitter<void>();
  readonly onUpdate = this.updated.event;
  /** A dozen files, in and out of the workspace, can turn a hook off. Reading them costs less than watching them. */
  private readonly timer = setInterval(() => void this.refresh(), refreshMs);

  constructor(leewayHome: string) {
    this.where = { leewayHome, env: process.env };
  }

  async refresh(): Promise<readonly AgentState[]> {
    const { agentStates, isGuarded } = await import('../setup');
    const found = agentStates(
      this.where,
      workspaceFolders().map(({ path }) => path),
    );
    this.guarded = found.filter(isGuarded).map(({ agent }) => agent);
    this.failing = found
      .filter((state) => state.hooks !== 'missing' && !isGuarded(state))
      .map(({ agent }) => agent);
    const states = found.map((state) => ({
      ...state,
      installed: state.installed || isInThisEditor(state.agent),
    }));
    const isNew = JSON.stringify(states) !== JSON.stringify(this.states);
    this.states = states;
    if (isNew) this.updated.fire();
    return states;
  }

  dispose(): void {
    clearInterval(this.timer);
    this.updated.dispose();
  }
}
