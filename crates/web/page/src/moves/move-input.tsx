import { useSignal } from '@preact/signals';
import { Keyboard } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { useKeys } from '../ui/keys';
import { reasonFor } from '../ui/notices';

export function MoveInput({ onMove }: { onMove: (text: string) => Promise<unknown> }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const error = useSignal('');
  useKeys({ '/': () => input.current?.focus() });

  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const field = input.current;
    const text = field?.value.trim();
    if (!field || !text) return;
    // Cleared at once, so that a quick typist's next move is not.
    field.value = '';
    try {
      await onMove(text);
    } catch (failure) {
      error.value = reasonFor(failure);
    }
  };
  return (
    <form class="move-input" onSubmit={submit}>
      <Keyboard />
      <input
        ref={input}
        aria-label="Type a move"
        placeholder="Type a move, such as Nf3"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={() => (error.value = '')}
        onBlur={() => (error.value = '')}
      />
      <kbd>/</kbd>
      <p class="error" role="alert">
        {error}
      </p>
    </form>
  );
}
