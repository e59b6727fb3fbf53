/** Run by the plugin at the start of each conversation, in place of `stalegreen install`. */
import { join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import { stalegreenHome } from '../../config/home.js';
import { ensureRuntime } from '../../install/runtime.js';

ensureRuntime(stalegreenHome(), {
  folder: join(__dirname, '..', 'runtime'),
  version: manifest.version,
});
