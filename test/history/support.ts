import { TRANSCRIPT_FORMATS } from '../../src/adapters/transcripts.js';
import { DEFAULT_CONFIG } from '../../src/config/defaults.js';
import { conversationsOf, identifyTranscript } from '../../src/history/find.js';
import { replay } from '../../src/history/replay.js';
import { makeSandbox } from '../support/sandbox.js';

export const CWD = '/work/shop';
export const GREEN = 'All tests pass.';
export const PASSED = ' Test Files  1 passed (1)\n      Tests  4 passed (4)\n';
export const FAILED = ' Test Files  1 failed (1)\n      Tests  1 failed | 3 passed (4)\n';

let serial = 0;
export const nextId = () => `id_${++serial}_`;
/** Rows are stamped as they are made, so those of several files interleave in the order written. */
export const nextTime = () => Date.UTC(2026, 2, 1) + ++serial * 1000;

export const toLines = (rows) =>
  `${rows
    .flat(9)
    .map((row) => (typeof row === 'string' ? row : JSON.stringify(row)))
    .join('\n')}\n`;

export function replayFile(file) {
  const log = { bytes: 0, damagedLines: 0, unread: new Map() };
  const conversations = conversationsOf([identifyTranscript(file, TRANSCRIPT_FORMATS)], log);
  const findings = conversations.flatMap((conversation) => [...replay(conversation, DEFAULT_CONFIG, log)]);
  const claims = findings.filter(({ kind }) => kind === 'claim');
  return { log, findings, claims, verdicts: claims.map(({ judgement }) => judgement.verdict) };
}

/** Writes the files and replays the first. */
export function replayFiles(files) {
  const { write } = makeSandbox({ git: false });
  const [first] = Object.entries(files).map(([name, rows]) => write(name, toLines(rows)));
  return replayFile(first);
}

export const verdictsOf = (...rows) => replayFiles({ 'main.jsonl': rows }).verdicts;

/** Rows as Claude Code writes them. */
export function claudeRows(common = {}) {
  const row = (type, rest) => ({
    type,
    cwd: CWD,
    sessionId: 'main',
    timestamp: new Date(nextTime()).toISOString(),
    ...common,
    ...rest,
  });
  const assistant = (block) => row('assistant', { message: { id: nextId(), model: 'model-a', content: [block] } });
  const tool = (name, input, content, { is_error = false, ...toolUseResult } = {}) => {
    const id = nextId();
    const result = { type: 'tool_result', tool_use_id: id, content, is_error };
    return [
      assistant({ type: 'tool_use', id, name, input }),
      row('user', { message: { content: [result] }, toolUseResult }),
    ];
  };
  const user = (content) => row('user', { message: { content } });
  return {
    row,
    tool,
    user,
    remark: (text) => assistant({ type: 'text', text }),
    say: (text = GREEN) => [assistant({ type: 'text', text }), user('Thanks.')],
    bash: (command, output = '', result = {}) => tool('Bash', { command }, output, result),
    edit: (file = 'src/sum.js', from = 'a', to = nextId(), result = {}) =>
      tool('Edit', { file_path: file, old_string: from, new_string: to }, 'Done.', result),
  };
}
