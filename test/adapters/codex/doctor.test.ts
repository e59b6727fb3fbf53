import { expect, test } from 'vitest';
import { codexDoctor } from '../../../src/adapters/codex/doctor.js';
import { anyShellCommand } from '../../../src/install/hook-command.js';
import { makeSandbox } from '../../support/sandbox.js';

/** `listing` is given one of our hooks, trusted, and returns what a stand-in for `codex app-server` is to answer. */
function inspect(listing, { homeName = 'home' } = {}) {
  const { root, home, store, project, env, write } = makeSandbox({ git: false, homeName });
  const command = anyShellCommand('/store', 'codex', 'stop');
  const ours = { command, sourcePath: `${home}/.codex/hooks.json`, enabled: true, trustStatus: 'trusted' };
  const reply = write(`${root}/reply`, `${JSON.stringify({ id: 2, result: { data: [listing(ours)] } })}\n`);
  const program = write(`${root}/codex`, `#!/bin/sh\ncat ${reply}; cat >/dev/null\n`);
  return codexDoctor.inspect({ program, target: { home: store, env, project }, scopes: [{ home: store, env }] });
}

test("our hooks' trust does not depend on that of others", async () => {
  const findings = await inspect((ours) => ({
    hooks: [ours, { ...ours, command: 'other', trustStatus: 'untrusted' }],
  }));
  expect(findings).toMatchObject([{ level: 'ok', topic: 'trust' }]);
});

test.each([{ trustStatus: 'untrusted' }, { trustStatus: 'modified' }, { enabled: false }])(
  'a hook with %j is a problem',
  async (change) => {
    const findings = await inspect((ours) => ({ hooks: [ours, { ...ours, ...change }] }));
    expect(findings).toMatchObject([
      { level: 'problem', text: expect.stringContaining('1 of the 2'), fix: expect.stringContaining('/hooks') },
    ]);
  },
);

test('when Codex lists none, the cause is its own complaint or else the feature flag', async () => {
  const complaining = await inspect(({ sourcePath }) => ({ hooks: [], warnings: [`failed to parse ${sourcePath}`] }));
  expect(complaining).toMatchObject([{ level: 'problem', text: expect.stringContaining('failed to parse') }]);
  expect(await inspect(() => ({ hooks: [] }))).toMatchObject([{ fix: 'codex features enable hooks' }]);
});

test('an answer of another shape leaves the trust unknown', async () => {
  expect(await inspect(() => ({}))).toMatchObject([{ level: 'warning', text: expect.stringContaining('unknown') }]);
});

test("a home that Codex's rules cannot name gets a warning", async () => {
  const findings = await inspect((ours) => ({ hooks: [ours] }), { homeName: 'a$b' });
  expect(findings[1]).toMatchObject({ level: 'warning', text: expect.stringContaining('only observed') });
});
