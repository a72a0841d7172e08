import * as vscode from 'vscode';
import type { RestoreRequest } from '../../client';
import { plural } from '../../core/visible-text';
import { plain } from '../plain';
import type { Services } from '../services';

export async function pickKeptCall({ connection }: Services): Promise<RestoreRequest | undefined> {
  const kept = await connection.gateway.request('keptCalls', {});
  if (kept.length === 0) {
    void vscode.window.showInformationMessage(
      'There is nothing to undo. Leeway keeps a copy when a call destroys something that git cannot restore.',
    );
    return undefined;
  }
  const items = kept
    .toSorted((a, b) => b.at.localeCompare(a.at))
    .map(({ id, at, summary, items }) => ({
      id,
      label: plain(summary, 100),
      description: new Date(at).toLocaleString(),
      detail: `${plural(items.length, 'item')}: ${plain(items.slice(0, 5).join(', '))}`,
    }));
  const options = {
    title: 'Undo a call',
    placeHolder: 'You will see the changes first',
    matchOnDetail: true,
  };
  const picked = await vscode.window.showQuickPick(items, options);
  return picked && { id: picked.id };
}
