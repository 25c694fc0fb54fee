import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { Server } from './server';

/** What a person does on the page. */
export class User {
  constructor(readonly page: Page) {}

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async go(view: string) {
    await this.page.getByRole('link', { name: view }).click();
  }

  async newGame({ white = 'human', black = 'human', fen = '', chess960 = '', minutes = '' } = {}) {
    await this.button('New game').click();
    const dialog = this.page.getByRole('dialog');
    await dialog.getByLabel('White player').selectOption(white);
    await dialog.getByLabel('Black player').selectOption(black);
    if (minutes) {
      await dialog.getByLabel('Clocks', { exact: true }).check();
      await dialog.getByLabel('Minutes each').fill(minutes);
      await dialog.getByLabel('Seconds added').fill('0');
    } else {
      await dialog.getByLabel('Seconds the engine may think').fill('0.1');
    }
    if (fen || chess960) {
      await dialog.getByRole('radio', { name: fen ? 'FEN' : 'Chess960' }).check();
      await dialog.getByRole('textbox').fill(fen || chess960);
    }
    await this.button('Start the game').click();
    await expect(dialog).toBeHidden();
  }

  /** The middle of a square, on the board in front. */
  async centre(square: string): Promise<[number, number]> {
    const board = this.page.locator('.board > .cg-wrap').last();
    const box = await board.locator('cg-board').boundingBox();
    const flipped = (await board.getAttribute('class')).includes('orientation-black');
    const place = (index: number) => ((flipped ? 7 - index : index) + 0.5) * (box.width / 8);
    return [box.x + place('abcdefgh'.indexOf(square[0])), box.y + place(8 - Number(square[1]))];
  }

  async click(...squares: string[]) {
    for (const square of squares) await this.page.mouse.click(...(await this.centre(square)));
  }

  async drag(from: string, to: string) {
    await this.page.mouse.move(...(await this.centre(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Types each move, and waits until it is in the list. */
  async type(moves: string) {
    for (const move of moves.split(' ')) {
      await this.page.getByLabel('Type a move').fill(move);
      await this.page.keyboard.press('Enter');
      await expect(this.page.locator('.moves')).toContainText(move);
    }
  }

  async paste(text: string) {
    await this.page.evaluate(text => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
  }

  async pickFile(button: string, text: string | Buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button(button).click()]);
    await chooser.setFiles({ name: 'games.pgn', mimeType: 'text/plain', buffer: Buffer.from(text) });
  }

  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()]);
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  }

  get mainLine() {
    return this.page.locator('.moves > .move');
  }

  async seesMoves(moves: string) {
    await expect(this.mainLine).toHaveText(moves.split(' ').filter(Boolean));
  }

  async seesPosition(fenStart: string) {
    await expect(this.page.locator(`[data-fen^="${fenStart}"]`)).toBeVisible();
  }

  async sees(text: string | RegExp) {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }

  async findsNoBarriers() {
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html}`))).toEqual([]);
  }
}

export const test = base.extend<{ server: Server; user: User }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to learn what a fixture needs
  server: async ({}, use) => {
    const server = new Server();
    await use(server);
    await server.remove();
  },

  /** Someone at the open page. Any exception, breach of the policy or request to elsewhere fails the test. */
  user: async ({ page, server }, use) => {
    await server.start();
    const faults: string[] = [];
    page.on('pageerror', error => faults.push(String(error)));
    page.on('console', message => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    page.on('request', request => request.url().includes(new URL(server.url).origin) || faults.push(request.url()));
    await page.goto(server.url);
    await expect(page.getByText('Your move')).toBeVisible();
    await use(new User(page));
    expect(faults).toEqual([]);
  },
});
