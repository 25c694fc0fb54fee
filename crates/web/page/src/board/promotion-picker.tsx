import type { Key } from '@lichess-org/chessground/types';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Side } from '../protocol';
import { useKeys } from '../ui/keys';
import { PieceImage } from './pieces';

const CHOICES = [
  ['queen', 'q'],
  ['knight', 'n'],
  ['rook', 'r'],
  ['bishop', 'b'],
] as const;

interface Props {
  square: Key;
  side: Side;
  orientation: Side;
  onPick: (letter: string) => void;
  onCancel: () => void;
}

/** The four pieces, in a column that starts at the pawn's square. */
export function PromotionPicker({ square, side, orientation, onPick, onCancel }: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.querySelector('button')?.focus(), []);
  useKeys({ Escape: onCancel });

  const file = 'abcdefgh'.indexOf(square.charAt(0));
  const gridColumn = String(orientation === 'white' ? file + 1 : 8 - file);
  return (
    <div class="promotion" ref={element}>
      {CHOICES.map(([role, letter], index) => (
        <button
          key={role}
          type="button"
          aria-label={`Promote to ${role}`}
          style={{ gridColumn, gridRow: String(side === orientation ? index + 1 : 8 - index) }}
          onClick={() => onPick(letter)}
        >
          <PieceImage color={side} role={role} />
        </button>
      ))}
      <button type="button" class="cancel" aria-label="Cancel the promotion" onClick={onCancel} />
    </div>
  );
}
