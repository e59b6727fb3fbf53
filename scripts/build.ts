import { rmSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { buildClaudePlugin } from './claude-plugin.js';
import { noteBundledPackages, writeLicences } from './licences.js';
import { buildRuntime } from './runtime.js';

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
  plugins: [noteBundledPackages],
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
  build({
    ...commonJs,
    entryPoints: ['src/cli/main.ts'],
    outdir: 'dist/cli',
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: `'use strict';const bundleUrl = require('node:url').pathToFileURL(__filename).href;` },
  }),
  buildClaudePlugin(commonJs),
]);
writeLicences('dist/THIRD-PARTY-LICENSES.txt');
