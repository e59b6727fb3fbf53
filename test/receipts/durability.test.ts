import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sandboxFolders } from '../../src/adapters/claude/hooks.js';
import { spoolFolders } from '../../src/receipts/spool.js';
import { BREAK, EDIT, FIX, GREEN, makeConversation } from '../support/conversation.js';

/** Makes recorders fall back to the spool in TMPDIR, as in a sandbox. Returns that spool. */
function shutHomeSpool({ store, project, tmp, write }) {
  write(`${store}/spool`, '');
  return spoolFolders(store, project, sandboxFolders({ TMPDIR: tmp }))[1];
}

test.each(['the store', 'a spool'])(
  '32 recorders and hooks at once, through %s, lose and duplicate nothing',
  async (route) => {
    const conversation = makeConversation();
    const { agent, store, project, env, receipts, faults } = conversation;
    if (route === 'a spool') shutHomeSpool(conversation);
    const exec = (program, args, input = '') =>
      new Promise((resolve) =>
        execFile(program, args, { cwd: project, env }, (_, stdout) => resolve(stdout)).stdin.end(input),
      );

    const play = async (_, index) => {
      const command = `pytest -k case${index}x`;
      const call = { session_id: agent.session, cwd: project, tool_use_id: `c${index}`, agent_id: `a${index}` };
      const payload = JSON.stringify({
        ...call,
        hook_event_name: 'PostToolUse',
        tool_input: { command },
        tool_response: {},
      });
      const hook = (name) => exec('sh', [`${store}/runtime/hook.sh`, store, 'claude', name], payload);
      await hook('before-shell');
      await exec('bash', ['--norc', '-c', agent.script(command)]);
      return (await hook('after-shell')).match(/case\d+x/g);
    };
    const names = Array.from({ length: 32 }, (_, index) => [`case${index}x`]);
    expect(await Promise.all(names.map(play))).toEqual(names);
    expect(receipts().map(({ source, result }) => `${source} ${result}`)).toEqual(names.map(() => 'recorded passed'));
    expect(faults()).toBe('');
  },
);

test('a kill at any point of a red run gives no pass and no stuck run, and the next run works', async () => {
  const { agent, arm, start, cli } = makeConversation();
  agent.run('pytest');
  agent.run(BREAK);
  const began = performance.now();
  arm('pytest');
  await start('pytest').ended;
  const duration = performance.now() - began;
  for (const share of fc.sample(fc.integer({ min: 0, max: 70 }), { seed: 9, numRuns: 25, unbiased: true })) {
    arm('pytest');
    const { signalGroup, ended } = start('pytest');
    await sleep((duration * share) / 100);
    signalGroup('SIGKILL');
    await ended;
    // The shell's children die with it, but not in the same instant.
    await sleep(30);
    const [{ verdict }] = JSON.parse(cli(['check', '--json', '--message', GREEN]).stdout);
    expect(['FAILED', 'MASKED']).toContain(verdict);
  }
  agent.run(`${FIX}; pytest`);
  expect(agent.say(GREEN)).toEqual({});
});

test('any one file of the store cut short gives no pass and breaks no later run', () => {
  const { agent, store, sh, cli } = makeConversation();
  for (const command of ['pytest', EDIT]) agent.run(command);
  agent.say(GREEN);
  const files = sh(`find ${store} -type f -size +0 -not -path '*/runtime/*' -not -name '*.env'`).trim().split('\n');
  expect(files.length).toBeGreaterThan(5);
  for (const file of files) {
    const whole = fs.readFileSync(file);
    fs.writeFileSync(file, whole.subarray(0, whole.length / 2));
    const { stdout, stderr } = cli(['check', '--json', '--message', GREEN]);
    expect([file, stderr, JSON.parse(stdout)[0].verdict]).toEqual([file, '', expect.stringMatching(/STALE|NONE/)]);
    fs.writeFileSync(file, whole);
  }
  for (const file of files) fs.truncateSync(file, fs.statSync(file).size >> 1);
  expect(agent.run('pytest').toAgent).toContain('exit=0');
  expect(agent.say(GREEN)).toEqual({});
});

test('a store that takes no receipts leaves runs in the spool, where they still count', () => {
  const { agent, store, write } = makeConversation();
  write(`${store}/receipts`, '');
  agent.run(BREAK);
  expect(agent.run('pytest').output).toContain('1 failed');
  expect(agent.say(GREEN).toAgent).toContain('FAILED');
});

const canMount = spawnSync('unshare', ['-m', 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0;

test.runIf(canMount).each([
  ['full', 'cat /dev/zero > "$1/filler"'],
  ['read-only', 'mount -o remount,ro "$1"'],
])('with a %s store the command runs as ever and no claim is backed', (_, spoil) => {
  const { agent, store, root, project, run, sh } = makeConversation();
  agent.run('pytest');
  sh(`${BREAK}; cp -a ${store} ${root}/copy`);
  const call = { session_id: agent.session, cwd: project, tool_use_id: 'c', tool_input: { command: 'pytest' } };
  const stop = { ...call, hook_event_name: 'Stop', last_assistant_message: GREEN };
  const script = `mount -t tmpfs -o size=32m none "$1"; cp -a ${root}/copy/. "$1"; ${spoil} 2>/dev/null
    echo "$2" | sh "$1/runtime/hook.sh" "$1" claude before-shell; echo "hook=$?"
    bash --norc -c "$4"; echo "command=$?"
    echo "$3" | sh "$1/runtime/hook.sh" "$1" claude stop`;
  const args = [store, JSON.stringify(call), JSON.stringify(stop), agent.script('pytest')];
  const { stdout, stderr } = run('unshare', ['-m', 'bash', '--norc', '-c', script, 'bash', ...args]);
  expect(stderr).toBe('');
  expect(stdout).toMatch(/^hook=0\nFAILED test_app.*command=1\n\{"systemMessage":".*unbacked/s);
});

/** A finished run, left in a spool as a sandboxed recorder leaves it. */
async function spooledRun() {
  const conversation = makeConversation();
  const spool = shutHomeSpool(conversation);
  conversation.arm('pytest');
  await conversation.start('pytest').ended;
  const [id] = fs.readdirSync(spool);
  return { ...conversation, spool, id, folder: `${spool}/${id}` };
}

test.each([
  ['symlink', fs.symlinkSync],
  ['hard link', fs.linkSync],
])('a log that is a %s is not followed', async (_, link) => {
  const { folder, id, home, write, cli, receipts } = await spooledRun();
  fs.rmSync(`${folder}/log`);
  link(write(`${home}/secret`, 'private'), `${folder}/log`);
  expect(receipts()).toHaveLength(1);
  expect(cli(['receipts', id, '--log']).stdout).toBe('');
});

const SPOILS = {
  'a run that is no receipt': ({ folder }) =>
    fs.writeFileSync(`${folder}/run.json`, '{"receipt":{"id":"x"},"snapshots":[]}'),
  "a run under another's id": ({ folder, spool }) => fs.renameSync(folder, `${spool}/r-000000`),
  'a run that is a FIFO': ({ folder }) => fs.renameSync(`${folder}/stdout`, `${folder}/run.json`),
  'a spool that others can write': ({ spool }) => fs.chmodSync(spool, 0o777),
  'a spool that is a symlink'({ spool, root }) {
    fs.renameSync(spool, `${root}/elsewhere`);
    fs.symlinkSync(`${root}/elsewhere`, spool);
  },
  ...(process.getuid() === 0 && { "another user's run": ({ folder }) => fs.chownSync(folder, 4242, 4242) }),
};

test.each(Object.keys(SPOILS))('%s is not collected', async (name) => {
  const run = await spooledRun();
  SPOILS[name](run);
  expect(run.receipts()).toEqual([]);
});

test("a runner that walks the project does not come upon the spool in git's folder", () => {
  const { store, project, write, run } = makeConversation();
  const spool = spoolFolders(store, project).find((folder) => folder.startsWith(`${project}/.git/`));
  write(`${spool}/r-000000/found.test.js`, 'process.exit(1)');
  write('test/own.test.js', '');
  expect(run('node', ['--test']).status).toBe(0);
});

test("the spool in git's folder is not reached through a link", () => {
  const { store, project, sh } = makeConversation();
  sh('ln -s ../.. .git/stalegreen');
  expect(spoolFolders(store, project).filter((folder) => folder.startsWith(project))).toEqual([]);
});
