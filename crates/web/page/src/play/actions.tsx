import { useSignal } from '@preact/signals';
import { Bot, BotOff, Flag, Handshake, Lightbulb, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { GameRequest, GameView, Player, Side } from '../protocol';
import { act, humanSides } from '../state/game';
import { usualOpponent } from '../state/level';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';

const CONFIRM_MS = 4000;

/** The seats that the bot left when it was last stopped, and takes again when it is started. */
let vacated: { side: Side; player: Player }[] = [];

export function forgetVacatedSeats(): void {
  vacated = [];
}

export function Actions({ view, turn }: { view: GameView; turn: Side }): VNode {
  const over = view.ending !== null;
  const humans = humanSides(view);
  const botPlays = humans.length < 2;
  const send = (action: GameRequest) => () => attempt(act(action));

  const stopBot = (): Promise<unknown> => {
    const seats = (['white', 'black'] as const).map(side => ({ side, player: view[side] }));
    vacated = seats.filter(({ player }) => player.kind === 'engine');
    return Promise.all(vacated.map(({ side }) => act({ type: 'seat', side, player: { kind: 'human' } })));
  };
  const startBot = (): Promise<unknown> => {
    const seats = vacated.length > 0 ? vacated : [{ side: turn, player: usualOpponent() }];
    return Promise.all(seats.map(seat => act({ type: 'seat', ...seat })));
  };
  return (
    <div class="actions">
      <Button
        look="tool"
        icon={Undo2}
        label="Take back"
        disabled={view.nodes.length < 2}
        onClick={send({ type: 'takeback' })}
      />
      <Button
        look="tool"
        icon={Lightbulb}
        label="Hint"
        disabled={over || !humans.includes(turn)}
        onClick={send({ type: 'hint' })}
      />
      <Button
        look="tool"
        icon={Handshake}
        label="Offer draw"
        disabled={over || humans.length === 0}
        onClick={send({ type: 'offerDraw' })}
      />
      <ResignButton disabled={over || humans.length === 0} onResign={send({ type: 'resign' })} />
      <Button
        look="tool"
        icon={botPlays ? BotOff : Bot}
        label={botPlays ? 'Stop bot' : 'Start bot'}
        disabled={over}
        onClick={() => attempt(botPlays ? stopBot() : startBot())}
      />
    </div>
  );
}

/** Takes two clicks, so that a slip does not lose the game. */
function ResignButton({ disabled, onResign }: { disabled: boolean; onResign: () => void }): VNode {
  const asking = useSignal(false);
  useEffect(() => {
    const timer = setTimeout(() => (asking.value = false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [asking.value]);
  const click = (): void => {
    if (asking.value) onResign();
    asking.value = !asking.value;
  };
  return (
    <Button
      look={asking.value ? 'danger' : 'tool'}
      icon={Flag}
      label={asking.value ? 'Confirm' : 'Resign'}
      disabled={disabled}
      onClick={click}
    />
  );
}
