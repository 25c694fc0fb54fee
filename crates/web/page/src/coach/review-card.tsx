import { signal } from '@preact/signals';
import { GraduationCap } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Fault, ReviewView, Side, StudyView } from '../protocol';
import { listen } from '../server/socket';
import { reviewStudy, studyCursor } from '../state/study';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';
import { sideName } from '../ui/words';
import { Graph } from './graph';

const SIDES = ['white', 'black'] as const;
const LABELS = [
  ['inaccuracy', 'Inaccuracies'],
  ['mistake', 'Mistakes'],
  ['blunder', 'Blunders'],
] as const;

const progress = signal(0);
listen('reviewing', ({ fraction }) => (progress.value = fraction));
listen('study', ({ reviewing }) => {
  if (!reviewing) progress.value = 0;
});

export function ReviewCard({ view: { review, reviewing } }: { view: StudyView }): VNode | null {
  const nodes = studyCursor.mainLine.value.length;
  if (nodes < 2) return null;
  return (
    <section class="card review stack" aria-label="Review">
      {review && <Graph points={review.points} />}
      {review && <Tally review={review} />}
      {reviewing && (
        <label>
          Reviewing the game… <progress value={progress} />
        </label>
      )}
      {!reviewing && review?.points.length !== nodes && (
        <Button icon={GraduationCap} label="Review the game" look="primary" onClick={() => attempt(reviewStudy())} />
      )}
    </section>
  );
}

function Tally({ review: { points, accuracy } }: { review: ReviewView }): VNode {
  return (
    <table>
      <thead>
        <tr>
          <td />
          {SIDES.map(side => (
            <th key={side}>{sideName[side]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr class="accuracy">
          <th scope="row">Accuracy</th>
          {accuracy.map(percent => (
            <td>{percent === null ? '–' : `${Math.round(percent)}%`}</td>
          ))}
        </tr>
        {LABELS.map(([label, plural]) => (
          <tr key={label}>
            <th scope="row">{plural}</th>
            {SIDES.map(side => (
              <FaultCount key={side} points={points} side={side} label={label} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** How many faults of one kind a side has. Each click goes to the next of them. */
function FaultCount({
  points,
  side,
  label,
}: Pick<ReviewView, 'points'> & { side: Side; label: Fault['label'] }): VNode {
  const nodes = points.filter(({ fault }) => fault?.side === side && fault.label === label).map(({ node }) => node);
  const next = (): void =>
    studyCursor.go(nodes[(nodes.indexOf(studyCursor.current.value?.id ?? -1) + 1) % nodes.length]);
  return (
    <td>
      {nodes.length === 0 ? (
        0
      ) : (
        <button type="button" class={`fault ${label}`} title={`Go to ${sideName[side]}’s next ${label}`} onClick={next}>
          {nodes.length}
        </button>
      )}
    </td>
  );
}
