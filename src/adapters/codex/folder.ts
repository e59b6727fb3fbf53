import { join, resolve } from 'node:path';
import { userHome } from '../../config/home.js';

/** Where an administrator's settings are. */
export const MANAGED_CODEX_FOLDER = '/etc/codex';

export function codexFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.CODEX_HOME || join(userHome(env), '.codex'));
}
