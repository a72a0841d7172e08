import { useMemo, useState } from 'preact/hooks';
import { plural, visibleText } from '../../core/visible-text';
import { Revealed } from './text';

const head = /^(?:.{0,100}\n?){1,6}/u;
const worthFolding = { characters: 900, lines: 14 };

/** Long text keeps its start and its end in sight, and says how much lies between them. */
export function Folded({ text }: { text: string }) {
  const [open, setOpen] = useState(false);
  const whole = useMemo(() => visibleText(text), [text]);
  const isLong = whole.length > worthFolding.characters || whole.split('\n').length > worthFolding.lines;
  if (open || !isLong) return <Revealed text={whole} />;

  const start = head.exec(whole)?.[0] ?? '';
  const end = whole.slice(-240).toWellFormed().split('\n').slice(-4).join('\n');
  return (
    <>
      <Revealed text={start} />
      <button class="link fold" onClick={() => setOpen(true)}>
        Show {plural(whole.length - start.length - end.length, 'more character')}
      </button>
      <Revealed text={end} />
    </>
  );
}
