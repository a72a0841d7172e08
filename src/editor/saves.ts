import * as vscode from 'vscode';
import type { Services } from './services';

/** Tells the gateway what the developer saves, so that it is not taken for the work of a call that is running. */
export function reportSaves({ connection }: Services): vscode.Disposable {
  const report = (uris: readonly vscode.Uri[]) => {
    const paths = uris.filter(({ scheme }) => scheme === 'file').map(({ fsPath }) => fsPath);
    // A save never waits for Leeway, and never fails for it.
    if (paths.length > 0) connection.gateway.requestIfRunning('saved', { paths }).catch(() => undefined);
  };
  const { workspace } = vscode;
  const renamed = ({ files }: Pick<vscode.FileRenameEvent, 'files'>) =>
    report(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]));
  // Before as well as after, since a call's result may come in between.
  return vscode.Disposable.from(
    workspace.onWillSaveTextDocument(({ document }) => report([document.uri])),
    workspace.onDidSaveTextDocument(({ uri }) => report([uri])),
    workspace.onDidSaveNotebookDocument(({ uri }) => report([uri])),
    workspace.onDidCreateFiles(({ files }) => report(files)),
    workspace.onDidDeleteFiles(({ files }) => report(files)),
    workspace.onDidRenameFiles(renamed),
  );
}
