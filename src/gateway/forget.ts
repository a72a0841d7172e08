import { truncate } from 'node:fs/promises';
import type { Params } from '../client/protocol';
import { InputError } from '../core/errors';
import { namesWorkspace, type WorkspaceRef } from '../core/facts';
import { homeLayout } from '../core/paths';
import type { Gateway } from './gateway';

/** Erases one answer, or all that is stored about a workspace or about everything. Gives the answers erased. */
export async function forget(gateway: Gateway, what: Params<'forget'>): Promise<number> {
  const { learning } = gateway;
  if ('answer' in what)
    return learning.erase(
      (record) => record.id === what.answer,
      () => false,
    );

  await learning.settled();
  const everything = 'everything' in what;
  const named = everything
    ? []
    : [...learning.learned.workspaces.values()].filter((it) => namesWorkspace(what.workspace, it));
  if (!everything && named.length !== 1) {
    const roots = named.map(({ root }) => root).join(', ');
    throw new InputError(
      named.length === 0
        ? `Leeway knows no workspace "${what.workspace}".`
        : `"${what.workspace}" names several workspaces. Give one's folder: ${roots}.`,
    );
  }

  const isErased = (workspace: WorkspaceRef) => everything || workspace.id === named[0]?.id;
  const answers = await learning.erase(
    (record) => (record.type === 'ask-again' ? everything : isErased(record.workspace)),
    (damaged) => everything || named.some(({ id }) => damaged.includes(id)),
  );
  gateway.absence.drop(({ ask }) => isErased(ask.workspace));
  gateway.absence.save();
  gateway.historyQuestions.clear();
  await gateway.activity.erase((row) => isErased(row.workspace));
  await gateway.sessions.erase(isErased);
  await gateway.undo.erase(isErased);
  gateway.guard.workspaces.forget(named[0]?.id);
  await truncate(homeLayout(gateway.leewayHome).log).catch(() => undefined);
  return answers;
}
