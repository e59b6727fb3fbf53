import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { quote } from '../../src/shell/quote.js';
import { EDIT, GREEN, isRunning, makeConversation, SHELLS, until } from '../support/conversation.js';

const doing = (script) => `DO=${quote(script)} pytest`;
/** Long enough for the recorder to have posted its sentinel. */
const SETTLED = 500;
const COUNT_SIGNALS = `trap 'echo got >> out/signals' TERM; echo $$ $PPID > out/draft; mv out/draft out/pids
  until [ -e out/go ]; do sleep 0.02; done`;

describe.each(SHELLS)('under %s', (shell) => {
  function recorded(command, options = {}) {
    const conversation = makeConversation({ shell, ...options });
    const result = conversation.agent.run(command);
    expect(conversation.receipts().map(({ source }) => source)).toEqual(['recorded']);
    return { ...conversation, ...result };
  }

  test('arguments, stdin, both streams and the status survive', () => {
    const runner = doing('printf "[%s]" "$@"; cat; echo warn >&2; exit 7');
    const { read, status } = recorded(`echo in | ${runner} -k 'a and not b' '' '$x' >out/1 2>out/2`);
    expect([read('out/1'), read('out/2'), status]).toEqual(['[-k][a and not b][][$x]in\n', 'warn\n', 7]);
  });

  test('joined streams keep their order, and /dev/stderr opens', () => {
    expect(recorded(`${doing('echo 1; echo 2 >/dev/stderr; echo 3')} 2>&1 | cat`).output).toBe('1\n2\n3\n');
  });

  test('binary output passes byte for byte', () => {
    const { sh } = recorded(`head -c 3000000 /dev/urandom > out/in; ${doing('cat out/in')} | cat > out/copy`);
    expect(sh('cmp out/in out/copy')).toBe('');
  });

  test('the runner gets the environment that it would have had', () => {
    const command = `export NODE_OPTIONS=--no-such-flag NODE_DEBUG=; set -a; A='x y' ${doing('env | grep -v ^CLAUDE | sort')} | cat`;
    const { output, run } = recorded(command);
    expect(output).toBe(run(shell, ['-c', `eval ${quote(command)}`]).stdout);
  });

  test('extra descriptors and process substitutions reach the runner', () => {
    const { read, output } = recorded(`${doing('echo three >&3; cat "$1"')} <(echo substituted) 3>out/3`);
    expect([read('out/3'), output]).toEqual(['three\n', 'substituted\n']);
  });

  test('the runner finishes though its reader goes away', () => {
    const { output, receipts } = recorded(`${doing('seq 200000; exit 3')} | head -1`);
    expect([output, receipts()[0].exit]).toEqual(['1\n', 3]);
  });

  test('a daemon left behind does not hold the command, and its output still arrives', async () => {
    const daemon = '(for i in $(seq 500); do [ -e out/go ] && break; sleep 0.02; done; echo late) & echo early';
    const { read, write } = recorded(`${doing(daemon)} >out/log 2>&1`);
    expect(read('out/log')).toBe('early\n');
    write('out/go', '');
    await until(() => read('out/log') === 'early\nlate\n');
  });

  test("a daemon's output does not get into the next run's", async () => {
    const daemon = '(until [ -e out/go ]; do sleep 0.02; done; echo late; touch out/said) &';
    const next = 'touch out/go; until [ -e out/said ]; do sleep 0.02; done; echo next';
    const { agent, read } = recorded(`${doing(daemon)} >out/first 2>&1`);
    agent.run(`${doing(next)} >out/second 2>&1`);
    expect(read('out/second')).toBe('next\n');
    await until(() => read('out/first') === 'late\n');
  });

  test('a runner that dies by a signal takes the recorder with it', () => {
    const { status, receipts } = recorded(`${doing('kill -TERM $$')}; exit $?`);
    expect([status, receipts()[0].state]).toEqual([143, 'interrupted']);
  });

  test('`kill $!` reaches a runner in the background', () => {
    const runner = doing('touch out/started; exec sleep 30');
    const { output } = recorded(
      `${runner} & until [ -e out/started ]; do sleep 0.02; done; kill $!; wait $!; echo "=$?"`,
    );
    expect(output).toContain('=143');
  });

  test('a runner that appears on PATH mid-command is recorded', () => {
    const files = { 'venv/bin/mypy': '#!/bin/sh\nexit 1\n' };
    expect(recorded('PATH=$PWD/venv/bin:$PATH; mypy . | cat', { files }).toAgent).toContain('exit=1');
  });

  test("an alias is followed, and a user's function is left alone", () => {
    const { agent, arm, run, receipts } = makeConversation({ shell });
    const aliases = shell === 'bash' ? 'shopt -s expand_aliases' : ':';
    const play = (setup, command) => {
      arm(command);
      return run(shell, ['-c', `${aliases}\n${setup}\n${agent.script(command)}`]).stdout;
    };
    expect(play('function pytest { echo mine; }', 'pytest -q')).toBe('mine\n');
    expect(play('alias mypy=\'DO="echo \\$1" pytest -x\'', 'mypy .')).toBe('-x\n');
    expect(play("alias mypy='CI=1 pytest -x'", 'mypy src')).toContain('2 passed');
    expect(receipts().map(({ command }) => command)).toContain('pytest -x src');
  });

  test.each(['command -v pytest && pytest', 'type pytest; pytest', 'which pytest; pytest', 'rspec; echo $?'])(
    '`%s` prints what it would without us',
    (command) => {
      const { agent, run } = makeConversation({ shell });
      const numberless = (text) => text.replace(/line \d+/, 'line');
      expect(numberless(agent.run(command).output)).toBe(
        numberless(run(shell, ['-c', `exec 2>&1; eval ${quote(command)}`]).stdout),
      );
    },
  );

  test('`set -x` shows none of our workings', () => {
    expect(recorded('set -x; pytest').output).not.toContain('stalegreen');
  });
});

test.each([
  ['the process group', ({ signalGroup }) => signalGroup('SIGTERM')],
  ['the recorder alone', (_, recorder) => process.kill(recorder, 'SIGTERM')],
])('a signal to %s reaches the runner once', async (_, send) => {
  const { arm, start, appears, read, write } = makeConversation();
  arm(doing(COUNT_SIGNALS));
  const job = start(doing(COUNT_SIGNALS));
  await appears('out/pids');
  const [runner, recorder] = read('out/pids').split(' ').map(Number);
  await sleep(SETTLED);
  send(job, recorder);
  await appears('out/signals');
  await sleep(SETTLED);
  write('out/go', '');
  await until(() => !fs.existsSync(`/proc/${runner}/cwd`));
  expect(read('out/signals')).toBe('got\n');
});

test('a recorder that is killed outright leaves no orphan, no pass and no stuck run', async () => {
  const { agent, arm, start, appears, read, run } = makeConversation();
  agent.run(EDIT);
  arm(doing(COUNT_SIGNALS));
  const { ended } = start(doing(COUNT_SIGNALS));
  await appears('out/pids');
  const [runner, recorder] = read('out/pids').split(' ').map(Number);
  await sleep(SETTLED);
  process.kill(recorder, 'SIGKILL');
  await ended;
  await until(() => !isRunning(runner) || run('ps', ['-o', 'stat=', '-p', `${runner}`]).stdout.startsWith('Z'));
  expect(agent.say(GREEN).toAgent).toContain('MASKED');
});

test('a long log keeps its head and its tail, and the summary is still read', () => {
  const { agent, read } = makeConversation({ files: { '.stalegreen.json': '{"maxLogBytes":2000}' } });
  const { toAgent } = agent.run(`${doing('seq 100000; echo "=== 1 failed in 0.01s ==="; exit 1')} >/dev/null`);
  const log = read(toAgent.match(/Full log: (.*)/)[1]);
  expect(log).toMatch(/^1\n2\n.*bytes left out.*\n100000\n=== 1 failed/s);
  expect(log.length).toBeLessThanOrEqual(2000);
});

test.each([['dash'], ['bash', '--posix']].filter(([shell]) => fs.existsSync(`/bin/${shell}`)))(
  'the prelude stays out of the way under %s %s',
  (shell, ...flags) => {
    const { agent, arm, run, receipts } = makeConversation();
    arm('pytest');
    const { stdout, stderr } = run(shell, [...flags, '-euc', agent.script('pytest')], {
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    expect([stdout, stderr, receipts()]).toEqual(['=== 2 passed in 0.01s ===\n', '', []]);
  },
);
