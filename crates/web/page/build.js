// Bundles the page into ../assets, which is committed and built into the server. With --check, only compares.

import { readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const credits = `/*! Kaligono, GPL-3.0-or-later. Includes Chessground (GPL-3.0-or-later, Lichess), Preact and its signals
 * (MIT, Jason Miller and the Preact team), Lucide (ISC, its contributors) and the pieces of Colin M. L. Burnett
 * (GPL-2.0-or-later). */`;

// These licences ask for their whole text in every copy.
const notices = await Promise.all(
  ['preact', '@preact/signals', 'lucide-preact'].map(
    async name => `/*! ${name}\n\n${await readFile(`node_modules/${name}/LICENSE`, 'utf8')}*/`,
  ),
);

const { outputFiles } = await build({
  entryPoints: { page: 'src/main.tsx' },
  outdir: '../assets',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  banner: { js: credits },
  footer: { js: notices.join('\n') },
  legalComments: 'none',
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes('--check')) {
    await writeFile(path, text);
  } else if (text !== (await readFile(path, 'utf8'))) {
    throw new Error(`${path} is out of date: run npm run build`);
  }
}
