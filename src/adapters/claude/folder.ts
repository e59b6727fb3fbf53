import { join, resolve } from 'node:path';
import { userHome } from '../../config/home.js';

/** Where an administrator's settings are, on Linux and on macOS. */
export const MANAGED_CLAUDE_FOLDERS: readonly string[] = [
  '/etc/claude-code',
  '/Library/Application Support/ClaudeCode',
];

export function claudeFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'));
}
