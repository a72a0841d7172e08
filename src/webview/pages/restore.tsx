import { useState } from 'preact/hooks';
import type { PageParams } from '../../core/page-messages';
import { lineOfItem, nothingToUndo } from '../../core/restore-wording';
import type { Restored, RestoreItem } from '../../core/views';
import { plural } from '../../core/visible-text';
import { useRequest } from '../hooks';
import { act, announce } from '../notices';
import { Banner } from '../parts/banner';
import { Diff } from '../parts/diff';
import { Empty } from '../parts/empty';
import { Icon } from '../parts/icon';
import { Line } from '../parts/text';
import { Button, Spinner } from '../toolkit';

const mostListed = 1000;
const icons: Record<RestoreItem['action'], string> = {
  restore: 'discard',
  remove: 'trash',
  merge: 'git-merge',
  beside: 'diff-added',
};

export function RestorePage() {
  const kept = JSON.parse(
    decodeURIComponent(document.querySelector('main')?.dataset.subject ?? ''),
  ) as PageParams<'previewRestore'>;
  const [tries, setTries] = useState(0);
  const { value: preview, error } = useRequest('previewRestore', kept, String(tries));
  const [restored, setRestored] = useState<Restored>();
  const [busy, setBusy] = useState(false);

  async function restore(token: string) {
    setBusy(true);
    const result = await act('restore', { of: kept, token });
    setBusy(false);
    setRestored(result);
    if (result) announce(`Made ${plural(result.items.length, 'change')}.`);
    // The preview may have gone stale.
    else setTries(tries + 1);
  }

  if (restored) return <Result restored={restored} />;
  if (error !== undefined) return <Banner tone="error" text={error} />;
  if (!preview) return <Spinner label="Comparing the copies with what is there now…" />;
  const { title, items, notes, token } = preview;
  return (
    <>
      <header>
        <h1>Undo {'id' in kept ? 'a call' : 'a session'}</h1>
        <div class="call">
          <pre class="exact">
            <Line text={title} length={400} />
          </pre>
        </div>
        <p class="quiet">
          {items.length > 0
            ? 'Restoring makes exactly these changes. What it replaces is kept, so it can be undone too.'
            : nothingToUndo}
        </p>
      </header>
      <Notes notes={notes} />
      {items.slice(0, mostListed).map((item) => (
        <>
          <p class="fact">
            <Icon name={icons[item.action]} />
            <span>
              <Line text={lineOfItem(item)} length={600} />
            </span>
          </p>
          {item.diff && (
            <Diff
              diff={item.diff}
              onOpen={() => void act('openRestoreDiff', { of: kept, path: item.path ?? '' })}
            />
          )}
        </>
      ))}
      {items.length > mostListed && (
        <p class="quiet">
          and {plural(items.length - mostListed, 'more change')}. "leeway undo --diff" lists them all.
        </p>
      )}
      {items.length > 0 && (
        <div class="answers">
          <div class="buttons">
            <Button primary disabled={busy} onClick={() => void restore(token)}>
              Restore {plural(items.length, 'item')}
            </Button>
          </div>
        </div>
      )}
    </>
  );
}

function Result({ restored: { items, notes, undoId, isWhole } }: { restored: Restored }) {
  return (
    <>
      <Notes notes={notes} />
      <Empty icon={isWhole ? 'pass' : 'warning'} title={`Restored ${plural(items.length, 'item')}`}>
        {undoId !== undefined && (
          <>
            <p class="quiet">Leeway kept what the restore replaced.</p>
            <Button onClick={() => void act('showRestore', { id: undoId })}>Undo this restore…</Button>
          </>
        )}
      </Empty>
    </>
  );
}

function Notes({ notes }: { notes: readonly string[] }) {
  return (
    <>
      {notes.slice(0, 50).map((note) => (
        <Banner tone="warning" text={note} />
      ))}
    </>
  );
}
