import { computed, effect, signal } from '@preact/signals';
import type { Player } from '../protocol';
import { api } from '../server/http';
import { connection } from '../server/socket';
import { attempt } from '../ui/notices';
import { game } from './game';

/** The level that the player's results point to. */
export const suggestedLevel = signal<number | null>(null);

export function usualOpponent(): Player {
  return { kind: 'engine', elo: suggestedLevel.value };
}

/** Anything that could have added a result. */
const occasion = computed(() => connection.value === 'open' && game.value?.result);

effect(() => {
  if (occasion.value) attempt(api.level().then(level => (suggestedLevel.value = level)));
});
