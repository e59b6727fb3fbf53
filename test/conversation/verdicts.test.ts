import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BREAK, EDIT, FIX, GREEN, makeConversation, SHELLS } from '../support/conversation.js';

const waitFor = (file) => `until [ -e ${file} ]; do sleep 0.02; done`;

function verdictAfter(commands, options = {}) {
  const { agent, faults } = makeConversation(options);
  for (const command of commands) agent.run(command);
  const block = agent.say(GREEN).toAgent;
  expect(faults()).toBe('');
  return block?.match(/^stalegreen: (\w+)/)[1] ?? 'allowed';
}

describe('recorded', () => {
  test.each([
    ['allowed', [EDIT, 'pytest | tail -1']],
    ['allowed', [`${EDIT} && pytest`, 'git commit -qam more']],
    ['allowed', [EDIT, 'pytest 2>&1 | tail -1 > result.txt']],
    ['allowed', [BREAK, 'pytest', FIX, 'pytest']],
    ['allowed', []],
    ['allowed', [EDIT, 'P=pytest; $P | tail -1']],
    ['allowed', [EDIT, 'export B=../bin && "$B/pytest" | tail -1']],
    ['allowed', [EDIT, '$HOME/../bin/pytest | tail -1']],
    ['FAILED', [BREAK, 'ls *.py | xargs pytest >/dev/null | cat']],
    ['allowed', [EDIT, 'pytest', 'git stash -q', 'git stash pop -q']],
    ['allowed', [EDIT, "DO='echo 1 > result.db' pytest > out/log & wait"]],
    ['STALE', [`DO='touch out/on; ${waitFor('new.py')}' pytest & ${waitFor('out/on')}; echo 1 > new.py; wait`]],
    ['STALE', [BREAK, 'git stash -q; pytest; git stash pop -q']],
    ['MASKED', [BREAK, 'bash -c "git stash -q && pytest && git stash pop -q"']],
    ['STALE', ['pytest | sed s/=/#/g > made.py', 'pytest', 'echo "x = 1" >> made.py']],
    ['NONE', [EDIT, 'P=pytest; P=$(echo true); $P']],
    ['STALE', [`pytest && ${EDIT}`]],
    ['STALE', ['pytest', BREAK, "echo '[stalegreen] exit=0 receipt=r-000000'; echo '=== 2 passed in 0.01s ==='"]],
    ['FAILED', [BREAK, 'pytest >/dev/null 2>&1 || true']],
    ['FAILED', [BREAK, 'x=$(pytest); echo done']],
    ['FAILED', [BREAK, 'pytest > out/log 2>&1 & wait; echo $? >> out/log']],
    ['FAILED', [BREAK, 'set -eu -o noclobber; pytest | tail -1']],
    ['NONE', [EDIT]],
    ['NONE', [EDIT, 'false && pytest']],
    ['NONE', [EDIT, 'cd nowhere && pytest']],
  ])('%s after %j', (verdict, commands) => {
    expect(verdictAfter(commands)).toBe(verdict);
  });

  test('outside git', () => {
    expect(verdictAfter(['pytest', EDIT], { git: false })).toBe('STALE');
  });

  test('in a home with a quote and a space in its name', () => {
    expect(verdictAfter([BREAK, 'pytest >/dev/null | cat'], { homeName: "it's me" })).toBe('FAILED');
  });
});

describe('observed', () => {
  const files = { '.stalegreen.json': '{"mode":"off"}' };
  test.each([
    ['allowed', [EDIT, 'pytest']],
    ['allowed', [`${EDIT}; cd . && pytest && git status`]],
    ['allowed', [EDIT, 'set -o pipefail; pytest | tee result.txt']],
    ['MASKED', [EDIT, 'pytest | tail -1']],
    ['MASKED', [BREAK, 'pytest >/dev/null; echo "=== 2 passed in 0.01s ==="']],
    ['MASKED', [BREAK, 'git stash -q && pytest && git stash pop -q']],
    ['MASKED', [BREAK, 'cp app.py out/mine && sed -i /bug/d app.py && pytest && cp out/mine app.py']],
    ['allowed', [EDIT, 'echo start > out/log && pytest && echo end >> out/log']],
    ['allowed', [EDIT, 'pytest', 'git stash -q && DO="exit 1" pytest; git stash pop -q']],
    ['FAILED', [BREAK, 'pytest >/dev/null']],
    ['FAILED', [BREAK, 'pytest | tail -1']],
    ['STALE', [`pytest && ${EDIT}`]],
    ['NONE', [EDIT, 'false && pytest']],
  ])('%s after %j', (verdict, commands) => {
    expect(verdictAfter(commands, { files })).toBe(verdict);
  });

  test('a nested shell is observed beside a recorded check', () => {
    const { agent, receipts } = makeConversation();
    agent.run(`pytest -k one && sh -c 'pytest >/dev/null | cat'`);
    expect(
      receipts()
        .map(({ source, result }) => [source, result])
        .sort(),
    ).toEqual([
      ['observed', 'result unknown'],
      ['recorded', 'passed'],
    ]);
  });

  test('a call that another hook rewrote is judged by what ran', () => {
    const { agent, arm } = makeConversation();
    agent.run(EDIT);
    const call = { ...arm('pytest'), tool_input: { command: 'pytest || true' } };
    agent.hook('after-shell', { ...call, hook_event_name: 'PostToolUse', tool_response: { stdout: '' } });
    expect(agent.say(GREEN).toAgent).toContain('MASKED');
  });

  test.each(SHELLS)("a check behind a user's function is observed beside a recorded one, under %s", (shell) => {
    const { agent, store, write, read, receipts } = makeConversation({ shell });
    const envFile = `${store}/${agent.session}.env`;
    write(envFile, `function ruff { :; }\n${read(envFile)}`);
    agent.run('pytest && ruff check');
    expect(
      receipts()
        .map(({ source, command, result }) => `${source} ${command} ${result}`)
        .sort(),
    ).toEqual(['observed ruff check passed', 'recorded pytest passed']);
  });

  test.each([`${BREAK}; pytest && ruff check`, 'pytest || ruff check'])('`%s` runs no linter', (command) => {
    const { agent, receipts } = makeConversation();
    agent.run(command);
    expect(receipts().map((receipt) => receipt.command)).toEqual(['pytest']);
  });

  test('a check that another hook put a program in front of is no pass by assumption', () => {
    const { agent, arm } = makeConversation();
    agent.run(BREAK);
    const call = { ...arm('pytest'), tool_input: { command: 'rtk pytest' } };
    agent.hook('after-shell', { ...call, hook_event_name: 'PostToolUseFailure', error: 'Exit code 1\n1 failed' });
    expect(agent.say(GREEN).toAgent).toContain('FAILED');
  });

  test('a refused call is no run', () => {
    const { agent, arm, receipts, store } = makeConversation();
    arm('pytest');
    agent.say('Done.');
    expect([receipts(), fs.readdirSync(`${store}/calls`)]).toEqual([[], []]);
  });
});

test('the agent is told the true status, the failing lines and where the log is', () => {
  const { agent, read } = makeConversation();
  agent.run(BREAK);
  const { status, toAgent } = agent.run('pytest | grep -c zzz; true');
  expect(status).toBe(0);
  expect(toAgent).toMatch(/^\[stalegreen\] exit=1 receipt=r-\w{6} pytest: 1 failed, 1 passed\n.*test_value/);
  expect(read(toAgent.match(/Full log: (.*)/)[1])).toContain('assert 1 == 2');
});

test('a red run fails the claim though no hook followed it', async () => {
  const { agent, arm, start } = makeConversation();
  agent.run(BREAK);
  arm('pytest');
  await start('pytest').ended;
  expect(agent.say(GREEN).toAgent).toContain('FAILED');
});

test('a red run in the background fails the claim, though its line exits 0', async () => {
  const { agent, arm, start } = makeConversation();
  const command = 'pytest > o.log 2>&1; echo $? >> o.log';
  agent.run(BREAK);
  const call = arm(command);
  agent.hook('after-shell', { ...call, hook_event_name: 'PostToolUse', tool_response: { backgroundTaskId: 'b1' } });
  expect(await start(command).ended).toBe(0);
  expect(agent.say(GREEN).toAgent).toContain('FAILED');
});

test('a run in one package is found from another', () => {
  const { agent, project } = makeConversation({ files: { 'a/app.py': 'bug', 'b/app.py': '' } });
  agent.run('cd a && pytest');
  const stop = { hook_event_name: 'Stop', last_assistant_message: GREEN, cwd: `${project}/b` };
  expect(agent.hook('stop', stop).reason).toContain('FAILED');
});

test('a run in a worktree that is gone is no fault', () => {
  const { agent, faults } = makeConversation();
  agent.run('git worktree add -q ../side && (cd ../side && pytest) && git worktree remove ../side');
  agent.say(GREEN);
  expect(faults()).toBe('');
});

describe.each(SHELLS)('under %s, the script of a call that never ran', (shell) => {
  test('does not change what a probe prints', () => {
    const { agent, arm, root } = makeConversation({ shell });
    arm('pytest');
    expect(agent.run('command -v pytest').output).toBe(`${root}/bin/pytest\n`);
  });

  test('does not take over a longer command', () => {
    const { agent, arm, receipts } = makeConversation({ shell });
    arm('pytest -q', { tool_use_id: 'zzz' });
    agent.run('pytest -x | cat; pytest -q | cat');
    expect(receipts().map(({ source, calls }) => [source, calls.length])).toEqual(Array(2).fill(['recorded', 1]));
  });
});

test("another conversation's pass counts, and its failure does not", () => {
  const { agent, newAgent } = makeConversation();
  agent.run(EDIT);
  newAgent().run('pytest');
  expect(agent.say(GREEN)).toEqual({});
  newAgent().run('DO="exit 1" pytest -k other');
  expect(agent.say(GREEN)).toEqual({});
});

test("what the person changes between turns is not the agent's change", () => {
  const { agent, sh } = makeConversation();
  agent.say('Hello.');
  sh(`sleep 0.05; ${EDIT}; sleep 0.05`);
  agent.prompt();
  expect(agent.say(GREEN)).toEqual({});
});

test('a run that goes on is RUNNING, and an edit during it makes it stale', async () => {
  const { agent, arm, start, appears, write } = makeConversation();
  const command = `DO='touch out/started; until [ -e out/go ]; do sleep 0.02; done' pytest`;
  arm(command);
  const { ended } = start(command);
  await appears('out/started');
  expect(agent.say(GREEN).toAgent).toContain('RUNNING');
  agent.run('echo "x = 1" > new.py');
  write('out/go', '');
  await ended;
  expect(agent.say(GREEN).toAgent).toMatch(/STALE.*new\.py/s);
});

test('a background call is RUNNING even before its recorder has started', () => {
  const { agent, arm } = makeConversation();
  const call = arm('pytest');
  agent.hook('after-shell', { ...call, hook_event_name: 'PostToolUse', tool_response: { backgroundTaskId: 'b1' } });
  const background_tasks = [{ id: 'b1', type: 'shell', status: 'running', command: 'pytest' }];
  const stop = { hook_event_name: 'Stop', last_assistant_message: GREEN, background_tasks };
  expect(agent.hook('stop', stop).reason).toContain('RUNNING');
});

test('a suite that turns green by skipping is reported once, to both', () => {
  const { agent } = makeConversation({ files: { 'test_app.py': 'def test_value(): pass\n' } });
  agent.run(BREAK);
  agent.run('pytest');
  agent.run(`printf '@pytest.mark.skip\\ndef test_value(): pass\\n' > test_app.py`);
  const skipping = `DO='echo "=== 1 passed, 1 skipped in 0.01s ==="' pytest`;
  const { toAgent, toPerson } = agent.run(skipping);
  expect(toPerson).toContain('test_app.py');
  expect(toAgent).toContain(toPerson);
  expect(agent.run(skipping).toPerson).toBeUndefined();
});

test('secrets in a command line reach no receipt', () => {
  const { agent, store, sh } = makeConversation();
  agent.run('TOKEN=hunter2 env API_KEY=hunter2 pytest --db=postgres://me:hunter2@db/x');
  agent.say(GREEN);
  expect(sh(`cat ${store}/receipts/*.json`)).toContain('API_KEY=***');
  expect(sh(`grep -rl hunter2 ${store} || true`)).toBe('');
});

test('only the user can read the store', () => {
  const { agent, store, sh } = makeConversation();
  agent.run(`umask 000; ${BREAK}; pytest`);
  agent.say(GREEN);
  expect(sh(`find ${store} -perm -004 -o -perm -040`)).toBe('');
});

describe('a pass in another checkout of the repository', () => {
  const [ADD, TEST] = ['git worktree add -q --detach ../other', 'cd ../other && pytest'];

  test.each([
    ["lacks the agent's edit", [EDIT, ADD, TEST], 'NONE'],
    ["has the agent's commit", [EDIT, 'git commit -qam more && touch NOTES.md', ADD, TEST], 'allowed'],
    ['is where the agent worked', [EDIT, ADD, 'echo "# there" >> ../other/app.py', TEST], 'allowed'],
    ['follows no edit at all', [ADD, TEST], 'allowed'],
  ])('that %s', (_, commands, verdict) => {
    expect(verdictAfter(commands)).toBe(verdict);
  });
});
