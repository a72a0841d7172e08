import type { ComponentChildren } from 'preact';
import { Icon } from './icon';
import { Line } from './text';

interface Props {
  readonly tone: 'info' | 'warning' | 'error';
  readonly text: string;
  readonly children?: ComponentChildren;
}

export function Banner({ tone, text, children }: Props) {
  return (
    <div class={`banner ${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      <Icon name={tone} />
      <p>
        <Line text={text} length={600} />
      </p>
      {children}
    </div>
  );
}
