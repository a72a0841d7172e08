import { GatewayClient, type RestoreRequest } from '../client';
import { InputError } from '../core/errors';
import { leewayHome } from '../core/paths';
import type { KeptCall, RestorePreview } from '../core/views';
import { plural, visibleLine, visibleText } from '../core/visible-text';

interface Options {
  readonly last?: boolean;
  readonly session?: string;
  readonly diff?: boolean;
}

const idLength = 8;
const mostItemsShown = 5;

export async function undo(id: string | undefined, { last, session, diff }: Options): Promise<void> {
  if (id !== undefined && (last || session !== undefined))
    throw new InputError('Give an id, --last or --session, but only one.');
  const gateway = new GatewayClient(leewayHome());
  let request: RestoreRequest | undefined =
    id !== undefined ? { id } : session !== undefined ? { session } : undefined;
  if (!request) {
    const kept = await gateway.request('keptCalls', {});
    if (!last)
      return console.log(kept.length > 0 ? kept.map(keptLines).join('\n') : 'Leeway has kept no copies.');
    if (!kept[0]) throw new InputError('Leeway has kept no copies, so there is nothing to undo.');
    request = { id: kept[0].id };
  }

  if (diff) return printDiffs(await gateway.request('previewRestore', request));
  const { items, undoId } = await gateway.request('restore', request);
  for (const item of items) console.log(`Restored ${visibleLine(item, 1000)}`);
  console.log(`To take this back: leeway undo ${undoId.slice(0, idLength)}`);
}

export function keptLine({ id, at, summary }: KeptCall): string {
  return `${id.slice(0, idLength)}  ${new Date(at).toLocaleString('sv')}  ${visibleLine(summary, 100)}`;
}

function keptLines(kept: KeptCall): string {
  const more = kept.items.length - mostItemsShown;
  const items = [
    ...kept.items.slice(0, mostItemsShown),
    ...(more > 0 ? [`and ${plural(more, 'other')}`] : []),
  ];
  const indented = [...items, `session ${kept.session}`].map(
    (item) => ' '.repeat(idLength + 2) + visibleLine(item),
  );
  return [keptLine(kept), ...indented].join('\n');
}

async function printDiffs(previews: readonly RestorePreview[]): Promise<void> {
  const { createPatch } = await import('diff');
  for (const { path, current, restored } of previews) {
    const patch = createPatch(path, current ?? '', restored ?? '', 'now', 'restored', { timeout: 2000 });
    const isText = patch !== undefined && (current ?? restored) !== undefined;
    console.log(visibleText(isText ? patch : `${path} would be put back.\n`));
  }
}
