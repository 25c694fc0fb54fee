import { expect } from '@playwright/test';
import { test, User } from './user';

test('a whole game by click, drag and keyboard, then a rematch', async ({ user, page }) => {
  await user.newGame();
  await user.click('e2');
  await expect(page.locator('square.move-dest:visible')).toHaveCount(2);
  await user.click('e4');
  await user.seesMoves('e4');
  await user.drag('e7', 'e5');
  await user.seesMoves('e4 e5');
  await page.getByLabel('Type a move').fill('Ke3');
  await page.keyboard.press('Enter');
  await user.sees("'Ke3' is illegal");
  await user.type('Bc4 Nc6 Qh5 Nf6 Qxf7#');

  await user.sees('White wins by checkmate');
  await expect(page.locator('square.check:visible')).toHaveCount(1);
  await expect(page.getByRole('log')).toContainText('White: queen takes pawn on f7');
  await expect(page.getByLabel('Up 1 pawn')).toBeVisible();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowRight');
  await user.seesPosition('rnbqkbnr/pppppppp/8/8/4P3/');
  await user.button('Rematch').click();
  await user.seesMoves('');
});

test('promotion can be cancelled, and can be to a knight', async ({ user, page }) => {
  await user.newGame({ fen: '7k/1P4p1/8/8/8/8/8/K7 w' });
  await user.click('b7', 'b8');
  await expect(user.button('Promote to queen')).toBeFocused();
  await page.keyboard.press('Escape');
  await user.drag('b7', 'b8');
  await user.button('Promote to knight').click();
  await user.seesMoves('b8=N');
});

test('castling, in Chess960 by taking the rook', async ({ user }) => {
  await user.newGame({ chess960: '3' });
  await user.seesPosition('bqnnrkrb/');
  await user.click('f1', 'g1');
  await user.seesPosition('bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRRKB b');
  await user.newGame({ fen: 'r3k3/8/8/8/8/8/8/4K2R w Kq' });
  await user.click('e1', 'g1');
  await user.seesMoves('O-O');
  await user.drag('e8', 'a8');
  await user.seesMoves('O-O O-O-O');
});

test('the bot stops and starts, gives a hint, takes back and accepts resignation', async ({ user, page }) => {
  await user.newGame({ black: 'full' });
  await user.type('e4');
  await expect(user.mainLine).toHaveCount(2);
  await user.button('Take back').click();
  await user.seesMoves('');
  await user.button('Hint').click();
  await expect(page.locator('.cg-shapes line')).toHaveCount(1);

  await user.button('Stop bot').click();
  await user.type('d4 a6 c4');
  await user.sees('Black to move');
  await user.button('Start bot').click();
  await expect(user.mainLine).toHaveCount(4);
  await user.button('Resign').click();
  await user.button('Confirm').click();
  await user.sees(/Black wins.*resign/);
});

test('a premove is played when the turn comes, but not after a takeback', async ({ user, page }) => {
  await user.newGame({ black: 'full', minutes: '600' });
  await user.type('d4');
  await user.click('b1', 'c3');
  await user.button('Take back').click();
  await user.seesMoves('');
  await user.type('e4');
  await user.click('g1', 'f3');
  await expect(page.locator('square.current-premove:visible')).toHaveCount(2);
  await user.button('Move now').click();
  await expect(user.mainLine.nth(2)).toHaveText('Nf3');
});

test('a draw by agreement, and a loss on time', async ({ user }) => {
  await user.newGame();
  await user.button('Offer draw').click();
  await user.button('Accept').click();
  await user.sees('Draw by agreement');
  await user.newGame({ minutes: '0.05' });
  await user.type('e4');
  await user.sees('White wins on time');
});

test('the editor refuses an impossible position and starts from a possible one', async ({ user, page }) => {
  await user.button('New game').click();
  await page.getByRole('radio', { name: 'Editor' }).check();
  await user.button('Set up the pieces').click();
  await user.button('Clear the board').click();
  await user.button('White king').click();
  await user.click('e1');
  await expect(page.getByLabel('FEN')).toHaveValue(/4K3/);
  await user.button('Start the game').click();
  await user.sees('Black has no king');
  await user.button('Black king').click();
  await user.click('e8');
  await user.button('White rook').hover();
  await page.mouse.down();
  await page.mouse.move(...(await user.centre('a7')), { steps: 3 });
  await page.mouse.up();
  await user.findsNoBarriers();
  await user.button('Start the game').click();
  await user.seesPosition('4k3/R7/8/8/8/8/8/4K3 w');
});

test('the game goes on in a second tab, after a reload and after kill -9', async ({ user, page, server, context }) => {
  await user.newGame();
  await user.type('d4 Nf6');
  const other = new User(await context.newPage());
  await other.page.goto(new URL(server.url).origin);
  await other.type('c4');
  await user.seesMoves('d4 Nf6 c4');
  await other.page.close();

  await server.kill();
  await user.sees('Kaligono is not running');
  await server.start();
  await expect(page.getByText('Kaligono is not running')).toBeHidden();
  await user.type('e6');
  await page.reload();
  await user.seesMoves('d4 Nf6 c4 e6');
});

test('a browser without the key is told how to get it', async ({ page, server }) => {
  await server.start();
  const user = new User(page);
  await page.goto(new URL(server.url).origin);
  await user.sees('This browser has no key yet');
  await page.goto(server.url);
  await user.sees('Your move');
  expect(page.url()).not.toContain('key');
});

test('a game in the terminal can be watched', async ({ page, server }) => {
  await server.run('play', '--watch', '--no-open', '--white', 'human', '--black', 'human');
  const user = new User(page);
  await page.goto(server.url);
  await user.sees('Game in the terminal');
  server.process.stdin.write('e4\nc5\n');
  await user.seesMoves('e4 c5');
  await expect(user.button('Resign')).toBeHidden();
});
