import { visibleLine, visibleText } from '../../core/visible-text';

const marker = /(⟨(?:U\+[0-9A-F]+|\d+ spaces|\d+ blank lines)⟩)/;

/** Text that has been through `visibleText`, with what was hidden in it picked out. */
export function Revealed({ text }: { text: string }) {
  return (
    <>{text.split(marker).map((part, index) => (index % 2 ? <span class="revealed">{part}</span> : part))}</>
  );
}

/** An agent's text, whole. */
export function Text({ text }: { text: string }) {
  return <Revealed text={visibleText(text)} />;
}

/** An agent's text on one line, isolated so that right-to-left letters cannot reorder its neighbours. */
export function Line({ text, length }: { text: string; length?: number }) {
  return (
    <bdi dir="ltr">
      <Revealed text={visibleLine(text, length)} />
    </bdi>
  );
}
