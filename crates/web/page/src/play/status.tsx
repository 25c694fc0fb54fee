import { Microscope, Repeat } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { playSound } from '../board/sounds';
import type { GameView, Side } from '../protocol';
import { act, gameCursor, humanSides } from '../state/game';
import { openStudy, studyCursor } from '../state/study';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';
import { resultSign, sideName } from '../ui/words';

/** Whose turn it is, an offer that waits for an answer, or the result. */
export function Status({ view, turn }: { view: GameView; turn: Side }): VNode {
  const endingAtFirst = useRef(view.ending);
  useEffect(() => {
    if (view.ending && !endingAtFirst.current) playSound('end');
    endingAtFirst.current = null;
  }, [view.ending]);

  const offer = view.spectating ? null : view.drawOffer;
  return (
    <div class={view.ending ? 'status over' : 'status'}>
      <div class="row">
        <p aria-live={view.ending || offer ? 'polite' : 'off'}>
          {view.ending && <b>{resultSign(view.result)} </b>}
          {view.ending ?? (offer ? `${sideName[offer]} offers a draw` : whoseTurn(view, turn))}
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
          <Button icon={Microscope} label="Analyse" onClick={() => attempt(analyseGame())} />
          {!view.spectating && (
            <Button icon={Repeat} label="Rematch" onClick={() => attempt(act({ type: 'rematch' }))} />
          )}
        </div>
      )}
    </div>
  );
}

export function analyseGame(): Promise<void> {
  studyCursor.orientation.value = gameCursor.orientation.value;
  return openStudy({ type: 'openPlayed' });
}

function whoseTurn(view: GameView, turn: Side): string {
  if (view[turn].kind === 'engine') return 'Kaligono is thinking…';
  return humanSides(view).length === 1 && !view.spectating ? 'Your move' : `${sideName[turn]} to move`;
}
