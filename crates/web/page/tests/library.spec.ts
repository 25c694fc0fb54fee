import { expect } from '@playwright/test';
import { test } from './user';

const GAMES = `[White "Réti"]
[Black "Tartakower"]
[Date "1910.01.01"]

1. e4 c6 2. d4 d5 1-0

[White "Anderssen"]
[Black "Kieseritzky"]
[Date "1851.06.21"]

1. e4 e5 2. f4 exf4 0-1
`;

test('import, search, delete with undo, and export', async ({ user, page }) => {
  const rows = page.locator('.games li');
  await user.go('Library');
  await user.pickFile('Import PGN', GAMES);
  await user.sees('Added 2 games.');
  await user.pickFile('Import PGN', `${GAMES}\n[White "Bad"]\n\n1. e9 *`);
  await user.sees('Skipped 2 duplicates. Could not read 1 game');
  await user.sees('Game 3, line 15');

  for (const [field, text, found] of [
    ['Player', 'reti', /Réti/],
    ['Opening', 'C33', /Anderssen/],
    ['From', '1900', /Réti/],
  ] as const) {
    await page.getByLabel(field, { exact: true }).fill(text);
    await expect(rows).toHaveText([found]);
    await page.getByLabel(field, { exact: true }).clear();
  }
  await page.getByLabel('Result').selectOption('Black won');
  await user.button('Delete Anderssen – Kieseritzky').click();
  await expect(rows).toHaveCount(0);
  await user.button('Undo').click();
  await expect(rows).toHaveText([/Anderssen/]);

  expect(await user.download('Export all')).toMatch(/Réti.*2\. d4 d5 1-0.*Anderssen.*exf4 0-1/s);
  await rows.getByRole('button').first().click();
  await user.seesMoves('e4 e5 f4 exf4');
});

test('a game that was left can be resumed', async ({ user }) => {
  await user.newGame();
  await user.type('g3');
  await user.newGame();
  await user.go('Library');
  await user.button('Resume').click();
  await user.seesMoves('g3');
});
