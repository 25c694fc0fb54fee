import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';

interface Props {
  label: string;
  icon?: LucideIcon;
  look?: 'primary' | 'danger' | 'tool';
  disabled?: boolean;
  pressed?: boolean;
  onClick: () => unknown;
}

export function Button({ label, icon: Icon, look, disabled, pressed, onClick }: Props): VNode {
  return (
    <button type="button" class={look} disabled={disabled} aria-pressed={pressed} onClick={onClick}>
      {Icon && <Icon />}
      <span>{label}</span>
    </button>
  );
}

/** A button that shows only its icon, and its label on hovering. */
export function IconButton({ label, icon: Icon, disabled, pressed, onClick }: Props & { icon: LucideIcon }): VNode {
  return (
    <button
      type="button"
      class="icon"
      title={label}
      aria-label={label}
      disabled={disabled}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
