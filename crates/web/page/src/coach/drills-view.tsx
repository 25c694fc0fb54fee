import { ArrowRight, Eye, Microscope } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { arrow, Board } from '../board/board';
import { Stage } from '../board/stage';
import { MoveInput } from '../moves/move-input';
import type { CardView } from '../protocol';
import { connection } from '../server/socket';
import { openStudy, studyCursor } from '../state/study';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';
import { moveNumber, players, sideName } from '../ui/words';
import { DeckSummary } from './deck-summary';
import { answer, growing, player, practice, refresh, type Showing, showing } from './practice';
import { Remark } from './remark';

/** Missed cards come back within minutes. */
const RECHECK_MS = 20_000;

export function DrillsView(): VNode | null {
  useEffect(() => {
    if (connection.value !== 'open') return;
    attempt(refresh(true));
    const timer = setInterval(() => showing.value || attempt(refresh()), RECHECK_MS);
    return () => clearInterval(timer);
  }, [player.value, connection.value]);
  useEffect(() => () => (growing.value = false), []);

  if (!practice.value) return null;
  // The summary keeps its place when the cards run out or arrive, so that typing a name in it is not cut short.
  const now = showing.value;
  return (
    <div class={now ? 'drills' : 'drills idle'}>
      {now ? <Drill {...now} /> : <NothingDue cards={practice.value.cards} />}
      <DeckSummary practice={practice.value} />
    </div>
  );
}

function NothingDue({ cards }: { cards: number }): VNode {
  return (
    <section class="empty">
      <h2>{cards > 0 ? 'Nothing is due' : 'No drills yet'}</h2>
      <p>
        {cards > 0
          ? 'A position that you missed comes back in a few minutes, and one that you solved in days.'
          : 'Review a game that you have played or imported, and your mistakes in it become puzzles here.'}
      </p>
    </section>
  );
}

function Drill(now: Showing): VNode {
  const { card, diagram, outcome } = now;
  const side = card.diagram.turn;
  const unanswered = diagram === card.diagram;
  const best = outcome === 'revealed' ? card.fault.better.slice(0, 1).map(move => arrow(move, 'green')) : [];
  const board = (
    <Board
      key={card.id}
      diagram={diagram}
      orientation={side}
      movable={unanswered && !outcome ? side : undefined}
      legal={card.legal}
      shapes={unanswered ? [arrow(card.played, 'paleRed'), ...best] : []}
      onMove={answer}
    />
  );
  const panel = (
    <>
      <div class="panel-head">
        <h2>{[players(card.heading), card.heading.date].filter(Boolean).join(' · ')}</h2>
      </div>
      <Feedback {...now} />
      <div class="pair buttons">
        {outcome && <Button icon={Microscope} label="Analyse" onClick={() => attempt(analyse(card))} />}
        {outcome ? (
          <Button key="main" icon={ArrowRight} label="Next" look="primary" onClick={() => attempt(refresh(true))} />
        ) : (
          <Button key="main" icon={Eye} label="Show the answer" onClick={() => attempt(answer(''))} />
        )}
      </div>
      <MoveInput onMove={answer} />
    </>
  );
  const name = (side: 'white' | 'black'): VNode => <span class="name">{card.heading[side] || sideName[side]}</span>;
  return <Stage fen={diagram.fen} orientation={side} board={board} player={name} panel={panel} />;
}

function Feedback({ card: { played, fault }, verdict, outcome }: Showing): VNode {
  return (
    <div class="feedback stack" aria-live="polite">
      <h3>Find a better move for {sideName[played.side]}</h3>
      <p>
        The game went{' '}
        <b class={`fault ${fault.label}`}>
          {moveNumber(played.number, played.side)} {played.san}
          {fault.glyph}
        </b>
      </p>
      {outcome && <Remark fault={fault} />}
      {verdict && (
        <p class={verdict.objection ? 'wrong' : 'right'}>
          <b>{verdict.objection ? `Not ${verdict.san}.` : `Yes, ${verdict.san} is good.`}</b>{' '}
          {verdict.objection && `${verdict.objection} Try again.`}
        </p>
      )}
    </div>
  );
}

async function analyse({ game, diagram }: CardView): Promise<void> {
  await openStudy({ type: 'open', game });
  studyCursor.orientation.value = diagram.turn;
  studyCursor.go(studyCursor.mainLine.value.find(node => node.diagram.fen === diagram.fen)?.id);
}
