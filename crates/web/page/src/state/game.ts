// The game being played, as the server last described it.

import { batch, signal } from '@preact/signals';
import type { GameRequest, GameView, LineMove, Side } from '../protocol';
import { listen, request } from '../server/socket';
import { announce } from '../ui/notices';
import { Cursor } from './cursor';

export const game = signal<GameView & { receivedAt: number }>();
export const gameCursor = new Cursor();
export const hint = signal<{ fen: string; move: LineMove }>();

export function act(action: GameRequest): Promise<void> {
  return request({ to: 'game', ...action });
}

export function humanSides(view: GameView): Side[] {
  return (['white', 'black'] as const).filter(side => view[side].kind === 'human');
}

listen('game', view =>
  batch(() => {
    const before = game.value;
    const [shown, lineBefore] = [gameCursor.current.value, gameCursor.mainLine.value];
    game.value = { ...view, receivedAt: performance.now() };
    gameCursor.load(view.nodes);

    // An onlooker who has stepped back stays there while the game goes on. Anyone else is shown each change.
    const [line, endBefore] = [gameCursor.mainLine.value, lineBefore.at(-1)];
    const goesOn = line[lineBefore.length - 1]?.diagram.fen === endBefore?.diagram.fen;
    const onlooker = view.spectating || humanSides(view).length === 0;
    const stays = shown !== endBefore && goesOn && (onlooker || line.length === lineBefore.length);
    if (!stays) gameCursor.last();

    // A player who faces the engine sits at the bottom.
    const [human, another] = humanSides(view);
    if (human && !another && (!before || humanSides(before).join() !== human)) gameCursor.orientation.value = human;
  }),
);

listen('hint', ({ fen, hint: move }) => {
  hint.value = { fen, move };
  announce(`Hint: ${move.san}`);
});
