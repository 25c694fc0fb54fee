import { Plus, Share } from 'lucide-preact';
import type { VNode } from 'preact';
import { arrow, Board } from '../board/board';
import { Stage } from '../board/stage';
import { ShareDialog } from '../library/share-dialog';
import { MoveInput } from '../moves/move-input';
import { MoveList } from '../moves/move-list';
import { Navigation } from '../moves/navigation';
import type { Side } from '../protocol';
import { act, game, gameCursor, hint, humanSides } from '../state/game';
import { Button, IconButton } from '../ui/button';
import { openDialog } from '../ui/dialog';
import { attempt } from '../ui/notices';
import { Actions } from './actions';
import { Clock } from './clock';
import { NewGameDialog } from './new-game-dialog';
import { PlayerPicker } from './player-picker';
import { Status } from './status';

export function PlayView(): VNode | null {
  const view = game.value;
  const shown = gameCursor.current.value?.diagram;
  const latest = gameCursor.mainLine.value.at(-1)?.diagram;
  if (!view || !shown || !latest) return null;

  const orientation = gameCursor.orientation.value;
  const humans = shown === latest && !view.ending && !view.spectating ? humanSides(view) : [];
  const move = (text: string): Promise<void> => act({ type: 'move', fen: latest.fen, text });
  const player = (side: Side): VNode => (
    <>
      <PlayerPicker
        side={side}
        player={view[side]}
        disabled={view.spectating || view.ending !== null}
        onChange={player => attempt(act({ type: 'seat', side, player }))}
      />
      {view.thinking && side === latest.turn && <span class="thinking" role="img" aria-label="Thinking" />}
    </>
  );

  const board = (
    <Board
      diagram={shown}
      orientation={orientation}
      movable={humans.length > 1 ? shown.turn : humans[0]}
      legal={view.legal}
      shapes={hint.value?.fen === shown.fen ? [arrow(hint.value.move, 'green')] : []}
      onMove={move}
    />
  );
  const share = (): void => openDialog(<ShareDialog fen={shown.fen} pgn={view.pgn} />);
  const panel = (
    <>
      <div class="panel-head">
        <h2>{gameCursor.opening.value ?? (view.spectating ? 'Game in the terminal' : 'Game')}</h2>
        <IconButton icon={Share} label="Copy or download" onClick={share} />
        {!view.spectating && (
          <Button icon={Plus} label="New game" look="primary" onClick={() => openDialog(<NewGameDialog />)} />
        )}
      </div>
      <MoveList
        cursor={gameCursor}
        empty={view.spectating ? 'Moves appear as they are played.' : 'Move a piece to begin.'}
      />
      <Status view={view} turn={latest.turn} />
      {!view.spectating && <Actions view={view} turn={latest.turn} />}
      <Navigation cursor={gameCursor} />
      {!view.spectating && <MoveInput onMove={move} />}
    </>
  );
  return (
    <Stage
      fen={shown.fen}
      orientation={orientation}
      board={board}
      player={player}
      clock={side => view.clocks && <Clock side={side} clocks={view.clocks} asOf={view.receivedAt} />}
      panel={panel}
    />
  );
}
