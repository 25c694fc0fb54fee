// Short messages: toasts for the eye, and announcements for screen readers.

import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { listen } from '../server/socket';
import { IconButton } from './button';
import { capitalised } from './words';

const READING_MS = 8000;

interface Toast {
  text: string;
  warning?: boolean;
  undo?: () => Promise<unknown>;
}

const toasts = signal<Toast[]>([]);
const announcements = signal<{ id: number; text: string }[]>([]);

export function notify(toast: Toast): void {
  toasts.value = [...toasts.value.filter(({ text }) => toast.undo || text !== toast.text).slice(-2), toast];
  setTimeout(() => dismiss(toast), toast.warning || toast.undo ? 2 * READING_MS : READING_MS);
}

function dismiss(toast: Toast): void {
  toasts.value = toasts.value.filter(other => other !== toast);
}

export function announce(text: string): void {
  const recent = announcements.peek().slice(-3);
  announcements.value = [...recent, { id: (recent.at(-1)?.id ?? 0) + 1, text }];
}

export function reasonFor(error: unknown): string {
  return capitalised(error instanceof Error ? error.message : String(error));
}

/** Waits for `work`, shows the reason if it fails, and says whether it succeeded. */
export async function attempt(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    notify({ text: reasonFor(error), warning: true });
    return false;
  }
}

listen('notice', ({ text, warning }) => notify({ text: capitalised(text), warning }));

export function Notices(): VNode {
  return (
    <aside aria-label="Messages">
      <div class="toasts" aria-live="polite">
        {toasts.value.map(toast => (
          <ToastBox key={toast} toast={toast} />
        ))}
      </div>
      <div class="unseen" role="log" aria-live="polite">
        {announcements.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </aside>
  );
}

function ToastBox({ toast }: { toast: Toast }): VNode {
  const { text, warning, undo } = toast;
  return (
    <div class={warning ? 'toast warning' : 'toast'}>
      <span>{text}</span>
      {undo && (
        <button type="button" onClick={() => attempt(undo()).then(() => dismiss(toast))}>
          Undo
        </button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
    </div>
  );
}
