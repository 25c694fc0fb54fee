import { expect } from '@playwright/test';
import { test } from './user';

test('a newcomer meets a low level, and a win raises the suggestion', async ({ user, page }) => {
  await expect(page.getByLabel('Black player')).toHaveValue('800');
  await user.type('e4');
  await expect(user.mainLine).toHaveCount(2);

  // Black's only moves are with the pawn, so the result does not depend on the level's choices.
  await user.newGame({ black: '1200', fen: '7k/p4K2/8/8/8/8/8/6R1 b' });
  await user.sees('Your move');
  await user.type('Rh1#');
  await user.button('Try level 1300 next').click();
  await expect(page.getByRole('dialog').getByLabel('White player')).toHaveValue('1300');
});

test('one click reviews a game, and its blunder becomes a drill', async ({ user, page }) => {
  await user.newGame({ fen: '3r2k1/5ppp/8/7n/8/8/5PPP/4Q1K1 w' });
  await user.type('Qe4 Rd1+ Qe1 Rxe1#');
  await user.button('Review').click();
  await expect(user.mainLine.first()).toHaveText('Qe4??');
  await expect(page.getByRole('row', { name: 'Accuracy' })).toHaveText(/\d+%\d+%/);
  await user.sees(/Blunder\. .*mate/);
  await user.findsNoBarriers();

  await page.getByLabel('Evaluation graph').click({ position: { x: 2, y: 20 } });
  await user.seesPosition('3r2k1/5ppp/8/7n/8/8/5PPP/4Q1K1 w');
  await page.locator('.named-line', { hasText: 'Better' }).getByRole('button').first().click();
  await expect(page.locator('.variation [aria-current]')).toBeVisible();
  await page.reload();
  await expect(user.mainLine.first()).toHaveText('Qe4??');

  await user.go('Drills');
  await user.sees('Find a better move for White');
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText(/mate 1/i);
});

test('a drill from an imported game refuses a bad move and accepts a good one', async ({ user, page }) => {
  await user.go('Library');
  await user.paste('[White "Ann"]\n[Black "Bo"]\n[FEN "6k1/5ppp/8/8/8/8/q4PPP/3R2K1 w - - 0 1"]\n\n1. h3 0-1');
  await user.sees('Added 1 game');
  await user.go('Drills');
  await user.sees('No drills yet');
  await page.getByLabel('Whose mistakes').fill('ann');
  await user.button('Review 1 game').click();
  await user.sees('Find a better move for White');

  await user.click('g2', 'g3');
  await user.sees('Not g3');
  await user.seesPosition('6k1/5ppp/8/8/8/8/q4PPP/3R2K1 w');
  await user.click('d1', 'd8');
  await user.sees('Yes, Rd8# is good');
  await user.findsNoBarriers();
  await user.button('Next').click();
  await user.sees('Nothing is due');
  await expect(page.getByRole('definition')).toHaveText(['1', '0', '0']);
});
