import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BREAK, EDIT, FIX, GREEN, makeConversation } from '../support/conversation.js';
import { CLI, makeSandbox } from '../support/sandbox.js';

test('demo plays STALE, FAILED and FRESH, and leaves nothing behind', () => {
  const { cli, home, tmp } = makeSandbox();
  const before = fs.readdirSync(home);
  const { status, stdout } = cli(['demo']);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/STALE.*exit=1.*FAILED.*FRESH/s)]);
  expect([fs.readdirSync(home), fs.readdirSync(tmp)]).toEqual([before, []]);
});

test('run and check make a gate without any agent', () => {
  const { cli, sh } = makeConversation();
  const gate = () => {
    const { status, stdout } = cli(['check']);
    return [status, stdout.split(':')[0]];
  };
  sh(BREAK);
  const red = cli(['run', '--', 'pytest', '-q']);
  expect([red.status, red.stdout, red.stderr]).toEqual([
    1,
    expect.stringContaining('1 failed'),
    expect.stringContaining('exit=1'),
  ]);
  expect(gate()).toEqual([1, 'FAILED']);
  sh(FIX);
  cli(['run', '--', 'pytest']);
  expect(gate()).toEqual([0, 'FRESH']);
  sh(EDIT);
  expect(gate()).toEqual([1, 'STALE']);
});

test('run says so when the command is no check, or cannot start', () => {
  const { cli } = makeSandbox();
  expect(cli(['run', '--', 'echo', 'hi'])).toMatchObject({
    status: 0,
    stdout: 'hi\n',
    stderr: expect.stringContaining('no known check'),
  });
  expect(cli(['run', '--', 'rspec'])).toMatchObject({
    status: 127,
    stderr: expect.stringContaining('cannot run `rspec`'),
  });
});

test("check judges the last conversation's claim, which a run by hand can back", () => {
  const { agent, cli } = makeConversation();
  for (const command of ['pytest', EDIT]) agent.run(command);
  agent.say(GREEN);
  expect(JSON.parse(cli(['check', '--json']).stdout)).toMatchObject([
    {
      claim: { category: 'test', scope: 'all', qualified: false },
      evidence: { command: 'pytest' },
      freshness: { fresh: false, changed: ['app.py'] },
      verdict: 'STALE',
      action: 'block',
    },
  ]);
  cli(['run', '--', 'pytest']);
  expect(cli(['check']).status).toBe(0);
  expect(cli(['check', '--message', 'Lint is clean.']).stdout).toMatch(/^NONE.*claim: lint.*rule: +nothing-ran/s);
});

test('receipts lists runs, and shows one with its log', () => {
  const { agent, cli, receipts } = makeConversation();
  for (const command of ['pytest', BREAK, 'pytest -x']) agent.run(command);
  const [green, red] = receipts();
  expect(cli(['receipts']).stdout.split('\n')).toEqual([
    expect.stringMatching(/^ID +AGE +COMMAND +RESULT +COUNTS +HOLDS$/),
    expect.stringMatching(`^${green.id} +\\d+s +pytest +passed +2 passed +no, 1 file changed$`),
    expect.stringMatching(`^${red.id} +\\d+s +pytest -x +failed +1 failed, 1 passed +yes$`),
    '',
  ]);
  expect(cli(['receipt', red.id]).stdout).toMatch(/Result +failed, exit 1.*Failing +test_app.py::test_value/s);
  expect(cli(['receipts', red.id, '--log']).stdout).toContain('assert 1 == 2');
  expect(cli(['receipts', '--session', agent.session.slice(0, 8)]).stdout).toContain(red.id);
  expect(JSON.parse(cli(['receipts', '--session', 'other', '--json']).stdout)).toEqual([]);
});

test('status shows each check and what changed since, or one line', () => {
  const { agent, cli } = makeConversation({ files: { Makefile: 'lint:\n\t@true\n' } });
  expect(cli(['status', '--line']).stdout).toBe('\n');
  for (const command of ['pytest -k value', 'pytest', 'pytest', EDIT, 'make lint']) agent.run(command);
  expect(cli(['status']).stdout).toMatch(/^KIND.*\ntest +pytest +passed.*app\.py\nlint +make lint +passed.*nothing\n$/);
  expect(cli(['status', '--line']).stdout).toBe('test stale · lint ✓\n');
});

test('foreign text sends no escape sequence to the terminal', () => {
  const { agent, cli, receipts, write } = makeConversation();
  const hostile = '\u001b]0;title\u0007\u001b[2J\u009b1m';
  agent.run(`DO='echo "$2"; exit 1' pytest -k '${hostile}'`);
  write(`${hostile}.py`, '');
  const [{ id }] = receipts();
  const commands = [
    ['receipts'],
    ['receipts', id],
    ['receipts', id, '--log'],
    ['receipts', '--json'],
    ['status'],
    ['check'],
  ];
  for (const args of commands) expect(cli(args).stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('tables fit a narrow terminal, NO_COLOR wins, and a closed pipe is no error', () => {
  const { agent, cli, run } = makeConversation();
  agent.run(`DO='seq 200000' pytest -k ${'long_'.repeat(40)} >/dev/null`);
  const narrow = cli(['receipts'], { env: { COLUMNS: '50', NO_COLOR: '1', FORCE_COLOR: '1' } }).stdout;
  expect(Math.max(...narrow.split('\n').map((line) => line.length))).toBeLessThanOrEqual(50);
  expect(narrow).toMatch(/^r-\w{6} .*passed/s);
  const piped = run('bash', ['--norc', '-c', `set -o pipefail; node ${CLI} receipts --log | head -1`]);
  expect(piped).toMatchObject({ status: 0, stdout: '1\n', stderr: '' });
});

test.each([
  [['receipts', 'r-nope'], 'there is no receipt "r-nope"'],
  [['check', '--session', 'nope'], 'there is no conversation "nope"'],
  [['status', '--nope'], "unknown option '--nope'"],
  [['run'], "missing required argument 'command'"],
])('%j names the cause', (args, message) => {
  expect(makeSandbox().cli(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('a bad config file is named with its key and the valid values', () => {
  const { stderr } = makeSandbox({ files: { '.stalegreen.json': '{"policy":"loud"}' } }).cli(['check']);
  expect(stderr).toMatch(/\.stalegreen\.json: "policy" must be one of "block", "advisory"/);
});
