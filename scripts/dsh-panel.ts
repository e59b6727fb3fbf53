import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { CLIENT_MANIFEST, clientScript, PANEL_BUNDLE } from '../src/adapters/dsh/client-script.js';

/** The row in cordis.patch.yml. DSH looks for its panel in `<row>/package.json`, which our exports lead to FOLDER. */
const ROW = 'stalegreen/dsh';
const FOLDER = 'dist/dsh-client';

/** The web panel: a bundle for `install` to copy, and a client package for `dsh plugin add`. */
export async function buildPanel(runtime: string): Promise<void> {
  const outfile = `${runtime}/${PANEL_BUNDLE}`;
  const entryPoints = ['src/adapters/dsh/panel/client.tsx'];
  await build({ entryPoints, outfile, bundle: true, format: 'cjs', external: ['react'], logLevel: 'warning' });
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/manifest.json`, `${JSON.stringify(CLIENT_MANIFEST, null, 2)}\n`);
  writeFileSync(`${FOLDER}/client.js`, clientScript(ROW, readFileSync(outfile, 'utf8')));
}
