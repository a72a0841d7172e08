import { useState } from 'preact/hooks';
import type { PageParams } from '../../core/page-messages';
import type { Restored } from '../../core/views';
import { plural } from '../../core/visible-text';
import { useRequest } from '../hooks';
import { act, announce } from '../notices';
import { Banner } from '../parts/banner';
import { Diff } from '../parts/diff';
import { Empty } from '../parts/empty';
import { Icon } from '../parts/icon';
import { Line } from '../parts/text';
import { Button, Spinner } from '../toolkit';

export function RestorePage() {
  const kept = JSON.parse(
    decodeURIComponent(document.querySelector('main')?.dataset.subject ?? ''),
  ) as PageParams<'restore'>;
  const { value: items, error } = useRequest('previewRestore', kept);
  const [restored, setRestored] = useState<Restored>();
  const [busy, setBusy] = useState(false);

  async function restore() {
    setBusy(true);
    const result = await act('restore', kept);
    setBusy(false);
    setRestored(result);
    if (result) announce('Restored.');
  }

  if (error !== undefined) return <Banner tone="error" text={error} />;
  if (!items) return <Spinner label="Comparing the copies with what is there now…" />;
  if (restored) {
    return (
      <Empty icon="pass" title={`Restored ${plural(restored.items.length, 'item')}`}>
        <p class="quiet">Leeway kept what the restore replaced.</p>
        <Button onClick={() => void act('showRestore', { id: restored.undoId })}>Undo this restore…</Button>
      </Empty>
    );
  }
  return (
    <>
      <header>
        <h1>Undo {'id' in kept ? 'a call' : 'a session'}</h1>
        <p class="quiet">Restoring makes these changes. What it replaces is kept, so it can be undone too.</p>
      </header>
      {items.map(({ path, diff }) =>
        diff ? (
          <Diff diff={diff} onOpen={() => void act('openRestoreDiff', { of: kept, path })} />
        ) : (
          <p class="fact">
            <Icon name="archive" />
            <span>
              <Line text={path} /> <span class="quiet">has no text to compare</span>
            </span>
          </p>
        ),
      )}
      <div class="answers">
        <div class="buttons">
          <Button primary disabled={busy} onClick={() => void restore()}>
            Restore {plural(items.length, 'item')}
          </Button>
        </div>
      </div>
    </>
  );
}
