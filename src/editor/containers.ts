import * as vscode from 'vscode';
import { messageOf } from '../core/errors';
import { plural } from '../core/visible-text';
import { CarriedTrust } from './carried-trust';
import type { Services } from './services';

const saveAfterMs = 5000;

/**
 * Trust goes from this machine into a new container, and from a container to its rebuild. It never
 * comes out of one, where an agent may have had the run of the log.
 */
export async function carryTrust({ context, connection, leewayHome, log }: Services): Promise<void> {
  const { remoteName } = vscode.env;
  const inContainer = remoteName?.endsWith('container') === true;
  if (remoteName && !inContainer) return;
  const carried = new CarriedTrust(connection.gateway, leewayHome);
  const store = inContainer ? context.workspaceState : context.globalState;
  const isWanted = vscode.workspace.getConfiguration('leeway').get<boolean>('carryTrustIntoContainers');
  if (!isWanted || !(inContainer || vscode.extensions.getExtension('ms-vscode-remote.remote-containers'))) {
    return carried.erase(store);
  }
  if (inContainer && !vscode.workspace.isTrusted) return;

  if (inContainer && (await connection.gateway.request('status', {})).answers === 0) {
    log.info(
      `Brought ${plural(await carried.load([store, context.globalState]), 'answer')} into this container.`,
    );
  }

  let saved: number | undefined;
  let timer: NodeJS.Timeout | undefined;
  const saveIfChanged = () => {
    const answers = connection.status?.answers;
    // A container that has never had an answer must not hide those that this machine gains later.
    if (answers === saved || (inContainer && !answers && saved === undefined)) return;
    saved = answers;
    clearTimeout(timer);
    timer = setTimeout(
      () => void carried.save(store).catch((error) => log.error(messageOf(error))),
      saveAfterMs,
    );
  };
  saveIfChanged();
  context.subscriptions.push(connection.onUpdate(saveIfChanged), { dispose: () => clearTimeout(timer) });
}
