import { FilePlus, FolderOpen, History, Pencil, Share, Swords } from 'lucide-preact';
import type { VNode } from 'preact';
import { EditorDialog } from '../board/editor-dialog';
import { OpenDialog } from '../library/open';
import { ShareDialog } from '../library/share-dialog';
import { NewGameDialog } from '../play/new-game-dialog';
import type { StudyView, TreeNode } from '../protocol';
import { game } from '../state/game';
import { analyseGame, openStudy, studyCursor } from '../state/study';
import { Button } from '../ui/button';
import { openDialog } from '../ui/dialog';
import { attempt } from '../ui/notices';
import { players, resultSign } from '../ui/words';

/** Which game is on the board, and the ways to get another or to take this one elsewhere. */
export function GameCard({ view, node }: { view: StudyView; node: TreeNode }): VNode {
  const { event, date, result } = view.heading;
  const { fen, turn } = node.diagram;
  const startFrom = (start: string): Promise<void> => openStudy({ type: 'new', start });
  const edit = (): void => openDialog(<EditorDialog fen={fen} action="Analyse" onSubmit={startFrom} />);
  const playOn = (): void =>
    openDialog(<NewGameDialog from={{ study: { serial: view.serial, node: node.id } }} human={turn} />);
  return (
    <section class="card game-card" aria-label="Game">
      <h2>{players(view.heading)}</h2>
      <p class="fine">{[resultSign(result), event, date].filter(Boolean).join(' · ')}</p>
      <p class="opening">{studyCursor.opening.value}</p>
      <div class="actions">
        <Button look="tool" icon={FilePlus} label="New" onClick={() => attempt(startFrom(''))} />
        <Button look="tool" icon={FolderOpen} label="Open" onClick={() => openDialog(<OpenDialog />)} />
        <Button
          look="tool"
          icon={Share}
          label="Export"
          onClick={() => openDialog(<ShareDialog fen={fen} pgn={view.pgn} />)}
        />
        <Button look="tool" icon={Pencil} label="Edit board" onClick={edit} />
        <Button look="tool" icon={History} label="My game" onClick={() => attempt(analyseGame())} />
        <Button look="tool" icon={Swords} label="Play on" disabled={game.value?.spectating} onClick={playOn} />
      </div>
    </section>
  );
}
