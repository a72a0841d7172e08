import { visibleLine } from '../../core/visible-text';
import { Icon } from './icon';

interface Props<T extends string> {
  readonly label: string;
  /** The name of the choice that leaves the value unset. */
  readonly unset?: string;
  readonly options: readonly (readonly [value: T, label: string])[];
  readonly value: T | undefined;
  readonly onChange: (value: T | undefined) => void;
}

/** The browser's own list, which a webview's edge cannot clip and which every screen reader knows. */
export function Select<T extends string>({ label, unset, options, value, onChange }: Props<T>) {
  return (
    <span class="select">
      <select
        aria-label={label}
        value={value ?? ''}
        onChange={({ currentTarget }) => onChange(options.find(([key]) => key === currentTarget.value)?.[0])}
      >
        {unset && <option value="">{unset}</option>}
        {options.map(([key, text]) => (
          <option key={key} value={key}>
            {visibleLine(text, 40)}
          </option>
        ))}
      </select>
      <Icon name="chevron-down" />
    </span>
  );
}
