import type { DrawShape } from '@lichess-org/chessground/draw';
import type { VNode } from 'preact';
import { arrow, Board } from '../board/board';
import { Stage } from '../board/stage';
import { Remark } from '../coach/remark';
import { ReviewCard } from '../coach/review-card';
import { MoveInput } from '../moves/move-input';
import { MoveList } from '../moves/move-list';
import { Navigation } from '../moves/navigation';
import type { Diagram, TreeNode } from '../protocol';
import { preferences } from '../state/preferences';
import { analysis, editStudy, faults, position, study, studyCursor } from '../state/study';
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
      <MoveList cursor={studyCursor} empty="Move the pieces, or paste or drop a PGN or FEN." remark={remark} />
      <NoteEditor key={`${view.serial} ${node.id}`} node={node} />
      <Navigation cursor={studyCursor} />
      <MoveInput onMove={move} />
    </>
  );
  const extra = (
    <>
      <GameCard view={view} node={node} />
      <ReviewCard view={view} />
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
      shapes={preferences.arrows.value ? [...betterMoveArrow(), ...bestMoveArrows()] : []}
      onMove={move}
    />
  );
}

function remark(node: TreeNode): VNode | null | undefined {
  const fault = faults.value.get(node.id);
  return fault && <Remark fault={fault} node={node} />;
}

/** Where the review faults the last move, the one that should have been played. */
function betterMoveArrow(): DrawShape[] {
  const better = faults.value.get(studyCursor.current.value?.id ?? -1)?.better ?? [];
  return better.slice(0, 1).map(move => arrow(move, 'paleGreen'));
}

function bestMoveArrows(): DrawShape[] {
  const { lines = [], threat } = analysis.value ?? {};
  return lines.flatMap(({ moves: [first] }, rank) => {
    if (!first) return [];
    return rank === 0 ? arrow(first, threat ? 'red' : 'blue') : arrow(first, threat ? 'paleRed' : 'paleGrey', 8);
  });
}
