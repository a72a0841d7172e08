import * as vscode from 'vscode';
import { agentLabel, type Card } from '../core/page-views';
import { plural } from '../core/visible-text';
import type { ApprovalsView } from './approvals-view';
import type { Connection } from './connection';
import { plain } from './plain';

/** Draws the developer's eye to a waiting ask, and never takes their focus. */
export class Attention implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private known = new Set<string>();
  private notice: { readonly id: string; readonly close: () => void } | undefined;

  /** `standIn` carries the badge until the approvals view, which loads when first seen, can. */
  constructor(
    private readonly connection: Connection,
    private readonly approvals: ApprovalsView,
    private readonly standIn: { badge?: vscode.ViewBadge },
  ) {
    this.subscriptions = vscode.Disposable.from(
      connection.onUpdate(() => this.update()),
      approvals.onVisibility(() => this.update()),
    );
  }

  private update(): void {
    const { cards, status } = this.connection;
    const { view } = this.approvals;
    const value = cards.length || (status?.missed ?? 0);
    const badge = { value, tooltip: `${plural(value, 'call')} ${cards.length > 0 ? 'waiting' : 'missed'}` };
    this.standIn.badge = view || value === 0 ? undefined : badge;
    if (view) view.badge = value === 0 ? undefined : badge;

    const style = vscode.workspace.getConfiguration('leeway').get<string>('attention');
    const hasNewAsk = cards.some(({ id }) => !this.known.has(id));
    this.known = new Set(cards.map(({ id }) => id));
    if (style === 'reveal' && hasNewAsk && !view?.visible) void this.approvals.reveal(true);

    const unseen = style === 'notify' && !view?.visible ? cards[0] : undefined;
    if (unseen?.id === this.notice?.id) return;
    this.notice?.close();
    this.notice = unseen && { id: unseen.id, close: notify(unseen) };
  }

  dispose(): void {
    this.notice?.close();
    this.subscriptions.dispose();
  }
}

/** Only a progress notification can be taken away again. Its bar is the time that has passed. */
function notify(card: Card): () => void {
  const closed = new AbortController();
  const title = `${plain(agentLabel(card.agent))} is waiting. ${plain(card.consequence, 160)} [Review](command:leeway.review)`;
  const seconds = Math.max(1, (Date.parse(card.deadline ?? card.askedAt) - Date.now()) / 1000);
  void vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, (progress) => {
    const tick = () => progress.report({ increment: 100 / seconds });
    tick();
    const timer = setInterval(tick, 1000);
    return new Promise<void>((resolve) =>
      closed.signal.addEventListener('abort', () => resolve(clearInterval(timer))),
    );
  });
  return () => closed.abort();
}
