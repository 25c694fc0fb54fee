import { expect } from '@playwright/test';
import { test } from './user';

test('the engine finds a mate, and a click plays it', async ({ user, page }) => {
  await user.paste('6k1/5ppp/8/8/8/8/8/R3K3 w');
  await expect(page.locator('.score')).toHaveText('#1');
  await expect(page.locator('.engine-line')).toHaveCount(3);
  await page.getByLabel('Number of lines').selectOption('5');
  await expect(page.locator('.engine-line')).toHaveCount(5);
  await page.getByText('Behind the score').click();
  await expect(page.getByRole('row', { name: 'Material' })).toBeVisible();
  await page.getByRole('button', { name: 'Ra8#' }).first().click();
  await user.seesMoves('Ra8#');
  await user.sees('White wins by checkmate');
});

test('variations are added, commented, promoted, deleted and played on from', async ({ user, page }) => {
  await user.go('Analyse');
  await user.type('e4 e5');
  await user.button('Back').click();
  await user.click('c7', 'c5');
  await user.sees(/B\d\d Sicilian/);
  await page.getByRole('textbox', { name: 'Comment' }).pressSequentially('sharp play');
  await expect(page.locator('.variation')).toHaveText(/1…c5 sharp play/);
  await user.button('Promote the variation').click();
  await user.seesMoves('e4 c5');
  await user.button('Delete from this move').click();
  await user.seesMoves('e4 e5');
  await user.button('Undo').click();
  await user.seesMoves('e4 c5');
  await page.reload();

  await user.button('Export').click();
  expect(await user.download('Download PGN')).toContain('1. e4 c5 {sharp play} (1... e5) *');
  await page.keyboard.press('Escape');
  await user.button('Play on').click();
  await user.button('Start the game').click();
  await user.sees('Your move');
  await user.seesMoves('e4 c5');
});

test('a comment is kept if the page is left at once', async ({ user, page }) => {
  await user.go('Analyse');
  await user.type('e4');
  await page.getByRole('textbox', { name: 'Comment' }).fill('best by test');
  await page.reload();
  await expect(page.locator('.aside')).toHaveText('best by test');
});

test('the deepest variations that a file may have are shown', async ({ user, page }) => {
  const nested = 'Nh3 (Nf3 Nh6 (Nf6 Ne5 (Ng1 Ne4 (Ng8 '.repeat(250);
  await user.paste(`1. ${nested}${')'.repeat(1000)} *`);
  await expect(page.locator('.variation')).toHaveCount(1000);
});

test('a bad file is explained, and leaves the board as it was', async ({ user }) => {
  await user.go('Analyse');
  await user.type('d4');
  await user.button('Open').click();
  await user.pickFile('Choose a file instead', '[White "A"]\n\n1. e4 e5\n2. Ka1 *');
  await user.sees("Game 1, line 4: 'Ka1' is not a legal move here");
  await user.seesMoves('d4');
});

test('a file of several games gives a list, and its markup stays text', async ({ user, page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  await user.paste(
    `[White "First"]\n\n1. e4 *\n\n[White "Bad"]\n\n1. e5 *\n\n[White "${markup}"]\n\n1. c4 {${markup}} *`,
  );
  await user.sees('Game 2, line 7');
  await page.getByRole('button', { name: markup }).click();
  await user.seesMoves('c4');
  await expect(page.locator('.aside')).toHaveText(markup);
  await expect(page.locator('main img')).toHaveCount(0);
});
