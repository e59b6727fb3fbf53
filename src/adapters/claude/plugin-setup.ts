/** Run by the plugin at the start of each conversation, in place of `stalegreen install`. */
import { fileURLToPath } from 'node:url';
import manifest from '../../../package.json' with { type: 'json' };
import { stalegreenHome } from '../../config/home.js';
import { ensureRuntime } from '../../install/runtime.js';

ensureRuntime(stalegreenHome(), {
  folder: fileURLToPath(new URL('../runtime', import.meta.url)),
  version: manifest.version,
});
