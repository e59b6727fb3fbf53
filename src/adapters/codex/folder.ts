import { join, resolve } from 'node:path';
import { userHome } from '../../config/home.js';

export function codexFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.CODEX_HOME || join(userHome(env), '.codex'));
}
