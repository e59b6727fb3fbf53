import { spawnSync } from 'node:child_process';

/** Makes a scratch folder a repository. Without git it stays a folder, which works too. */
export function initRepository(folder: string, env: NodeJS.ProcessEnv): void {
  spawnSync('git', ['init', '--quiet'], { cwd: folder, env, stdio: 'ignore' });
}
