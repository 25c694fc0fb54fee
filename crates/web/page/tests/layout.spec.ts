import { expect } from '@playwright/test';
import { test } from './user';

const overflow = page => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test('taps make a move, and every view fits', async ({ user, page }) => {
    await user.newGame();
    await page.evaluate(() => scrollTo(0, 0));
    for (const square of ['e2', 'e4']) await page.touchscreen.tap(...(await user.centre(square)));
    await user.seesMoves('e4');
    for (const view of await page.getByRole('link').all()) {
      await view.click();
      await expect(page.locator('main .card').first()).toBeVisible();
      expect(await overflow(page)).toBe(0);
    }
  });
});

test('the board follows the size of the window', async ({ user, page }) => {
  await user.go('Analyse');
  for (const [width, height, move] of [
    [3840, 2160, 'e2 e4'],
    [740, 360, 'e7 e5'],
    [768, 1024, 'd2 d4'],
  ] as const) {
    await page.setViewportSize({ width, height });
    await expect(page.locator('cg-board')).toBeInViewport({ ratio: 1 });
    await expect.poll(async () => (await page.locator('cg-board').boundingBox()).height).toBeGreaterThan(height / 2);
    expect(await overflow(page)).toBe(0);
    await user.click(...move.split(' '));
    await expect(user.mainLine.last()).toHaveText(move.slice(3));
  }
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ user, page }) => {
    await page.emulateMedia({ colorScheme });
    await user.newGame({ minutes: '5' });
    await user.type('f3 e5 g4 Qh4#');
    await user.findsNoBarriers();
    await user.button('New game').click();
    await user.findsNoBarriers();
    await page.keyboard.press('Escape');
    await user.paste('1. e4! {Best} e5?! (1... c5? 2. Ke2??) 2. Nf3 *');
    await expect(page.locator('.engine-line')).toHaveCount(3);
    await user.findsNoBarriers();
    await user.go('Library');
    await user.sees('1 game');
    await user.findsNoBarriers();
  });
}
