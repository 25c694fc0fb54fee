import type { Key, MouchEvent, Piece } from '@lichess-org/chessground/types';
import { type Signal, useSignal } from '@preact/signals';
import { Eraser, Hand } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Side } from '../protocol';
import { Button, IconButton } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { Choice, Switch, TextField } from '../ui/fields';
import { sideName } from '../ui/words';
import { useChessground } from './board';
import { describePieces, PieceImage } from './pieces';

const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
const EMPTY = '8/8/8/8/8/8/8/8 w - - 0 1';
const ROLES = ['king', 'queen', 'rook', 'bishop', 'knight', 'pawn'] as const;
const RIGHTS = { K: 'White O-O', Q: 'White O-O-O', k: 'Black O-O', q: 'Black O-O-O' };

/** What a click on a square does. */
type Tool = Piece | 'move' | 'erase';

interface Props {
  fen?: string;
  action: string;
  /** The server judges whether the position is possible. */
  onSubmit: (fen: string) => Promise<unknown>;
}

export function EditorDialog({ fen: initial = START, action, onSubmit }: Props): VNode {
  const fen = useSignal(initial);
  const [placement = '', turn = 'w', castling = '-'] = fen.value.trim().split(/\s+/);
  const change = (fields: Partial<Record<'placement' | 'turn' | 'castling', string>>): void => {
    const changed = { placement, turn, castling, ...fields };
    fen.value = `${changed.placement} ${changed.turn} ${changed.castling || '-'} - 0 1`;
  };
  const allow = (right: string, allowed: boolean): void => {
    const rights = Object.keys(RIGHTS).filter(other => (other === right ? allowed : castling.includes(other)));
    change({ castling: rights.join('') });
  };
  return (
    <FormDialog title="Board editor" wide action={action} onSubmit={() => onSubmit(fen.value)}>
      <div class="editor">
        <EditorBoard placement={placement} onChange={placement => change({ placement })} />
        <div class="stack">
          <Choice
            label="To move"
            options={{ w: 'White', b: 'Black' }}
            value={turn}
            onChange={turn => change({ turn })}
          />
          {Object.entries(RIGHTS).map(([right, label]) => (
            <Switch key={right} label={label} value={castling.includes(right)} onChange={on => allow(right, on)} />
          ))}
          <Button label="Usual start" onClick={() => (fen.value = START)} />
          <Button label="Clear the board" onClick={() => (fen.value = EMPTY)} />
        </div>
      </div>
      <TextField label="FEN" value={fen.value} onChange={text => (fen.value = text)} />
    </FormDialog>
  );
}

function EditorBoard({ placement, onChange }: { placement: string; onChange: (placement: string) => void }): VNode {
  const element = useRef<HTMLDivElement>(null);
  const tool = useSignal<Tool>('move');
  const ground = useChessground(element, {
    animation: { enabled: false },
    autoCastle: false,
    draggable: { deleteOnDropOff: true },
    drawable: { enabled: false },
    highlight: { lastMove: false },
    premovable: { enabled: false },
  });
  const changed = (): void => onChange(ground.current?.getFen() ?? placement);
  const select = (square: Key): void => {
    if (tool.value === 'move') return;
    ground.current?.setPieces(new Map([[square, tool.value === 'erase' ? undefined : tool.value]]));
    changed();
  };
  useLayoutEffect(() => {
    const movable = { color: tool.value === 'move' ? ('both' as const) : undefined };
    ground.current?.set({ fen: placement, movable, events: { change: changed, select } });
  });

  const drag = (piece: Piece, event: Event): void => ground.current?.dragNewPiece(piece, event as MouchEvent, true);
  return (
    <div class="stack">
      <Palette color="black" tool={tool} onDrag={drag}>
        <IconButton
          icon={Eraser}
          label="Remove pieces"
          pressed={tool.value === 'erase'}
          onClick={() => (tool.value = 'erase')}
        />
      </Palette>
      <div class="board">
        <div ref={element} role="img" aria-label={describePieces(placement)} />
      </div>
      <Palette color="white" tool={tool} onDrag={drag}>
        <IconButton
          icon={Hand}
          label="Move pieces"
          pressed={tool.value === 'move'}
          onClick={() => (tool.value = 'move')}
        />
      </Palette>
    </div>
  );
}

interface PaletteProps {
  color: Side;
  tool: Signal<Tool>;
  onDrag: (piece: Piece, event: Event) => void;
  children: VNode;
}

/** One side's pieces, each to be dragged to the board or chosen as the tool. */
function Palette({ color, tool, onDrag, children }: PaletteProps): VNode {
  const held = typeof tool.value === 'object' && tool.value.color === color ? tool.value.role : undefined;
  return (
    <div class="palette">
      {children}
      {ROLES.map(role => (
        <button
          key={role}
          type="button"
          class="icon"
          aria-label={`${sideName[color]} ${role}`}
          aria-pressed={role === held}
          onClick={() => (tool.value = { color, role })}
          onMouseDown={event => onDrag({ color, role }, event)}
        >
          <PieceImage color={color} role={role} />
        </button>
      ))}
    </div>
  );
}
