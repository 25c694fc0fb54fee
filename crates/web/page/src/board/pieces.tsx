import { read } from '@lichess-org/chessground/fen';
import type { Piece } from '@lichess-org/chessground/types';
import { h, type VNode } from 'preact';
import { sideName } from '../ui/words';

/** One piece's picture, filling its parent. */
export function PieceImage({ color, role }: Piece): VNode {
  // Chessground's style sheet finds pieces by this tag and these classes.
  return <span class="cg-wrap piece-image">{h('piece', { class: `${color} ${role}` })}</span>;
}

/** The position in words, for screen readers. */
export function describePieces(fen: string): string {
  const pieces = [...read(fen)];
  const sides = (['white', 'black'] as const).map(side => {
    const own = pieces.filter(([, piece]) => piece.color === side);
    return `${sideName[side]}: ${own.map(([square, { role }]) => `${role} ${square}`).join(', ')}.`;
  });
  return `Chess board. ${sides.join(' ')}`;
}
