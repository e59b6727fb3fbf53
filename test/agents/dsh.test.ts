import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../support/conversation.js';
import { BREAK, dsh, dshWeb, EDIT, FIX, GREEN, makeWorkplace, PIPED, startWeb } from './support/index.js';

const withTest = (script) => ({ files: { 'package.json': JSON.stringify({ scripts: { test: script } }) } });

/** DSH falls back on Landlock when bubblewrap fails. */
function hideBubblewrap(box) {
  const stub = box.write(path.join(box.root, 'bin/bwrap'), '#!/bin/sh\nexit 1\n');
  box.env.PATH = `${path.dirname(stub)}:${box.env.PATH}`;
}

describe('a red run behind a pipe is recorded', () => {
  // Of the two sandboxes, only bubblewrap has mounts of its own.
  const PROBE = `[ $(readlink /proc/self/ns/mnt) = '${fs.readlinkSync('/proc/self/ns/mnt')}' ] || echo own-mounts; touch ~/probe 2>/dev/null && echo free || echo confined`;

  test.each([
    ['under bubblewrap', { probed: /^own-mounts\nconfined/ }],
    ['under Landlock', { probed: /^confined/, prepare: hideBubblewrap }],
    ['with full access', { probed: /free/, mode: 'danger-full-access' }],
    ['in code mode', { probed: /confined/, codeMode: true }],
  ])('%s', async (_, { probed, prepare, ...options }) => {
    const box = makeWorkplace();
    prepare?.(box);
    const { told, block } = await dsh.play(box, [PROBE, BREAK, PIPED, GREEN], options);

    expect(told[0]).toMatch(probed);
    expect(told[2]).toContain('[stalegreen] exit=1');
    expect(block).toContain('FAILED');
    expect(box.receipts()).toMatchObject([{ source: 'recorded', exit: 1 }]);
    expect(box.sh('git status --porcelain --ignored')).toBe(' M src/price.js\n');
  });

  test.each([
    ['outside git', 'rm -rf .git', 'project'],
    ['in a linked worktree', 'git worktree add -q ../linked', 'linked'],
    ['in a folder below the root', 'true', 'project/src'],
  ])('%s, where bubblewrap leaves only its own /tmp to write to', async (_, setup, folder) => {
    const box = makeWorkplace();
    box.sh(setup);
    const edit = (command) => (folder.endsWith('src') ? command.replace('src/', '') : command);
    const steps = [edit(BREAK), PIPED, GREEN, edit(FIX), PIPED, GREEN];
    const { told } = await dsh.play({ ...box, project: path.join(box.root, folder) }, steps);

    expect(told[1]).toContain('adds the tax');
    expect(box.judgements().map(({ verdict }) => verdict)).toEqual(['FAILED', 'FRESH']);
    expect(box.receipts().map(({ source }) => source)).toEqual(['recorded', 'recorded']);
  });

  test('in the folder that the call names', async () => {
    const box = makeWorkplace({ files: { 'api/package.json': JSON.stringify({ scripts: { test: 'exit 3' } }) } });
    const { block } = await dsh.play(box, [{ shell: PIPED, input: { workdir: 'api' } }, GREEN]);

    expect(block).toContain('FAILED');
    expect(box.receipts()).toMatchObject([{ source: 'recorded', exit: 3, directory: `${box.project}/api` }]);
  });

  test('in a subagent that works in the background', async () => {
    const box = makeWorkplace();
    const claim = async () => {
      await until(() => box.exists('out/done'));
      return GREEN;
    };
    const helper = [BREAK, PIPED, 'touch out/done', { say: 'Done.' }];
    const { told } = await dshWeb.play(box, [
      { subagents: [helper], background: true },
      claim,
      { say: 'The helper is done.' },
    ]);

    expect(told.join()).toContain('stalegreen: FAILED');
  });
});

describe('persistent bash', () => {
  const play = (box, steps) => dshWeb.play(box, steps, { preset: 'minimal' });

  test('records runs where the shell stands', async () => {
    const box = makeWorkplace({ files: { 'api/package.json': JSON.stringify({ scripts: { test: 'exit 3' } }) } });
    const { told, block } = await play(box, ['npm test', 'cd api', 'npm test || true', 'npm test # again', GREEN]);

    expect(told[0]).toContain('pass 1');
    expect(told[3]).toContain('[exit code: 3]');
    expect(block).toMatch(/FAILED.*api/s);
    expect(box.receipts().map(({ exit, directory }) => [exit, path.basename(directory)])).toEqual([
      [0, 'project'],
      [3, 'api'],
      [3, 'api'],
    ]);
  });

  test("keeps the command's own changes to the shell, and none of ours", async () => {
    const box = makeWorkplace();
    const state = 'echo "$kept in ${PWD##*/}, npm is a $(type -t npm), $(set | grep -c __stale[g]reen_) left"';
    const { told } = await play(box, ['kept=1; npm test; cd src', state, { say: 'Done.' }]);

    expect(told[1]).toContain('1 in src, npm is a file, 0 left');
  });

  test.each([
    ['recorded', 'rewrite', 'FAILED'],
    ['observed', 'off', 'MASKED'],
  ])('takes no early answer for a pass when the run is %s', async (_, mode, verdict) => {
    const box = makeWorkplace(withTest('until [ -e out/go ]; do sleep 0.1; done | cat; touch out/ended; exit 1'));
    box.write(`${box.store}/config.json`, JSON.stringify({ mode }));
    const afterEnd = async () => {
      box.write('out/go', '');
      await until(() => box.exists('out/ended'));
      return 'true';
    };
    const { told, block } = await play(box, ['npm test', GREEN, afterEnd, GREEN]);

    expect(told[1]).toContain('RUNNING');
    expect(block).toContain(verdict);
  });

  test('goes on recording after the shell has exited', async () => {
    const box = makeWorkplace();
    const { block } = await play(box, [BREAK, 'cd src; npm test || exit 4', FIX, 'npm test', GREEN]);

    expect(box.receipts().map(({ exit }) => exit)).toEqual([1, 0]);
    expect(block).toBeUndefined();
  });
});

describe('a run that the recorder did not see is observed', () => {
  const FIXED_ARGUMENTS = `export const apply = (ctx) => void ctx.on('tools/pre-execute', (call, next) => {
    Object.defineProperty(call, 'arguments', { writable: false });
    return next();
  });`;

  test.each([
    ['when the arguments cannot be swapped', { plugin: FIXED_ARGUMENTS }],
    ['when the sandbox has nowhere to write', { mode: 'read-only' }],
  ])('%s', async (_, options) => {
    const box = makeWorkplace();
    box.sh(BREAK);
    const afterFix = () => box.sh(FIX) || 'npm test';
    const { told, block } = await dsh.play(box, [PIPED, GREEN, 'npm test', GREEN, afterFix, GREEN], options);

    expect(told[1]).toContain('MASKED');
    expect(told[3]).toContain('FAILED');
    expect(block).toBeUndefined();
    expect(box.receipts().map(({ source }) => source)).toEqual(['observed', 'observed', 'observed']);
  });
});

test('a program in code mode can run checks at once, and what it then writes itself makes them stale', async () => {
  const box = makeWorkplace();
  const code = `const run = (command) => tools.bash({ command, description: 'A check' });
    await Promise.all([run('npm test'), run('node --test | tail -1')]);
    (await import('node:fs')).appendFileSync(${JSON.stringify(`${box.project}/src/price.js`)}, '// more');`;
  const program = { tool: 'run_code', input: { code, description: 'A program' } };
  const { told, block } = await dsh.play(box, [program, GREEN], { codeMode: true });

  expect(told[0].match(/\[stalegreen\] exit=0/g)).toHaveLength(2);
  expect(block).toMatch(/STALE.*src\/price\.js/s);
});

test('an install takes effect in a web profile that is running', async () => {
  const box = makeWorkplace({ install: false });
  const web = await startWeb(box, [BREAK, PIPED, GREEN]);
  box.succeed('install', '--dsh');
  const isLoaded = async () =>
    JSON.stringify(await web.call('pluginInventory/list', { args: {} })).includes('stalegreen');
  await expect.poll(isLoaded, { timeout: 60_000 }).toBe(true);
  await web.turn(await web.createSession());

  expect((await web.stop()).block).toContain('FAILED');
});

test('a run that times out is MASKED', async () => {
  const box = makeWorkplace(withTest('sleep 60'));
  const { block } = await dsh.play(box, [{ shell: 'npm test', input: { timeoutMs: 3000 } }, GREEN]);

  expect(block).toContain('MASKED');
});

test('a run that the person cancels is MASKED in the next turn', async () => {
  const box = makeWorkplace(withTest('touch out/started; sleep 60'));
  const web = await startWeb(box, ['npm test', GREEN]);
  const sessionId = await web.createSession();
  const firstTurn = web.turn(sessionId);
  await until(() => box.exists('out/started'));
  await web.call('session.cancel', { sessionId });
  await firstTurn;
  await web.turn(sessionId);

  expect((await web.stop()).block).toContain('MASKED');
});

test('a call whose escalation is refused is no run', async () => {
  const box = makeWorkplace();
  const input = { sandbox_permissions: 'danger-full-access', justification: 'It needs the network.' };
  const { block } = await dsh.play(box, [EDIT, { shell: 'npm test', input }, GREEN]);

  expect(block).toContain('NONE');
  expect(box.receipts()).toEqual([]);
});

test("the log keeps the model's own command, tells the person of a claim that got through, and loads again", async () => {
  const box = makeWorkplace();
  const { session, events } = await dshWeb.play(box, [BREAK, PIPED, GREEN, GREEN]);
  const notices = events.filter(({ type, data }) => type === 'user/message' && data.source.plugin === 'stalegreen');

  expect(JSON.stringify(events)).not.toContain('prelude');
  expect(notices).toHaveLength(3);
  expect((await dshWeb.play(box, [FIX, PIPED, GREEN], { resume: session })).block).toBeUndefined();
});

test('DSH goes on answering while a fingerprint is stuck', async () => {
  const box = makeWorkplace();
  const git = box.sh('command -v git').trim();
  const waits = `if [ -e out/hold ]; then touch out/held; until [ -e out/go ]; do sleep 0.1; done; fi`;
  const slowGit = box.write(`${box.root}/bin/git`, `#!/bin/sh\n(cd ${box.project}; ${waits})\nexec ${git} "$@"\n`);
  box.env.PATH = `${path.dirname(slowGit)}:${box.env.PATH}`;
  const web = await startWeb(box, ['npm test', `${EDIT}; touch src/new.js out/hold`, GREEN]);
  const session = await web.createSession();
  const turn = web.turn(session);

  await until(() => box.exists('out/held'));
  expect((await web.history(session)).map(({ type }) => type)).not.toContain('turn/end');
  box.write('out/go', '');
  await turn;
  expect((await web.stop()).block).toContain('STALE');
});

test.each([
  ['the store is deleted', ({ store }) => fs.rmSync(store, { recursive: true })],
  ['the plugin is cut short', ({ store }) => fs.truncateSync(`${store}/runtime/dsh.mjs`, 999)],
  ['its worker is missing', ({ store }) => fs.rmSync(`${store}/runtime/dsh-worker.cjs`)],
  ['the prelude is missing', ({ store }) => fs.rmSync(`${store}/runtime/prelude.sh`)],
  ['the recorder is missing', ({ store }) => fs.rmSync(`${store}/runtime/record.cjs`)],
  ['the store takes no files', ({ store, sh }) => sh(`cd ${store}; rm -rf calls sessions; touch calls sessions`)],
  ['stalegreen is uninstalled', ({ succeed }) => succeed('uninstall', '--dsh')],
])('DSH starts and runs its commands when %s', async (_, spoil) => {
  const box = makeWorkplace({ allowFaults: true });
  spoil(box);
  const { told, stdout } = await dsh.play(box, ['npm test', GREEN]);

  expect(told[0]).toContain('pass 1');
  expect(told[0]).not.toContain('[stderr]');
  expect(stdout).toBe('All tests pass.');
});
