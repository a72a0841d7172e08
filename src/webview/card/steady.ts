import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useMessages } from '../hooks';

/** Longer than a double click and a keyboard's delay before it repeats. */
const settleMs = 700;

/**
 * Whether an element has been in sight, and in one place, for long enough that a click or a key
 * can be meant for it. `disturb` starts the wait again.
 */
export function useSteady(element: RefObject<HTMLElement | null>): { steady: boolean; disturb: () => void } {
  const [steady, setSteady] = useState(false);
  const timer = useRef<number>(undefined);
  const disturb = () => {
    setSteady(false);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => setSteady(true), settleMs);
  };
  useMessages((message) => message.type === 'shown' && disturb());

  useLayoutEffect(() => {
    let place: string | undefined;
    const observer = new ResizeObserver(() => {
      const box = element.current?.getBoundingClientRect();
      const now = [box?.top, box?.left, box?.width].join();
      if (now !== place) disturb();
      place = now;
    });
    // Whatever moves the element changes the size of one of its ancestors.
    for (let around = element.current; around; around = around.parentElement) observer.observe(around);
    return () => {
      observer.disconnect();
      clearTimeout(timer.current);
    };
  }, []);

  return { steady, disturb };
}
