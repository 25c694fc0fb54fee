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
    const lastPosition = (): string | undefined => gameCursor.mainLine.value.at(-1)?.diagram.fen;
    const lastBefore = lastPosition();
    game.value = { ...view, receivedAt: performance.now() };
    gameCursor.load(view.nodes);
    if (lastPosition() !== lastBefore) gameCursor.last();

    // A player who faces the engine sits at the bottom.
    const [human, another] = humanSides(view);
    if (human && !another && (!before || humanSides(before).join() !== human)) gameCursor.orientation.value = human;
  }),
);

listen('hint', ({ fen, hint: move }) => {
  hint.value = { fen, move };
  announce(`Hint: ${move.san}`);
});
