import { computed, effect, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { AnalysisRequest } from '../protocol';
import { connection, request } from '../server/socket';
import { preferences } from '../state/preferences';
import { engineSettings } from '../state/settings';
import { showThreat, study, studyCursor } from '../state/study';

/** Grows when this tab is shown, hidden or focused. There is one engine, which works for the tab that asked last. */
const attention = signal(0);
document.addEventListener('visibilitychange', () => attention.value++);
addEventListener('focus', () => attention.value++);

function tell(message: AnalysisRequest): void {
  // It fails only if the board has changed or the server has gone, and then another follows.
  request({ to: 'analysis', ...message }).catch(() => undefined);
}

// The study also changes with each comment, which must not restart the search. These do not.
const serial = computed(() => study.value?.serial);
const node = computed(() => studyCursor.current.value?.id);
const reviewing = computed(() => study.value?.reviewing);

function look(): void {
  // Reading a signal here is what makes its change ask again.
  const [open] = [connection.value === 'open', attention.value, engineSettings.value];
  if (!open || serial.value === undefined || node.value === undefined) return;
  const idle = !preferences.engine.value || document.hidden || reviewing.value;
  const lines = idle ? 0 : preferences.lines.value;
  tell({ type: 'look', serial: serial.value, node: node.value, lines, threat: showThreat.value });
}

/** Keeps the server told of the position shown, so that the engine runs only while someone can see it. */
export function useLook(): void {
  // Unlike a hook, this effect runs before the page is redrawn, so the engine starts while that is done.
  useLayoutEffect(() => effect(look), []);
  useLayoutEffect(() => () => tell({ type: 'lookAway' }), []);
}
