import { join, resolve } from 'node:path';

/** The folder that holds the runtime, the user's config and the store. */
export function stalegreenHome(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.STALEGREEN_HOME || join(userHome(env), '.stalegreen'));
}

export function userHome(env: NodeJS.ProcessEnv = process.env): string {
  return env.HOME || env.USERPROFILE || '/';
}
