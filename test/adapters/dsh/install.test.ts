import { expect, test } from 'vitest';
import { makeMachine } from '../../support/machine.js';

const LOAD = `const loader = await import('stalegreen-dsh'); await loader.apply('ctx', { mode: 'off' }); console.log('started');`;

function loadWith(plugin) {
  const { home, store, succeed, write, run } = makeMachine({}, { homeName: "it's me #1" });
  succeed('install', '--dsh');
  write(`${store}/runtime/dsh.mjs`, plugin);
  return { store, ...run(process.execPath, ['--input-type=module', '-e', LOAD], { cwd: `${home}/.dsh` }) };
}

test('the loader hands the plugin its context, its config and the home', () => {
  const { store, stdout } = loadWith('export const apply = (...args) => console.log(JSON.stringify(args));');
  expect(stdout).toBe(`${JSON.stringify(['ctx', { mode: 'off', home: store }])}\nstarted\n`);
});

test.each([
  ['does not parse', 'export const ('],
  ['is empty', ''],
  ['throws', 'export function apply() { throw new Error(); }'],
  ['rejects', 'export async function apply() { throw new Error(); }'],
])('DSH can still start when the plugin %s', (_, plugin) => {
  expect(loadWith(plugin)).toMatchObject({ status: 0, stdout: 'started\n', stderr: '' });
});
