import type { VNode } from 'preact';
import { preferences } from '../state/preferences';
import { latestAnalysis, position, studyCursor } from '../state/study';

export function EvaluationBar(): VNode {
  // The last score stays until the next comes, so that the bar glides and does not flicker.
  const centipawns = preferences.engine.value ? (latestAnalysis.value?.lines[0]?.centipawns ?? 0) : 0;
  const { check, turn } = studyCursor.current.value?.diagram ?? {};
  const stuck = position.value?.legal.length === 0;
  const share = stuck ? (check ? Number(turn === 'black') : 0.5) : (1 + Math.tanh(centipawns / 500)) / 2;
  return (
    <div
      class={`gauge ${studyCursor.orientation.value}`}
      role="img"
      aria-label={`Evaluation bar: ${Math.round(100 * share)}% White`}
    >
      <div style={{ scale: `1 ${share}` }} />
    </div>
  );
}
