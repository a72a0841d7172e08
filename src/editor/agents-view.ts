import * as vscode from 'vscode';
import { agentLabels } from '../core/call';
import type { AgentState } from '../setup';
import { plain } from './plain';
import type { Services } from './services';

const warning = () => new vscode.ThemeIcon('warning', new vscode.ThemeColor('list.warningForeground'));

function lookOf({ hooks, installed, obstacles }: AgentState): [description: string, icon: vscode.ThemeIcon] {
  switch (hooks) {
    case 'registered':
      if (obstacles.length > 0) return ['Not running its hooks', warning()];
      return ['Guarded', new vscode.ThemeIcon('shield', new vscode.ThemeColor('charts.green'))];
    case 'outdated':
      return ['Hooks need updating', warning()];
    case 'unreadable':
      return ['Settings cannot be read', warning()];
    case 'missing':
      return installed ? ['Not guarded', warning()] : ['Not installed', new vscode.ThemeIcon('blank')];
  }
}

export function createAgentsView({ agents, connection }: Services): vscode.TreeView<AgentState> {
  return vscode.window.createTreeView<AgentState>('leeway.agents', {
    treeDataProvider: {
      onDidChangeTreeData: agents.onUpdate,
      getChildren: () => {
        const isAbsent = (state: AgentState) => Number(!state.installed && state.hooks === 'missing');
        return (agents.states ?? []).toSorted((a, b) => isAbsent(a) - isAbsent(b));
      },
      getTreeItem: (state) => {
        const [description, iconPath] = lookOf(state);
        const label = agentLabels[state.agent];
        const accessibilityInformation = { label: `${label}, ${description}` };
        return {
          id: state.agent,
          label,
          description,
          iconPath,
          contextValue: state.hooks,
          accessibilityInformation,
        };
      },
      resolveTreeItem: (item, { agent, file, obstacles }) => {
        const heard = connection.status?.lastHeard[agent];
        const last = heard
          ? `Last heard from ${new Date(heard).toLocaleString()}.`
          : 'No call has come from it yet.';
        const faults = obstacles.map(({ message, fix }) => plain(`${message} ${fix}`, 600));
        return { ...item, tooltip: [...faults, last, plain(file)].join('\n\n') };
      },
    },
  });
}
