import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { buildChunks } from './chunks.js';
import { buildClaudePlugin } from './claude-plugin.js';
import { noteBundledPackages, writeLicences } from './licences.js';
import { buildRuntime } from './runtime.js';

/** jsonc-parser fills tables for its formatter as it loads. Hooks only parse, and should not pay for that. */
const dropUnusedModules: Plugin = {
  name: 'drop-unused-modules',
  setup(build) {
    build.onResolve({ filter: /^\.\/string-intern$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, `${path}.js`),
      sideEffects: false,
    }));
  },
};

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
  plugins: [noteBundledPackages, dropUnusedModules],
};

const commonJs: BuildOptions = {
  ...common,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
};

rmSync('dist', { recursive: true, force: true });
await buildRuntime(commonJs);
await Promise.all([
  build({ ...common, format: 'esm', entryPoints: ['src/index.ts'], outdir: 'dist' }),
  buildChunks('src/cli/main.ts', {
    ...commonJs,
    outdir: 'dist/cli',
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: `'use strict';const bundleUrl = require('node:url').pathToFileURL(__filename).href;` },
  }),
  buildClaudePlugin(commonJs),
]);
writeLicences('dist/THIRD-PARTY-LICENSES.txt');
