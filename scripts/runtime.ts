import { copyFileSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { buildChunks } from './chunks.js';
import { buildPanel } from './dsh-panel.js';
import { generateGlue } from './glue.js';

const FOLDER = 'dist/runtime';
/** What the starter runs. Wrapping a chunk as it is loaded would copy its text. */
const AS_FUNCTION = { banner: { js: `(function(module,require){'use strict';` }, footer: { js: '})' } };

/** What `install` copies to STALEGREEN_HOME: a bundle per hook, so that each loads only what its event needs. */
export async function buildRuntime(commonJs: BuildOptions): Promise<void> {
  const entryPoints = {
    'before-shell': 'src/adapters/entries/before-shell.ts',
    'after-shell': 'src/adapters/entries/after-shell.ts',
    stop: 'src/adapters/entries/stop.ts',
    approval: 'src/adapters/entries/approval.ts',
    record: 'src/wrap/recorder-main.ts',
  };
  for (const [name, entryPoint] of Object.entries(entryPoints)) {
    const names = { entryNames: `${name}-[hash]`, chunkNames: `${name}-[name]-[hash]` };
    const firstChunk = await buildChunks(entryPoint, { ...commonJs, ...names, ...AS_FUNCTION, outdir: FOLDER });
    await buildStarter(name, firstChunk, commonJs);
  }
  await buildStarter('compile', '', commonJs);
  await build({ ...commonJs, entryPoints: { 'dsh-worker': 'src/adapters/dsh/worker.ts' }, outdir: FOLDER });
  await build({
    ...commonJs,
    format: 'esm',
    entryPoints: { dsh: 'src/adapters/dsh/plugin.ts' },
    splitting: true,
    chunkNames: 'dsh-[name]-[hash]',
    outExtension: { '.js': '.mjs' },
    outdir: FOLDER,
  });
  await buildPanel(FOLDER);
  for (const script of ['prelude.sh', 'unload.sh']) copyFileSync(`src/wrap/${script}`, `${FOLDER}/${script}`);
  copyFileSync('config.schema.json', `${FOLDER}/config.schema.json`);
  writeFileSync(`${FOLDER}/hook.sh`, `${generateGlue()}\n`);
}

async function buildStarter(name: string, firstChunk: string, commonJs: BuildOptions): Promise<void> {
  const define = { FIRST_CHUNK: JSON.stringify(firstChunk) };
  await build({ ...commonJs, entryPoints: { [name]: 'src/boot/start.ts' }, outdir: FOLDER, define });
}
