import { read } from '@lichess-org/chessground/fen';
import type { Role } from '@lichess-org/chessground/types';
import type { VNode } from 'preact';
import type { Side } from '../protocol';
import { opposite } from '../state/cursor';
import { count } from '../ui/words';
import { PieceImage } from './pieces';

const WORTH: [Role, number][] = [
  ['queen', 9],
  ['rook', 5],
  ['bishop', 3],
  ['knight', 3],
  ['pawn', 1],
];

/** The pieces that `side` has taken beyond even trades, and its lead in pawns. */
export function Material({ fen, side }: { fen: string; side: Side }): VNode | null {
  const pieces = [...read(fen).values()];
  const surplus = (role: Role): number =>
    pieces.filter(piece => piece.role === role).reduce((sum, { color }) => sum + (color === side ? 1 : -1), 0);
  const taken = WORTH.flatMap(([role]) => Array.from({ length: surplus(role) }, () => role));
  const lead = WORTH.reduce((sum, [role, worth]) => sum + surplus(role) * worth, 0);
  if (taken.length === 0) return null;

  const words = WORTH.filter(([role]) => surplus(role) > 0).map(([role]) => count(surplus(role), role));
  return (
    <span class="material" role="img" aria-label={`Up ${words.join(', ')}`}>
      {taken.map(role => (
        <PieceImage color={opposite(side)} role={role} />
      ))}
      {lead > 0 && <b>+{lead}</b>}
    </span>
  );
}
