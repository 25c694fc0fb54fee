import { signal, useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import { type ComponentChildren, cloneElement, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './button';
import { reasonFor } from './notices';

/** The one dialog that is open. */
export const dialog = signal<VNode>();

export function openDialog(content: VNode): void {
  // A new key gives it a state of its own, even in place of a dialog of its kind.
  dialog.value = cloneElement(content, { key: content });
}

export function closeDialog(): void {
  dialog.value = undefined;
}

interface Props {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, wide, children }: Props): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    // Closing gives the focus back to where it was.
    return () => shown?.close();
  }, []);
  return (
    <dialog ref={element} class={wide ? 'wide' : undefined} aria-label={title} onCancel={closeDialog}>
      <h2>{title}</h2>
      {children}
      <IconButton icon={X} label="Close" onClick={closeDialog} />
    </dialog>
  );
}

/** A dialog that closes when `onSubmit` succeeds, and otherwise stays to show why it did not. */
export function FormDialog(props: Props & { action: string; onSubmit: () => Promise<unknown> }): VNode {
  const error = useSignal('');
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const submitted = dialog.value;
    try {
      await props.onSubmit();
      if (dialog.value === submitted) closeDialog();
    } catch (failure) {
      error.value = reasonFor(failure);
    }
  };
  return (
    <Dialog title={props.title} wide={props.wide}>
      <form onSubmit={submit}>
        {props.children}
        <p class="error" role="alert">
          {error}
        </p>
        <button type="submit" class="primary">
          {props.action}
        </button>
      </form>
    </Dialog>
  );
}
