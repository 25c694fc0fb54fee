import type { VNode } from 'preact';
import type { LineMove } from '../protocol';
import { moveNumber } from '../ui/words';

/** A proposed line. A click on a move plays the line up to there. */
export function PlayableLine({ moves, onPlay }: { moves: LineMove[]; onPlay?: (moves: string[]) => void }): VNode {
  return (
    <span class="line">
      {moves.map(({ number, side, san }, index) => (
        <button
          type="button"
          class="move"
          disabled={!onPlay}
          tabIndex={index === 0 ? 0 : -1}
          onClick={() => onPlay?.(moves.slice(0, index + 1).map(move => move.san))}
        >
          {(index === 0 || side === 'white') && <small>{moveNumber(number, side)}</small>}
          {san}
        </button>
      ))}
    </span>
  );
}
