import { GraduationCap, Repeat } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { playSound } from '../board/sounds';
import type { GameView, Side } from '../protocol';
import { opposite } from '../state/cursor';
import { act, humanSides } from '../state/game';
import { suggestedLevel } from '../state/level';
import { analyseGame, reviewStudy } from '../state/study';
import { Button } from '../ui/button';
import { openDialog } from '../ui/dialog';
import { announce, attempt } from '../ui/notices';
import { resultSign, sideName } from '../ui/words';
import { NewGameDialog } from './new-game-dialog';

/** Whose turn it is, an offer that waits for an answer, or the result. */
export function Status({ view, turn }: { view: GameView; turn: Side }): VNode {
  const endingAtFirst = useRef(view.ending);
  useEffect(() => {
    if (view.ending && !endingAtFirst.current) playSound('end');
    endingAtFirst.current = null;
  }, [view.ending]);

  const offer = view.spectating ? null : view.drawOffer;
  const news = view.ending ?? (offer && `${sideName[offer]} offers a draw`);
  useEffect(() => {
    if (news) announce(news);
  }, [news]);

  return (
    <div class={view.ending ? 'status over' : 'status'}>
      <div class="row">
        <p>
          {view.ending && <b>{resultSign(view.result)} </b>}
          {news ?? whoseTurn(view, turn)}
        </p>
        {view.thinking && view[turn].kind === 'engine' && !view.spectating && (
          <Button label="Move now" onClick={() => attempt(act({ type: 'moveNow' }))} />
        )}
      </div>
      {offer && !view.thinking && (
        <div class="pair">
          <Button label="Accept" onClick={() => attempt(act({ type: 'acceptDraw' }))} />
          <Button label="Decline" onClick={() => attempt(act({ type: 'declineDraw' }))} />
        </div>
      )}
      {view.ending && (
        <div class="pair">
          <Button
            icon={GraduationCap}
            label="Review"
            look="primary"
            disabled={view.nodes.length < 2}
            onClick={() => attempt(analyseGame().then(reviewStudy))}
          />
          {!view.spectating && (
            <Button icon={Repeat} label="Rematch" onClick={() => attempt(act({ type: 'rematch' }))} />
          )}
        </div>
      )}
      {view.ending && !view.spectating && <NextLevel view={view} />}
    </div>
  );
}

function NextLevel({ view }: { view: GameView }): VNode | null {
  const level = suggestedLevel.value;
  const [human, another] = humanSides(view);
  const opponent = human && !another ? view[opposite(human)] : undefined;
  if (!human || !level || opponent?.kind !== 'engine' || opponent.elo === null || opponent.elo === level) return null;
  return (
    <Button label={`Try level ${level} next`} onClick={() => openDialog(<NewGameDialog human={opposite(human)} />)} />
  );
}

function whoseTurn(view: GameView, turn: Side): string {
  if (view[turn].kind === 'engine') return 'Kaligono is thinking…';
  return humanSides(view).length === 1 && !view.spectating ? 'Your move' : `${sideName[turn]} to move`;
}
