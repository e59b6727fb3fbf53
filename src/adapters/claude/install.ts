import { join } from 'node:path';
import { peekObject } from '../../install/files.js';
import { homeWord, sourcingCommand } from '../../install/hook-command.js';
import { type Hook, hooksEdit } from '../../install/hooks-file.js';
import { findNonStandardJson } from '../../install/json-text.js';
import { TIMEOUTS } from '../../install/timeouts.js';
import type { Installer, Plugin, Target } from '../../install/types.js';
import { quote } from '../../shell/quote.js';
import { claudeFolder } from './folder.js';

const SHELL_TOOLS = 'Bash|PowerShell';
const EDIT_TOOLS = 'Edit|Write|MultiEdit|NotebookEdit';

/** For the settings and for the plugin. */
export const CLAUDE_HOOKS: Hook[] = [
  { event: 'SessionStart', name: 'session', timeout: TIMEOUTS.bookkeeping },
  { event: 'UserPromptSubmit', name: 'prompt', timeout: TIMEOUTS.slowWork },
  { event: 'PreToolUse', matcher: SHELL_TOOLS, name: 'before-shell', timeout: TIMEOUTS.slowWork },
  { event: 'PostToolUse', matcher: SHELL_TOOLS, name: 'after-shell', timeout: TIMEOUTS.slowWork },
  { event: 'PostToolUse', matcher: EDIT_TOOLS, name: 'edit', timeout: TIMEOUTS.bookkeeping, async: true },
  { event: 'PostToolUseFailure', matcher: SHELL_TOOLS, name: 'after-shell', timeout: TIMEOUTS.slowWork },
  { event: 'PermissionRequest', name: 'permission', timeout: TIMEOUTS.slowWork },
  { event: 'Stop', name: 'stop', timeout: TIMEOUTS.slowWork },
  { event: 'SubagentStop', name: 'stop', timeout: TIMEOUTS.slowWork },
];

export const claudeInstaller: Installer = {
  id: 'claude',
  name: 'Claude Code',
  hasProjectScope: true,
  folder: claudeFolder,
  edits: (target) => [
    {
      ...hooksEdit(settingsFile(target), CLAUDE_HOOKS, (hook) => sourcingCommand(homeWord(target), 'claude', hook)),
      findObstacle: findNonStandardJson,
    },
  ],
  findPlugins,
  afterInstall: 'It takes effect in the next conversation.',
};

export function settingsFile({ env, project }: Target): string {
  return join(project ? join(project, '.claude') : claudeFolder(env), 'settings.json');
}

/** Those that Claude Code reads in a repository, the weakest first. */
export function settingsFiles(target: Target): string[] {
  const user = settingsFile({ ...target, project: undefined });
  return target.project ? [user, settingsFile(target), join(target.project, '.claude', 'settings.local.json')] : [user];
}

function findPlugins(target: Target): Plugin[] {
  const enabled = Object.assign({}, ...settingsFiles(target).map((file) => peekObject(file).enabledPlugins));
  return Object.keys(enabled)
    .filter((name) => name.startsWith('stalegreen@') && enabled[name])
    .map((name) => ({ name, removeCommand: `claude plugin uninstall ${quote(name)}` }));
}
