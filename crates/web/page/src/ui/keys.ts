import { useLayoutEffect } from 'preact/hooks';
import { dialog } from './dialog';

/** Whether the event is meant for a field in which the user is writing or choosing. */
export function isForField({ target }: Event): boolean {
  if (!(target instanceof HTMLElement) || target.matches('[type=checkbox]')) return false;
  return target.matches('input, textarea, select');
}

/** Binds keys, by their `KeyboardEvent.key`, for as long as the component is shown. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      // An empty move field has no use for the arrow keys, so they go on stepping through the game.
      const idleField =
        event.key.length > 1 && (event.target as Element).matches('.move-input input:placeholder-shown');
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      if (!action || modified || dialog.value || (isForField(event) && !idleField)) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
