import { ArrowUpDown, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { playSound } from '../board/sounds';
import type { TreeNode } from '../protocol';
import { type Cursor, opposite } from '../state/cursor';
import { IconButton } from '../ui/button';
import { useKeys } from '../ui/keys';
import { announce } from '../ui/notices';
import { sideName } from '../ui/words';

/** The buttons and keys that step through a game. */
export function Navigation({ cursor }: { cursor: Cursor }): VNode {
  const { first, back, forward, last, sideways, flip } = cursor;
  useKeys({
    ArrowLeft: back,
    ArrowRight: forward,
    ArrowUp: first,
    ArrowDown: last,
    Home: first,
    End: last,
    v: sideways,
    f: flip,
  });
  const node = cursor.current.value;
  useMoveFeedback(node);
  return (
    <div class="navigation">
      <IconButton icon={ArrowUpDown} label="Flip the board" onClick={flip} />
      <IconButton icon={ChevronFirst} label="First move" onClick={first} />
      <IconButton icon={ChevronLeft} label="Back" onClick={back} />
      <IconButton icon={ChevronRight} label="Forward" onClick={forward} />
      <IconButton icon={ChevronLast} label="Last move" onClick={last} />
    </div>
  );
}

/** Speaks each move as it is shown, and sounds it if it is a step forward. */
function useMoveFeedback(node: TreeNode | undefined): void {
  const previous = useRef(node);
  useLayoutEffect(() => {
    const before = previous.current;
    previous.current = node;
    if (!node || node === before) return;
    announce(node.spoken ? `${sideName[opposite(node.diagram.turn)]}: ${node.spoken}` : 'Start position');
    if (node.parent === before?.id)
      playSound(node.diagram.check ? 'check' : node.san.includes('x') ? 'capture' : 'move');
  }, [node?.diagram.fen]);
}
