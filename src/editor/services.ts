import type * as vscode from 'vscode';
import type { Agents } from './agents';
import type { Connection } from './connection';
import type { DiffEditor } from './diff-editor';

/** What the views and commands of one window share. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly leewayHome: string;
  readonly log: vscode.LogOutputChannel;
  readonly connection: Connection;
  readonly agents: Agents;
  readonly diffs: DiffEditor;
}
