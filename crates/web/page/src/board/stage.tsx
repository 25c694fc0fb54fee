import type { ComponentChildren, VNode } from 'preact';
import type { Side } from '../protocol';
import { opposite } from '../state/cursor';
import { Material } from './material';

interface Props {
  fen: string;
  orientation: Side;
  board: ComponentChildren;
  /** Who plays a side, and that side's clock. */
  player: (side: Side) => ComponentChildren;
  clock?: (side: Side) => ComponentChildren;
  /** Stands along the board's edge. */
  gauge?: ComponentChildren;
  panel: ComponentChildren;
  /** A further column, which goes below when there is no room for it. */
  extra?: ComponentChildren;
}

/** The layout of every view that has a board. */
export function Stage({ fen, orientation, board, player, clock, gauge, panel, extra }: Props): VNode {
  const bar = (side: Side, place: string): VNode => (
    <div class={`player-bar ${place}`}>
      <span class={`disc ${side}`} />
      {player(side)}
      <Material fen={fen} side={side} />
      {clock?.(side)}
    </div>
  );
  return (
    <div class={extra ? 'stage with-extra' : 'stage'}>
      {bar(opposite(orientation), 'top')}
      <div class="board-row">
        {board}
        {gauge}
      </div>
      {bar(orientation, 'bottom')}
      <div class="panel card">{panel}</div>
      {extra && <div class="extra">{extra}</div>}
    </div>
  );
}
