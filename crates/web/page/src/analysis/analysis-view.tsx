import type { DrawShape } from '@lichess-org/chessground/draw';
import type { VNode } from 'preact';
import { arrow, Board } from '../board/board';
import { Stage } from '../board/stage';
import { MoveInput } from '../moves/move-input';
import { MoveList } from '../moves/move-list';
import { Navigation } from '../moves/navigation';
import type { Diagram } from '../protocol';
import { preferences } from '../state/preferences';
import { analysis, editStudy, position, study, studyCursor } from '../state/study';
import { sideName } from '../ui/words';
import { EnginePanel } from './engine-panel';
import { EvaluationBar } from './evaluation-bar';
import { GameCard } from './game-card';
import { useLook } from './look';
import { NoteEditor } from './note-editor';
import { Terms } from './terms';

const move = (text: string): Promise<void> => editStudy({ type: 'play', moves: [text] });

export function AnalysisView(): VNode | null {
  useLook();
  const view = study.value;
  const node = studyCursor.current.value;
  if (!view || !node) return null;

  const panel = (
    <>
      <EnginePanel />
      <MoveList cursor={studyCursor} empty="Move the pieces, or paste or drop a PGN or FEN." />
      <NoteEditor key={`${view.serial} ${node.id}`} node={node} />
      <Navigation cursor={studyCursor} />
      <MoveInput onMove={move} />
    </>
  );
  const extra = (
    <>
      <GameCard view={view} node={node} />
      <Terms />
    </>
  );
  return (
    <Stage
      fen={node.diagram.fen}
      orientation={studyCursor.orientation.value}
      board={<AnalysisBoard diagram={node.diagram} />}
      gauge={<EvaluationBar />}
      player={side => <span class="name">{view.heading[side] || sideName[side]}</span>}
      panel={panel}
      extra={extra}
    />
  );
}

/** Apart from the view, so that news from the engine redraws only the arrows. */
function AnalysisBoard({ diagram }: { diagram: Diagram }): VNode {
  return (
    <Board
      diagram={diagram}
      orientation={studyCursor.orientation.value}
      movable={diagram.turn}
      legal={position.value?.legal ?? []}
      shapes={preferences.arrows.value ? bestMoveArrows() : []}
      onMove={move}
    />
  );
}

function bestMoveArrows(): DrawShape[] {
  const { lines = [], threat } = analysis.value ?? {};
  return lines.flatMap(({ moves: [first] }, rank) => {
    if (!first) return [];
    return rank === 0 ? arrow(first, threat ? 'red' : 'blue') : arrow(first, threat ? 'paleRed' : 'paleGrey', 8);
  });
}
