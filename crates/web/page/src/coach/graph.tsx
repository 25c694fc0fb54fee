import type { TargetedPointerEvent, VNode } from 'preact';
import type { GraphPoint } from '../protocol';
import { studyCursor } from '../state/study';

/** White's winning chance through the game. Clicking or dragging goes to a move. */
export function Graph({ points }: { points: GraphPoint[] }): VNode {
  const last = points.length - 1;
  const x = (index: number): number => (100 * index) / last;
  const outline = points.map(({ chance }, index) => `${x(index)},${100 - chance}`).join(' ');
  // In a variation, the place is where it left the game.
  const place = Math.max(
    0,
    studyCursor.path.value.findLastIndex((node, index) => node.id === points[index]?.node),
  );

  const seek = ({ buttons, clientX, currentTarget }: TargetedPointerEvent<HTMLElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1) studyCursor.go(points[Math.round(((clientX - left) / width) * last)]?.node);
  };
  return (
    <div
      class="graph"
      role="slider"
      tabIndex={0}
      aria-label="Evaluation graph"
      aria-valuemax={last}
      aria-valuenow={place}
      aria-valuetext={`White’s winning chance is ${Math.round(points[place]?.chance ?? 50)}%`}
      onPointerDown={seek}
      onPointerMove={seek}
    >
      <svg aria-hidden="true">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${outline} 100,100`} />
        </svg>
        <line x2="100%" y1="50%" y2="50%" />
        <line class="place" x1={`${x(place)}%`} x2={`${x(place)}%`} y2="100%" />
        {points.map(
          ({ chance, fault }, index) =>
            fault && <circle class={`fault ${fault.label}`} cx={`${x(index)}%`} cy={`${100 - chance}%`} />,
        )}
      </svg>
    </div>
  );
}
