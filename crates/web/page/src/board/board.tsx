import { Chessground } from '@lichess-org/chessground';
import type { Api } from '@lichess-org/chessground/api';
import type { Config } from '@lichess-org/chessground/config';
import type { DrawShape } from '@lichess-org/chessground/draw';
import type { Dests, Key } from '@lichess-org/chessground/types';
import { useSignal } from '@preact/signals';
import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Diagram, Gesture, LineMove, Side } from '../protocol';
import { attempt } from '../ui/notices';
import { describePieces } from './pieces';
import { PromotionPicker } from './promotion-picker';

interface Props {
  diagram: Diagram;
  orientation: Side;
  /** Whose pieces the user may move. Out of turn, a move waits as a premove. */
  movable?: Side;
  legal: Gesture[];
  shapes: DrawShape[];
  /** Gets the move in coordinates. If it fails, the piece goes back. */
  onMove: (text: string) => Promise<unknown>;
}

export function arrow({ from, to }: LineMove, brush: string, lineWidth = 12): DrawShape {
  return { orig: from as Key, dest: to as Key, brush, modifiers: { lineWidth } };
}

/** Makes a Chessground in the element, for as long as the component is shown. */
export function useChessground(element: RefObject<HTMLElement | null>, config: Config): RefObject<Api | null> {
  const ground = useRef<Api>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    const animation = { enabled: !matchMedia('(prefers-reduced-motion)').matches, duration: 180 };
    ground.current = Chessground(element.current, { animation, ...config });
    // Chessground remembers where it is on the screen, which a banner or a scroll bar can change.
    element.current.onpointerdown = () => ground.current?.state.dom.bounds.clear();
    return () => ground.current?.destroy();
  }, []);
  return ground;
}

export function Board({ diagram, orientation, movable, legal, shapes, onMove }: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  const ground = useChessground(element, { fen: diagram.fen, orientation, movable: { free: false } });
  const promoting = useSignal<{ from: Key; to: Key }>();
  /** Counts the moves that were begun on the board and came to nothing. */
  const retractions = useSignal(0);
  const shownPly = useRef(plyOf(diagram));

  const send = async (text: string): Promise<void> => {
    promoting.value = undefined;
    if (!(await attempt(onMove(text)))) retractions.value++;
  };
  const after = (from: Key, to: Key, { premove }: { premove: boolean }): void => {
    const promotes = legal.some(gesture => gesture.from === from && gesture.to === to && gesture.promotes);
    if (promotes && !premove) promoting.value = { from, to };
    else send(from + to + (promotes ? 'q' : ''));
  };

  useLayoutEffect(() => {
    const { fen, turn, check, lastMove } = diagram;
    promoting.value = undefined;
    // A premove answers the opponent's next move, not a takeback or another game.
    if (plyOf(diagram) !== shownPly.current + 1) ground.current?.cancelPremove();
    shownPly.current = plyOf(diagram);
    ground.current?.set({
      fen,
      turnColor: turn,
      check,
      lastMove: lastMove ? ([lastMove.from, lastMove.to] as Key[]) : undefined,
    });
  }, [diagram.fen, retractions.value]);

  useLayoutEffect(() => {
    const config = { color: movable, dests: destinations(legal), events: { after } };
    ground.current?.set({ orientation, movable: config, drawable: { autoShapes: shapes } });
    if (!movable) ground.current?.cancelPremove();
    else if (movable === diagram.turn && legal.length > 0) ground.current?.playPremove();
  });

  const promotion = promoting.value;
  return (
    <div class="board">
      <div ref={element} role="img" aria-label={describePieces(diagram.fen)} data-fen={diagram.fen} />
      {promotion && (
        <PromotionPicker
          square={promotion.to}
          side={diagram.turn}
          orientation={orientation}
          onPick={letter => send(promotion.from + promotion.to + letter)}
          onCancel={() => retractions.value++}
        />
      )}
    </div>
  );
}

function plyOf({ fen, turn }: Diagram): number {
  return 2 * Number(fen.split(' ').at(-1)) + Number(turn === 'black');
}

function destinations(legal: Gesture[]): Dests {
  const dests: Dests = new Map();
  for (const { from, to } of legal) dests.set(from as Key, [...(dests.get(from as Key) ?? []), to as Key]);
  return dests;
}
