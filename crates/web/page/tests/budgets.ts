// Prints how fast the page is. KALIGONO names a release build, and GAMES a large PGN file to import.

import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import type { Server } from './server';
import { test } from './user';

const GAME = 'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7'.split(' ');

function report(name: string, times: number[]) {
  const [median, worst] = [times.length >> 1, -1].map(index =>
    times
      .toSorted((a, b) => a - b)
      .at(index)
      .toFixed(0),
  );
  console.log(`${name}: median ${median} ms, worst ${worst} ms of ${times.length}`);
}

/** From starting the process to a board that takes moves, in a browser that is already open. */
async function launches(page: Page, server: Server) {
  const times = [];
  for (let run = 0; run < 7; run++) {
    await page.goto('about:blank');
    await server.kill();
    const start = performance.now();
    await server.start();
    await page.goto(server.url, { waitUntil: 'commit' });
    await page.waitForFunction(() => document.querySelector('cg-board piece'));
    times.push(performance.now() - start);
  }
  return times;
}

/** Types a move, and times in the page how long it takes to be listed, and to get its first line of analysis. */
function timeMove(move: string) {
  const until = (holds: () => unknown) =>
    new Promise<number>(resolve => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(document.body, { childList: true, subtree: true });
    });
  const moves = () => document.querySelectorAll('.moves > .move').length;
  const [before, input, start] = [
    moves(),
    document.querySelector<HTMLInputElement>('.move-input input'),
    performance.now(),
  ];
  input.value = move;
  input.form.requestSubmit();
  const analysed = () => moves() > before && document.querySelector('.engine-line');
  return Promise.all([until(() => moves() > before), until(analysed)]);
}

test('size and launch', async ({ page, server }) => {
  const files = ['index.html', 'page.js', 'page.css', 'icon.svg'].map(name => readFileSync(`../assets/${name}`));
  console.log(`bundle: ${files.reduce((sum, file) => sum + gzipSync(file).length, 0)} bytes gzipped`);
  report('launch', await launches(page, server));
});

test('moves while the engine searches', async ({ user, page }) => {
  await user.go('Analyse');
  const times = [];
  for (const move of GAME) {
    await page.waitForTimeout(200);
    times.push(await page.evaluate(timeMove, move));
  }
  report(
    'move confirmed',
    times.map(([confirmed]) => confirmed),
  );
  report(
    'first line',
    times.map(([, analysed]) => analysed),
  );
});

/** How long `action` takes, up to the next paint after it. */
async function timed(page: Page, action: () => Promise<unknown>) {
  const start = performance.now();
  await action();
  await page.evaluate(() => new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve))));
  return performance.now() - start;
}

for (const plies of [200, 2000, 19_000]) {
  test(`a game of ${plies} plies`, async ({ user, page }) => {
    /** Times `action` until an element that matches `selector` has `text`. */
    const step = async (name: string, action: () => Promise<unknown>, selector: string, text: string) => {
      const shows = ([selector, text]: string[]) => document.querySelector(selector)?.textContent === text;
      const time = await timed(page, () => action().then(() => page.waitForFunction(shows, [selector, text])));
      console.log(`${plies} plies, ${name}: ${time.toFixed(0)} ms`);
    };
    const [current, comment] = ['.move[aria-current]', 'twenty letters, fast'];
    const focus = (selector: string) =>
      page.evaluate(selector => document.querySelector<HTMLElement>(selector).focus(), selector);
    await user.go('Analyse');
    await page.keyboard.press('l');
    await step('open', () => user.paste('Nf3 Nf6 Ng1 Ng8 '.repeat(plies / 4)), '.moves > .move', 'Nf3');
    await step('go to the end', () => page.keyboard.press('End'), current, 'Ng8');
    await step('step back', () => page.keyboard.press('ArrowLeft'), current, 'Ng1');
    await step('step on', () => page.keyboard.press('ArrowRight'), current, 'Ng8');
    await focus('.move-input input');
    await step('add a move', () => page.keyboard.type('e4\n'), current, 'e4');
    await focus('.note-editor textarea');
    await step('type 20 letters', () => page.keyboard.type(comment), '.aside', comment);
  });
}

test('opening a large file', async ({ user, page }) => {
  await user.go('Analyse');
  await user.button('Open').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), user.button('Choose a file instead').click()]);
  const start = performance.now();
  await chooser.setFiles(process.env.GAMES);
  await page.waitForFunction(() => document.querySelector('.games li'));
  report('list of a file', [performance.now() - start]);
});

test('a large library', async ({ user, page, server }) => {
  await user.go('Library');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), user.button('Import PGN').click()]);
  const start = performance.now();
  await chooser.setFiles(process.env.GAMES);
  await page.waitForFunction(() => document.querySelector('.import-status p'));
  report(await page.locator('.import-status p').innerText(), [performance.now() - start]);

  for (const [field, text] of [
    ['Player', 'an'],
    ['Opening', 'sicilian'],
    ['From', '2000'],
    ['Player', 'zzzz'],
  ]) {
    await Promise.all([page.waitForResponse(new RegExp(text)), page.getByLabel(field, { exact: true }).fill(text)]);
  }
  await expect(page.locator('.games li')).toHaveCount(0);
  const requests = () => performance.getEntriesByType('resource').filter(({ name }) => name.includes('/games?'));
  report('list', await page.evaluate(`(${requests})().map(request => request.duration)`));
  report('export', [
    await timed(page, () => Promise.all([page.waitForEvent('download'), user.button('Export all').click()])),
  ]);
  report('drills', [await timed(page, () => Promise.all([page.waitForResponse(/api.drills/), user.go('Drills')]))]);
  report('launch with it', await launches(page, server));
});
