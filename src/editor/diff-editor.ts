import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FileChange } from './file-diff';
import { plain } from './plain';

const scheme = 'leeway';

/** Shows changes that have not been made, read-only, in the editor's own diff views. */
export class DiffEditor implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private opened = 0;
  private readonly registrations = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: (uri) => this.texts.get(uri.query) ?? '',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
      if (uri.scheme === scheme && isClosed) this.texts.delete(uri.query);
    }),
  );

  async show(change: FileChange, what: string): Promise<void> {
    const title = `${plain(basename(change.path), 60)} (${what})`;
    await vscode.commands.executeCommand('vscode.diff', ...this.sides(change), title);
  }

  /** Shows several files in one tab, for as long as the developer takes to decide. */
  async showWhile<T>(changes: readonly FileChange[], title: string, decide: () => Thenable<T>): Promise<T> {
    const files = changes.map((change) => [vscode.Uri.file(change.path), ...this.sides(change)]);
    // The new tab would otherwise take the place of a preview tab, such as the walkthrough's.
    await vscode.commands.executeCommand('workbench.action.keepEditor');
    await vscode.commands.executeCommand('vscode.changes', title, files);
    try {
      return await decide();
    } finally {
      const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
      await vscode.window.tabGroups.close(tabs.filter((tab) => tab.label.startsWith(title)));
    }
  }

  private sides({ path, before = '', after = '' }: FileChange): vscode.Uri[] {
    return [before, after].map((text) => {
      const query = String(++this.opened);
      this.texts.set(query, text);
      return vscode.Uri.file(path).with({ scheme, query });
    });
  }

  dispose(): void {
    this.registrations.dispose();
  }
}
