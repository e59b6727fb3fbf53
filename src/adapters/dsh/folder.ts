import { join, resolve } from 'node:path';
import { userHome } from '../../config/home.js';

export function dshFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.DSH_HOME || join(userHome(env), '.dsh'));
}
