import type { Look } from '../format';

/** A codicon. It only ever repeats what a word beside it says. */
export function Icon({ name, tone, slot }: { name: string; tone?: Look['tone']; slot?: string }) {
  return <span class={`codicon codicon-${name}`} data-tone={tone} slot={slot} aria-hidden="true" />;
}

export function Labelled({ look }: { look: Look }) {
  return (
    <span class="labelled">
      <Icon name={look.icon} tone={look.tone} />
      {look.label}
    </span>
  );
}

export function IconButton({ icon, label, onClick }: { icon: string; label: string; onClick: () => void }) {
  return (
    <button class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
