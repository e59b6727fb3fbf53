import { expect, test } from 'vitest';
import { CWD, FAILED, GREEN, nextId, nextTime, PASSED, replayFiles } from './support.js';

const row = (type, payload) => ({ timestamp: new Date(nextTime()).toISOString(), type, payload });
const item = (payload) => row('response_item', payload);
const event = (payload) => row('event_msg', payload);
const header = (id = '0001', rest = {}) => row('session_meta', { id, cwd: CWD, ...rest });
const message = (text, rest = {}) => item({ type: 'message', role: 'assistant', content: [{ text }], ...rest });
const say = () => [message(GREEN), event({ type: 'task_complete' })];
const exchange = (type, request, output, between = []) => {
  const call_id = nextId();
  return [item({ type, call_id, ...request }), between, item({ type: `${type}_output`, call_id, output })];
};
const call = (name, args, output, between) =>
  exchange('function_call', { name, arguments: JSON.stringify(args) }, output, between);
const printed = (...parts) => ['Script completed\nWall time 1 seconds\nOutput:\n', ...parts].map((text) => ({ text }));
const cell = (input, output, between) => exchange('custom_tool_call', { name: 'exec', input }, output, between);
const exited = (status) => `Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code ${status}\nOutput:\n`;
const yielded = (session) => `Chunk ID: 1\nWall time: 1 seconds\nProcess running with session ID ${session}\nOutput:\n`;
const green = () => call('exec_command', { cmd: 'npm test' }, exited(0));
const PATCH = '*** Begin Patch\n*** Update File: src/sum.js\n@@\n-a\n+b\n*** End Patch';
const verdictsOf = (...rows) => replayFiles({ 'rollout-1.jsonl': [header(), rows] }).verdicts;

test.each([
  ['exec_command', { cmd: 'npm test' }, exited(1)],
  ['shell_command', { command: 'npm test' }, 'Exit code: 1\nWall time: 1 seconds\nOutput:\n'],
  ['shell', { command: ['bash', '-lc', 'npm test'] }, '{"output":"","metadata":{"exit_code":1}}'],
  ['shell', { command: ['npm', 'test'] }, '{"output":"","metadata":{"exit_code":1}}'],
])('the status of a direct %s call is read', (name, args, output) => {
  expect(verdictsOf(call(name, args, output), say())).toEqual(['FAILED']);
});

test('the earliest layout, with no envelope, is read', () => {
  const bare = [
    call('shell', { command: ['npm', 'test'] }, '{"output":"","metadata":{"exit_code":1}}'),
    message(GREEN),
  ];
  const rows = [{ id: 'old', instructions: null }, bare.flat(2).map(({ payload }) => payload)];
  expect(replayFiles({ 'old.jsonl': rows }).verdicts).toEqual(['FAILED']);
});

test('a late poll ends the call that it belongs to, and no other', () => {
  const started = [
    call('exec_command', { cmd: 'npm test' }, yielded(7)),
    call('exec_command', { cmd: 'gh pr checks' }, yielded(8)),
  ];
  const poll = (session_id, status) => call('write_stdin', { session_id }, exited(status));
  expect(verdictsOf(started, poll(8, 1), say(), poll(7, 0), say())).toEqual(['RUNNING', 'FRESH']);
});

test('a cell is followed through waits and polls that print no status', () => {
  const rows = [
    cell(
      "const cmd = 'npm test'; const r = await tools.exec_command({ cmd }); text(r.output)",
      'Script running with cell ID 3\nOutput:\n',
    ),
    call('wait', { cell_id: '3' }, printed('starting', 'SESSION_ID=7')),
    say(),
    cell('text((await tools.write_stdin({session_id: 7})).output)', printed(FAILED)),
    say(),
  ];
  expect(verdictsOf(rows)).toEqual(['RUNNING', 'FAILED']);
});

test('each command of a cell gets its own result and folder', () => {
  const code =
    'text(await Promise.all([tools.exec_command({workdir: "api", cmd: `npm test`}), tools.exec_command({"cmd": "npm test", workdir: "web"})]))';
  const rows = [
    header(),
    cell(code, printed(JSON.stringify([1, 0].map((exit_code) => ({ exit_code, output: '' }))))),
    say(),
  ];
  expect(replayFiles({ 'rollout-1.jsonl': rows }).claims[0].judgement).toMatchObject({
    verdict: 'FAILED',
    place: 'api',
  });
});

test('a patch is an edit unless it failed, however it was sent', () => {
  const direct = (output) => exchange('custom_tool_call', { name: 'apply_patch', input: PATCH }, output);
  expect(verdictsOf(green(), direct('Success.'), say())).toEqual(['STALE']);
  expect(verdictsOf(green(), direct('apply_patch verification failed'), say())).toEqual(['FRESH']);
  expect(verdictsOf(green(), call('shell', { command: ['apply_patch', PATCH] }, '{}'), say())).toEqual(['STALE']);
  const applied = event({ type: 'patch_apply_end', success: true, changes: { [`${CWD}/src/sum.js`]: {} } });
  expect(verdictsOf(green(), cell('await tools.apply_patch(make())', printed(), [applied]), say())).toEqual(['STALE']);
  const patchThenTest = `await tools.apply_patch(${JSON.stringify(PATCH)}); text((await tools.exec_command({cmd: "npm test"})).output)`;
  expect(verdictsOf(cell(patchThenTest, printed(PASSED), [applied]), say())).toEqual(['FRESH']);
});

test("Codex's own record outranks what the model saw, and is one run despite our prelude", () => {
  const command = ['/bin/bash', '-lc', '. "/home/my home/.stalegreen/runtime/prelude.sh"; npm test'];
  const record = () =>
    event({
      type: 'item_completed',
      item: { type: 'CommandExecution', id: 'x', command, cwd: `file://${CWD}`, exit_code: 1 },
    });
  for (const code of ['await tools.exec_command({cmd: "npm test"})', 'await tools.exec_command(made())']) {
    const { verdicts, findings } = replayFiles({
      'rollout-1.jsonl': [header(), cell(code, printed('ok'), [record()]), say()],
    });
    expect([verdicts, findings.filter(({ kind }) => kind === 'check').length]).toEqual([['FAILED'], 1]);
  }
});

test("a receipt line counts from a developer message and not from the user's", () => {
  const line = (role) => message('[stalegreen] exit=1 receipt=r-1 npm test: failed', { role });
  const piped = () => call('exec_command', { cmd: 'npm test | tail -1' }, exited(0));
  expect(['developer', 'user'].flatMap((role) => verdictsOf(piped(), line(role), say()))).toEqual(['FAILED', 'MASKED']);
});

test('commentary is not judged', () => {
  expect(verdictsOf(message(GREEN, { phase: 'commentary' }), event({ type: 'turn_aborted' }))).toEqual([]);
});

test("a forked subagent's copy of its parent's rows is not played twice", () => {
  const before = [header(), event({ type: 'task_started', turn_id: '0002' }), say()];
  const own = [event({ type: 'task_started', turn_id: '0004' }), green(), say()];
  const child = [header('0003', { parent_thread_id: '0001' }), before, own];
  const { claims } = replayFiles({ 'rollout-1.jsonl': [before, say()], 'rollout-2.jsonl': child });
  expect(claims.map(({ judgement, subagent }) => [judgement.verdict, subagent])).toEqual([
    ['NONE', undefined],
    ['FRESH', '0003'],
    ['FRESH', undefined],
  ]);
});
