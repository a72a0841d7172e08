import { unwatchFile, watchFile } from 'node:fs';
import * as vscode from 'vscode';
import type { AgentName } from '../core/call';
import type { AgentState } from '../setup';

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

  private readonly updated = new vscode.EventEmitter<void>();
  readonly onUpdate = this.updated.event;
  private readonly watched = new Set<string>();
  private readonly onFileChange = () => void this.refresh();

  constructor(leewayHome: string) {
    this.where = { leewayHome, env: process.env };
  }

  get guarded(): AgentName[] | undefined {
    return this.states?.filter(({ hooks }) => hooks === 'registered').map(({ agent }) => agent);
  }

  async refresh(): Promise<readonly AgentState[]> {
    const { agentStates } = await import('../setup');
    const found = await agentStates(this.where);
    this.states = found.map((state) => ({
      ...state,
      installed: state.installed || isInThisEditor(state.agent),
    }));
    // Polling also sees a file whose folder does not exist yet.
    for (const { file } of found.filter((state) => !this.watched.has(state.file))) {
      this.watched.add(file);
      watchFile(file, { interval: 2000, persistent: false }, this.onFileChange);
    }
    this.updated.fire();
    return this.states;
  }

  dispose(): void {
    for (const file of this.watched) unwatchFile(file, this.onFileChange);
    this.updated.dispose();
  }
}
