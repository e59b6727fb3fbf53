import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { listCodexHooks } from '../../src/adapters/codex/probe.js';
import { PACKAGE_ROOT } from '../support/sandbox.js';
import { HOST_BIN } from './support/hosts.js';
import { BREAK, claude, codex, dsh, GREEN, makeWorkplace, PIPED } from './support/index.js';

/** The package as it is published, outside the checkout. */
function copyOfPackage(box) {
  const folder = path.join(box.root, 'stalegreen');
  const { files } = JSON.parse(box.read(`${PACKAGE_ROOT}/package.json`));
  for (const name of ['package.json', ...files]) {
    fs.cpSync(path.join(PACKAGE_ROOT, name), path.join(folder, name), { recursive: true });
  }
  return folder;
}

async function succeeds(command) {
  const { exitCode, message } = await command;
  expect(exitCode, message).toBe(0);
}

async function expectOneRecordAndOneBlock(agent, box, options) {
  const { told, block } = await agent.play(box, [BREAK, PIPED, GREEN, GREEN], options);
  expect(told[1].match(/\[stalegreen\] exit=1/g)).toHaveLength(1);
  expect(told[2]).toContain('FAILED');
  expect(box.stops().filter(({ blocked }) => blocked)).toHaveLength(1);
  expect(block).toBeUndefined();
  expect(box.receipts()).toMatchObject([{ source: 'recorded' }]);
}

test("the marketplace and its plugin pass Claude Code's strict validation", async () => {
  const box = makeWorkplace({ install: false });
  const folder = copyOfPackage(box);
  for (const target of [folder, `${folder}/dist`]) {
    await succeeds(claude.command(box, ['plugin', 'validate', '--strict', target]));
  }
});

describe.each([
  ['alone', false],
  ['beside `install`', ['--all']],
])('a plugin %s records and blocks once', (_, install) => {
  test("from Claude Code's marketplace", async () => {
    const box = makeWorkplace({ install });
    await succeeds(claude.command(box, ['plugin', 'marketplace', 'add', copyOfPackage(box)]));
    await succeeds(claude.command(box, ['plugin', 'install', 'stalegreen@stalegreen']));
    await expectOneRecordAndOneBlock(claude, box);
  });

  test('from `dsh plugin add`', async () => {
    const box = makeWorkplace({ install });
    const withPnpm = { PATH: `${HOST_BIN}:${box.env.PATH}` };
    await succeeds(dsh.command(box, ['plugin', '--profile', 'headless', 'add', copyOfPackage(box)], withPnpm));
    await expectOneRecordAndOneBlock(dsh, box);
  });
});

describe.each([
  ['alone', false],
  ["beside the user's", ['--all']],
])("a repository's hooks %s record and block once", (_, install) => {
  test.each([claude, codex])('in $id', async (agent) => {
    const box = makeWorkplace({ install });
    box.write(`${box.home}/.codex/config.toml`, `[projects."${box.project}"]\ntrust_level = "trusted"\n`);
    box.succeed('install', `--${agent.id}`, '--project');
    await expectOneRecordAndOneBlock(agent, box);
  });
});

test('Codex skips the hooks until they are trusted, and the trust outlasts a reinstall from elsewhere', async () => {
  const box = makeWorkplace({ install: ['--codex'] });
  const doctor = () => box.cli(['doctor', '--codex'], { env: { PATH: `${box.env.PATH}:${HOST_BIN}` } });
  expect((await codex.play(box, ['npm test', { say: 'Done.' }], { reviewHooks: true })).told[0]).not.toContain(
    'receipt=',
  );
  expect(doctor()).toMatchObject({ status: 1, stdout: expect.stringContaining('/hooks') });

  // What Codex writes when the person trusts them.
  const { hooks } = await listCodexHooks(path.join(HOST_BIN, 'codex'), box.project, box.env);
  const trust = hooks.map(({ key, currentHash }) => `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
  box.write(`${box.home}/.codex/config.toml`, trust.join(''));

  box.succeed('uninstall', '--codex');
  const otherNode = path.join(HOST_BIN, 'node');
  expect(box.run(otherNode, [`${copyOfPackage(box)}/bin/stalegreen.cjs`, 'install', '--codex']).status).toBe(0);
  await expectOneRecordAndOneBlock(codex, box, { reviewHooks: true });
  expect(doctor()).toMatchObject({ status: 0 });
});
