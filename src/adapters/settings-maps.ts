import { join } from 'node:path';
import type { SettingsMap } from '../approval/types.js';
import { userHome } from '../config/home.js';
import { claudeFolder, MANAGED_CLAUDE_FOLDERS } from './claude/folder.js';
import { codexFolder, MANAGED_CODEX_FOLDER } from './codex/folder.js';
import { dshFolder } from './dsh/folder.js';

/** Where each agent keeps what it is allowed to do. A change there is never approved automatically. */
export function settingsMaps(env: NodeJS.ProcessEnv): SettingsMap[] {
  return [
    {
      program: 'claude',
      subcommands: ['config', 'mcp', 'plugin', 'plugins'],
      places: [claudeFolder(env), join(userHome(env), '.claude.json'), ...MANAGED_CLAUDE_FOLDERS],
      names: ['.claude', '.claude.json', '.mcp.json'],
      workFolders: ['worktrees', 'plans'],
      files: ['settings.json', 'settings.local.json'],
    },
    {
      program: 'codex',
      subcommands: ['features', 'mcp', 'plugin'],
      places: [codexFolder(env), MANAGED_CODEX_FOLDER],
      names: ['.codex', '.agents'],
      workFolders: ['worktrees'],
      files: ['config.toml', 'hooks.json', 'default.rules', 'stalegreen.rules'],
    },
    {
      program: 'dsh',
      subcommands: ['plugin'],
      places: [dshFolder(env)],
      names: ['.dsh'],
      workFolders: [],
      files: ['cordis.patch.yml', 'settings.yaml'],
    },
  ];
}
