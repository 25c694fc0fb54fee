// A sitting at the drills: the deck, the card on the board, and how the player is doing with it.

import { batch, signal } from '@preact/signals';
import { playSound } from '../board/sounds';
import type { CardView, Diagram, Practice, Verdict } from '../protocol';
import { api } from '../server/http';
import { remembered } from '../state/preferences';

const WRONG_MOVE_SHOWN_MS = 900;

export interface Showing {
  card: CardView;
  diagram: Diagram;
  /** On the latest answer. */
  verdict?: Verdict;
  outcome?: 'solved' | 'revealed';
}

/** Whose mistakes to practise; empty for the user's own. */
export const player = remembered('player', '');
export const practice = signal<Practice>();
export const showing = signal<Showing>();
export const growing = signal(false);

/** Brings the summary up to date, and deals a card if none is on the board or `next` is set. */
export async function refresh(next = false): Promise<void> {
  const asked = player.value;
  const latest = await api.practice(asked);
  if (asked !== player.value) return;
  batch(() => {
    practice.value = latest;
    if (next || !showing.value)
      showing.value = latest.card ? { card: latest.card, diagram: latest.card.diagram } : undefined;
  });
}

/** Answers the card with a move, or with no text gives up. */
export async function answer(text: string): Promise<void> {
  const before = showing.value;
  if (!before || before.outcome) return;
  const { card } = before;
  const verdict = await api.attempt(card.id, { text, first: !before.verdict });
  if (showing.value?.card !== card) return;

  const outcome = !verdict ? 'revealed' : verdict.objection ? undefined : 'solved';
  const after: Showing = { card, diagram: (verdict ?? card).diagram, verdict: verdict ?? undefined, outcome };
  showing.value = after;
  playSound(outcome === 'solved' ? 'end' : 'move');
  setTimeout(() => {
    if (!outcome && showing.value === after) showing.value = { ...after, diagram: card.diagram };
  }, WRONG_MOVE_SHOWN_MS);
  await refresh();
}

/** Reviews one game after another, until none is left or `growing` is cleared. */
export async function growDeck(): Promise<void> {
  growing.value = true;
  try {
    while (growing.value && practice.value?.unreviewed) {
      await api.growDeck(player.value);
      await refresh();
    }
  } finally {
    growing.value = false;
  }
}
