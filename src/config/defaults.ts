import type { Config } from './types.js';

export const DEFAULT_CONFIG: Config = {
  policy: 'block',
  mode: 'rewrite',
  strictNoEvidence: false,
  categories: {},
  ignoreCommands: [],
  extraRunners: [],
  fingerprintIgnore: [],
  tailLines: 20,
  maxLogBytes: 4 * 1024 * 1024,
  prune: '30d',
};
