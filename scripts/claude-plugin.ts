import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { CLAUDE_HOOKS } from '../src/adapters/claude/install.js';
import { PORTABLE_HOME, sourcingCommand } from '../src/install/hook-command.js';
import { hooksEdit } from '../src/install/hooks-file.js';

const SET_UP = 'node "${CLAUDE_PLUGIN_ROOT}/hooks/plugin-setup.cjs" </dev/null >/dev/null 2>&1';

/** Makes dist/ a Claude Code plugin, which .claude-plugin/marketplace.json offers. */
export async function buildClaudePlugin(bundleOptions: BuildOptions): Promise<void> {
  const { name, version, description, license, keywords } = manifest;
  const plugin = { name, version, description, author: { name: 'The stalegreen authors' }, license, keywords };
  write('dist/.claude-plugin/plugin.json', `${JSON.stringify(plugin, null, 2)}\n`);
  const hooks = hooksEdit('dist/hooks/hooks.json', CLAUDE_HOOKS, pluginCommand);
  write(hooks.file, hooks.add(undefined));
  await build({ ...bundleOptions, entryPoints: ['src/adapters/claude/plugin-setup.ts'], outdir: 'dist/hooks' });
}

function pluginCommand(hook: string): string {
  const command = sourcingCommand(PORTABLE_HOME, 'claude', hook);
  return hook === 'session' ? `${SET_UP}; ${command}` : command;
}

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
