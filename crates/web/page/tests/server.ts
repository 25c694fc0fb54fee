import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const BINARY = process.env.KALIGONO ?? join(import.meta.dirname, '../../../../target/debug/kaligono');

/** The real binary, with a data folder of its own. */
export class Server {
  readonly home = mkdtempSync(join(tmpdir(), 'kaligono-'));
  url = '';
  process?: ChildProcess;

  /** Starts `kaligono web`, on the same port as before if it has run before. */
  start(): Promise<void> {
    return this.run('web', '--no-open', '--port', this.url ? new URL(this.url).port : '0');
  }

  /** Runs a command, and waits until it prints the page's address. */
  async run(...args: string[]) {
    const child = spawn(BINARY, args, { env: { ...process.env, KALIGONO_HOME: this.home } });
    this.process = child;
    let output = '';
    this.url = await new Promise((resolve, reject) => {
      const read = chunk => {
        output += chunk;
        const [url] = output.match(/http:\S+(?=\s)/) ?? [];
        if (url) resolve(url);
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.on('error', reject).on('exit', () => reject(new Error(output)));
    });
  }

  async kill() {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async remove() {
    await this.kill();
    rmSync(this.home, { recursive: true });
  }
}
