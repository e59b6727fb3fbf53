import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { makeSandbox } from '../support/sandbox.js';
import { CWD, GREEN, nextId, nextTime, replayFile, replayFiles, toLines } from './support.js';

const row = (type, data) => ({ type, time: nextTime(), data });
const header = (rest = {}) => ({ type: 'session', id: 'main', createdAt: 0, cwd: CWD, ...rest });
const blocks = (text) => [{ type: 'text', text }];
const say = () => row('assistant/message', { message: { content: blocks(GREEN), source: { model: 'model-c' } } });
const tool = (name, args, text = '', isError = false) => {
  const callId = nextId();
  const result = { toolCallId: callId, content: blocks(text), isError };
  return [
    row('tool/call', { callId, name, arguments: JSON.stringify(args) }),
    row('tool/result', { message: { content: [result] } }),
  ];
};
const npmTest = (text, isError) => tool('bash', { command: 'npm test' }, text, isError);
const verdictsOf = (...rows) => replayFiles({ 'main/session.jsonl': [header(), rows] }).verdicts;

test.each([
  ['FRESH', 'fine'],
  ['FAILED', 'boom\n[exit code: 1]'],
  ['MASKED', '[timed out after 500ms]'],
])('a result gives %s by its marker', (verdict, text) => {
  expect(verdictsOf(npmTest(text), say())).toEqual([verdict]);
});

test('a refused call and a view of a file do nothing', () => {
  const view = () => tool('str_replace_editor', { command: 'view', path: 'a.js' });
  expect(verdictsOf(npmTest(), npmTest('Error: denied', true), view(), say())).toEqual(['FRESH']);
});

test('a background job ends with its notice', () => {
  const notice = () =>
    row('user/message', {
      content: blocks('background job bash-1 (bash: npm test) finished [status: completed, exit code: 1].'),
      source: { kind: 'plugin', plugin: 'tool-jobs' },
    });
  expect(verdictsOf(npmTest('started background job bash-1'), say(), notice(), say())).toEqual(['RUNNING', 'FAILED']);
});

test("calls made in code mode, and a subagent's, count", () => {
  const first = [header(), npmTest()];
  const write = row('tool/code-dispatch', { subCallId: 'c:code:1', name: 'write', arguments: { file_path: 'a.js' } });
  const helper = [header({ id: 'helper', origin: 'subagent', parentSession: 'main' }), write];
  expect(replayFiles({ 'main/session.jsonl': [first, say()], 'helper/session.jsonl': helper }).verdicts).toEqual([
    'STALE',
  ]);
});

test.runIf(zlib.zstdCompressSync)('a log of many zstd frames is read up to where it was cut', () => {
  const noise = () => tool('read', {}, Array.from({ length: 9000 }, Math.random).join());
  const rows = [header(), noise(), npmTest(), noise(), say(), say()].flat();
  const frames = Buffer.concat(rows.map((one) => zlib.zstdCompressSync(toLines([one]))));
  const { write } = makeSandbox({ git: false });
  expect(replayFile(write('a/whole/session.jsonl.zstd', frames)).verdicts).toEqual(['FRESH', 'FRESH']);
  const cut = replayFile(write('b/cut/session.jsonl.zstd', frames.subarray(0, -5)));
  expect([cut.verdicts, [...cut.log.unread.keys()]]).toEqual([
    ['FRESH'],
    ['the compressed data is damaged or cut short'],
  ]);
});

describe('persistent bash', () => {
  const RESET = 'The persistent bash shell was reset; the next bash call starts from the workspace.';
  const offer = () =>
    row('request/header', { header: { tools: [{ name: 'bash', parameters: { properties: { command: {} } } }] } });

  test.each([
    ['FRESH', 'fine'],
    ['FAILED', `boom\n[shell exited: code 1]\n${RESET}`],
    ['MASKED', `Your command timed out after 300 seconds\n${RESET}`],
  ])('gives %s by its own markers', (verdict, text) => {
    expect(verdictsOf(offer(), npmTest(text), say())).toEqual([verdict]);
  });

  test('stays where a command left it', () => {
    const bash = (command) => tool('bash', { command });
    expect(verdictsOf(offer(), npmTest(), bash('cd /elsewhere'), bash('echo x > a.js'), say())).toEqual(['FRESH']);
  });
});
