// The only module that knows which component library is in use.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeProgressRing,
  vsCodeTextArea,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type Ref } from 'preact';
import { Icon } from './parts/icon';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeProgressRing(),
  vsCodeTextArea(),
  vsCodeTextField(),
);

const inputOf = (event: Event) => event.currentTarget as HTMLInputElement;

interface ButtonProps {
  readonly onClick: (event: MouseEvent) => void;
  readonly primary?: boolean;
  readonly disabled?: boolean;
  readonly title?: string;
  readonly icon?: string;
  readonly children: ComponentChildren;
}

export function Button({ onClick, primary, disabled, title, icon, children }: ButtonProps) {
  return h(
    'vscode-button',
    {
      appearance: primary ? 'primary' : 'secondary',
      // A button that is really disabled would drop the keyboard's focus.
      'aria-disabled': disabled ? 'true' : 'false',
      title,
      onClick: disabled ? undefined : onClick,
    },
    icon && <Icon name={icon} slot="start" />,
    children,
  );
}

interface TextProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder: string;
  readonly onInput: (value: string) => void;
}

export function TextField({ label, icon, onInput, ...rest }: TextProps & { icon: string }) {
  return h(
    'vscode-text-field',
    { ...rest, onInput: (event: Event) => onInput(inputOf(event).value) },
    <span class="unseen">{label}</span>,
    <Icon name={icon} slot="start" />,
  );
}

export function TextArea({ label, onInput, ...rest }: TextProps & { ref: Ref<HTMLElement> }) {
  return h(
    'vscode-text-area',
    { ...rest, rows: 2, resize: 'vertical', onInput: (event: Event) => onInput(inputOf(event).value) },
    label,
  );
}

export function Checkbox(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  const onChange = (event: Event) => props.onChange(inputOf(event).checked);
  return h('vscode-checkbox', { checked: props.checked, onChange }, props.label);
}

export function Spinner({ label }: { label: string }) {
  return (
    <p class="spinner">
      {h('vscode-progress-ring', { 'aria-hidden': 'true' })}
      {label}
    </p>
  );
}
