import { expect, test } from 'vitest';
import { CWD, claudeRows, FAILED, PASSED, replayFiles, verdictsOf } from './support.js';

const { bash, edit, say, tool, user, row } = claudeRows();
const inBackground = (command = 'npm test') =>
  bash(command, 'Command running in background', { backgroundTaskId: 'b1' });
const notice = (status) =>
  `<task-notification><task-id>b1</task-id><status>completed</status><summary>done (exit code ${status})</summary></task-notification>`;

test.each([
  ['FAILED', 'Exit code 1\nboom'],
  ['FAILED', 'boom, from a version that gives no number'],
  ['MASKED', 'Exit code 143\nCommand timed out after 2m'],
  ['NONE', "The user doesn't want to proceed with this tool use."],
])('an error result gives %s: %s', (verdict, text) => {
  expect(verdictsOf(bash('npm test', text, { is_error: true }), say())).toEqual([verdict]);
});

test('a background run is RUNNING until a notice, a poll or a kill ends it', () => {
  expect(verdictsOf(inBackground(), say(), user(notice(1)), say())).toEqual(['RUNNING', 'FAILED']);
  const queued = () => row('attachment', { attachment: { type: 'queued_command', prompt: notice(0) } });
  expect(verdictsOf(inBackground(), queued(), say())).toEqual(['FRESH']);
  const poll = () => tool('TaskOutput', { task_id: 'b1' }, '<status>failed</status><exit_code>1</exit_code>');
  expect(verdictsOf(inBackground(), poll(), say())).toEqual(['FAILED']);
  expect(verdictsOf(inBackground(), tool('TaskStop', { task_id: 'b1' }, ''), say())).toEqual(['MASKED']);
});

test("a background run's summary is taken from its output file", () => {
  const read = () => tool('Read', { file_path: '/tmp/tasks/b1.output' }, FAILED.replace(/^(?=.)/gm, '     1→'));
  expect(verdictsOf(inBackground('npm test | tail'), user(notice(0)), read(), say())).toEqual(['FAILED']);
});

test.each(['main/subagents/agent-a1.jsonl', 'agent-a1.jsonl'])(
  'a subagent in %s joins the conversation in order of time',
  (file) => {
    const helper = claudeRows({ isSidechain: true, agentId: 'a1' });
    const [run, early, subagent, late] = [bash('npm test', PASSED), say(), [helper.edit(), helper.say()], say()];
    const { claims } = replayFiles({ 'main.jsonl': [run, early, late], [file]: subagent });
    expect(claims.map(({ judgement, subagent }) => [judgement.verdict, subagent])).toEqual([
      ['FRESH', undefined],
      ['STALE', 'a1'],
      ['STALE', undefined],
    ]);
  },
);

test("a subagent's rows that were copied into its parent's file count when its own is gone", () => {
  const copied = (rows) =>
    rows.map((message) => row('progress', { data: { type: 'agent_progress', agentId: 'a1', message } }));
  expect(verdictsOf(edit(), copied(bash('npm test', PASSED)), say())).toEqual(['FRESH']);
});

test("a subagent's work in its own worktree leaves the parent's alone", () => {
  const helper = claudeRows({ isSidechain: true, agentId: 'a1', cwd: `${CWD}/.claude/worktrees/agent-a1` });
  const rows = [bash('npm test', PASSED), helper.edit(), helper.bash('npm test | tail', FAILED), helper.say(), say()];
  expect(verdictsOf(rows)).toEqual(['FAILED', 'FRESH']);
});
