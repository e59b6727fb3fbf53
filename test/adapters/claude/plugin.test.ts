import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listHandlers } from '../../../src/install/hooks-file.js';
import { commandsIn, makeMachine } from '../../support/machine.js';
import { PACKAGE_ROOT } from '../../support/sandbox.js';

const readJson = (...names) => JSON.parse(fs.readFileSync(path.join(...names), 'utf8'));
const PLUGIN = path.join(PACKAGE_ROOT, readJson(PACKAGE_ROOT, '.claude-plugin/marketplace.json').plugins[0].source);
const { version } = readJson(PACKAGE_ROOT, 'package.json');

function startConversation({ run, root, tools }) {
  const env = {
    CLAUDE_PLUGIN_ROOT: PLUGIN,
    CLAUDE_ENV_FILE: `${root}/env.sh`,
    PATH: `${tools}:${path.dirname(process.execPath)}`,
  };
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'one', source: 'startup', cwd: root });
  return run('sh', ['-c', commandsIn(`${PLUGIN}/hooks/hooks.json`).SessionStart], { env, input });
}

test('the plugin has the version of the package and the hooks of the settings', () => {
  const { home, succeed, read } = makeMachine();
  succeed('install', '--claude');
  const hooksIn = (file) =>
    listHandlers(read(file)).map((handler) => ({ ...handler, fields: { ...handler.fields, command: '' } }));
  expect(hooksIn(`${PLUGIN}/hooks/hooks.json`)).toEqual(hooksIn(`${home}/.claude/settings.json`));
  expect(readJson(PLUGIN, '.claude-plugin/plugin.json').version).toBe(version);
});

test('its first conversation needs no install', () => {
  const machine = makeMachine();
  expect(startConversation(machine)).toMatchObject({ status: 0, stderr: '' });
  expect(machine.read(`${machine.root}/env.sh`)).toContain(`${machine.store}/runtime/prelude.sh`);
  expect(machine.read(`${machine.store}/runtime/node-path`)).toBe(`${process.execPath}\n`);
});

test.each([
  ['replaces an older runtime', '0.0.9', version],
  ['leaves a newer runtime alone', '100.0.0', '100.0.0'],
])('it %s', (_, installed, expected) => {
  const machine = makeMachine();
  machine.succeed('install', '--codex');
  const file = machine.write(`${machine.store}/runtime/version`, `${installed}\n`);
  startConversation(machine);
  expect(machine.read(file)).toBe(`${expected}\n`);
});
