import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useSize } from '../hooks';

const overscan = 8;
/** Browsers cannot lay out an element much taller than this, so a longer list scrolls faster. */
const tallest = 15_000_000;

interface Props {
  readonly name: string;
  readonly count: number;
  readonly rowHeight: number;
  readonly selected: number | undefined;
  readonly row: (index: number) => ComponentChildren;
  readonly onSelect: (index: number) => void;
  readonly onScroll?: (first: number) => void;
}

/** A list box that draws only the rows in sight. New rows arrive at its top. */
export function VirtualList({ name, count, rowHeight, selected, row, onSelect, onScroll }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { height } = useSize(box);
  const [scrollTop, setScrollTop] = useState(0);
  const fullHeight = count * rowHeight;
  const speed = fullHeight > tallest ? (fullHeight - height) / (tallest - height) : 1;
  const top = scrollTop * speed;
  const first = Math.max(0, Math.min(count - 1, Math.floor(top / rowHeight) - overscan));
  const end = Math.min(count, Math.ceil((top + height) / rowHeight) + overscan);
  useLayoutEffect(() => onScroll?.(first), [first]);

  const previousCount = useRef(count);
  useLayoutEffect(() => {
    if (box.current?.scrollTop)
      box.current.scrollTop += ((count - previousCount.current) * rowHeight) / speed;
    previousCount.current = count;
  }, [count]);

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.floor(height / rowHeight) - 1;
    const steps: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -count,
      End: count,
    };
    const step = steps[event.key];
    if (step === undefined || !box.current) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(count - 1, (selected ?? -1) + step));
    box.current.scrollTop =
      Math.max(Math.min(top, next * rowHeight), (next + 1) * rowHeight - height) / speed;
    onSelect(next);
  }

  const isDrawn = selected !== undefined && selected >= first && selected < end;
  return (
    <div
      class="virtual-list"
      ref={box}
      role="listbox"
      aria-label={name}
      aria-activedescendant={isDrawn ? `${name}-${selected}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
    >
      <div style={{ height: `${Math.min(fullHeight, tallest)}px` }}>
        {Array.from({ length: end - first }, (_, offset) => first + offset).map((index) => (
          <div
            key={index}
            id={`${name}-${index}`}
            role="option"
            aria-selected={index === selected}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ height: `${rowHeight}px`, top: `${index * rowHeight - top + scrollTop}px` }}
            onClick={() => onSelect(index)}
          >
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
