import { join } from 'node:path';
import { ownFile } from '../../install/edits.js';
import { anyShellCommand, homeWord } from '../../install/hook-command.js';
import { type Hook, hooksEdit, listHandlers } from '../../install/hooks-file.js';
import { findNonStandardJson, readObject } from '../../install/json-text.js';
import { TIMEOUTS } from '../../install/timeouts.js';
import type { FileChange, FileEdit, Installer, Target } from '../../install/types.js';
import { layout } from '../../receipts/layout.js';
import { codexFolder } from './folder.js';

/** Codex asks for trust again when a command, matcher or timeout changes: leave these alone between versions. */
const CODEX_HOOKS: Hook[] = [
  { event: 'UserPromptSubmit', name: 'prompt', timeout: TIMEOUTS.slowWork },
  { event: 'PreToolUse', matcher: 'Bash', name: 'before-shell', timeout: TIMEOUTS.slowWork },
  { event: 'PostToolUse', matcher: 'Bash', name: 'after-shell', timeout: TIMEOUTS.slowWork },
  { event: 'PostToolUse', matcher: 'Edit|Write', name: 'edit', timeout: TIMEOUTS.bookkeeping },
  { event: 'PermissionRequest', name: 'permission', timeout: TIMEOUTS.slowWork },
  { event: 'Stop', name: 'stop', timeout: TIMEOUTS.slowWork },
  { event: 'SubagentStop', name: 'stop', timeout: TIMEOUTS.slowWork },
];

export const HOW_TO_TRUST = 'start `codex` and trust them at "Hooks need review", or type /hooks there';

export const codexInstaller: Installer = {
  id: 'codex',
  name: 'Codex',
  hasProjectScope: true,
  folder: codexFolder,
  edits: (target) => [
    // Without the rule, calls are only observed. On Windows they run in PowerShell, which cannot source the prelude.
    ...(process.platform === 'win32' ? [] : [ruleEdit(target)]),
    {
      ...hooksEdit(hooksFile(target), CODEX_HOOKS, (hook) => anyShellCommand(homeWord(target), 'codex', hook)),
      findObstacle,
    },
  ],
  afterInstall: `Codex skips hooks until you trust them. Once: ${HOW_TO_TRUST}.`,
  afterUninstall: (changes) =>
    changes.some(movesOtherHooks)
      ? `Other hooks moved up, so Codex wants them trusted again: ${HOW_TO_TRUST}.`
      : undefined,
};

export function hooksFile({ env, project }: Target): string {
  return join(project ? join(project, '.codex') : codexFolder(env), 'hooks.json');
}

/** Always in the user's folder, since it names a path of this machine. */
export function ruleEdit({ home, env }: Target): FileEdit {
  return ownFile(join(codexFolder(env), 'rules', 'stalegreen.rules'), 'the rule for the prelude', rulesText(home));
}

function rulesText(home: string): string {
  return `# Written by \`stalegreen install\`. Checks run as \`. <prelude>; <the agent's command>\`.
# This allows that first command alone, so that your own rules still decide about the rest.
prefix_rule(pattern=[".", ${JSON.stringify(layout.prelude(home))}], decision="allow")
`;
}

function findObstacle(text: string): string | undefined {
  if (text.startsWith('\uFEFF')) return 'a byte order mark';
  const stray = Object.keys(readObject(text)).find((key) => key !== 'hooks' && key !== 'description');
  return stray === undefined ? findNonStandardJson(text) : `the key ${JSON.stringify(stray)}`;
}

function movesOtherHooks({ file, before, after }: FileChange): boolean {
  const positions = (text: string | undefined) =>
    listHandlers(text).flatMap(({ name, event, groupIndex, index }) => (name ? [] : `${event}:${groupIndex}:${index}`));
  return file.endsWith('.json') && positions(before).join() !== positions(after).join();
}
