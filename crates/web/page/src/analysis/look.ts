import { signal } from '@preact/signals';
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

/** Keeps the server told of the position shown, so that the engine runs only while someone can see it. */
export function useLook(): void {
  const serial = study.value?.serial;
  const node = studyCursor.current.value?.id;
  // A review has the processor to itself.
  const lines = preferences.engine.value && !document.hidden && !study.value?.reviewing ? preferences.lines.value : 0;
  const threat = showThreat.value;
  useLayoutEffect(() => {
    if (serial !== undefined && node !== undefined) tell({ type: 'look', serial, node, lines, threat });
  }, [serial, node, lines, threat, attention.value, connection.value, engineSettings.value]);
  useLayoutEffect(() => () => tell({ type: 'lookAway' }), []);
}
