// Made-up transcripts with the mix of public ones: in each turn five shell calls, of which one or two are checks,
// three edits, and the file reads, reasoning and bookkeeping that make up most of the bytes.

export const TURNS_PER_TRANSCRIPT = 5;

const CWD = '/home/dev/shop';
const BEGINNING = Date.UTC(2026, 2, 1);

const code = (lines: number): string =>
  Array.from(
    { length: lines },
    (_, line) => `  const total${line} = items.map((item) => item["price"] * ${line});`,
  ).join('\n');
const SOURCE = code(200);
const SNIPPET = code(12);
const REASONING = 'gAAAAAB'.repeat(300);
const TEST_OUTPUT = `${Array.from({ length: 60 }, (_, file) => ` ✓ test/part${file}.test.ts (7 tests) 12ms`).join('\n')}

 Test Files  60 passed (60)
      Tests  420 passed (420)
   Duration  2.31s`;
const REPLY = `I moved the rounding into one place.\n\n${'- `src/total.ts` now rounds once, after the discount is applied.\n'.repeat(12)}\nAll 420 tests pass.`;

type Step = { command: string; output: string } | { read: string } | { edit: string };

function stepsOf(turn: number): Step[] {
  const file = (index: number): string => `src/part${turn}-${index}.ts`;
  const edits = [0, 1, 2].map((index) => ({ edit: file(index) }));
  const test = { command: `cd ${CWD} && npx vitest run 2>&1 | tail -80`, output: TEST_OUTPUT };
  return [
    { command: `rg -n "total${turn}" src | head -50`, output: code(50) },
    ...[0, 1, 2, 3].map((index) => ({ read: file(index) })),
    ...(turn % 3 === 0 ? [test, ...edits] : [...edits, test]),
    turn % 4 === 0 ? { command: 'npm run lint', output: '> eslint .' } : { command: 'ls src', output: 'total.ts' },
    { command: 'git status --short && git diff', output: code(80) },
    { command: `git add -A && git commit -m "Round once, part ${turn}"`, output: '[main 1a2b3c4] Round once' },
  ];
}

export function claudeTranscript(index: number): string {
  const rows: object[] = [];
  const add = (type: string, content: unknown, rest: object = {}): void => {
    const message = { model: 'model-a', id: `msg_${rows.length}`, role: type, content };
    rows.push({
      isSidechain: false,
      cwd: CWD,
      sessionId: `session-${index}`,
      type,
      message,
      timestamp: timestamp(index, rows),
      ...rest,
    });
  };
  const call = (name: string, input: object, content: string, toolUseResult: object): void => {
    const id = `toolu_${rows.length}`;
    add('assistant', [{ type: 'thinking', thinking: SNIPPET, signature: REASONING }]);
    add('assistant', [{ type: 'tool_use', id, name, input }]);
    rows.push({ cwd: CWD, type: 'progress', data: { type: 'hook_progress', hookEvent: 'PostToolUse' }, toolUseID: id });
    add('user', [{ tool_use_id: id, type: 'tool_result', content }], { toolUseResult });
  };
  for (let turn = 0; turn < TURNS_PER_TRANSCRIPT; turn += 1) {
    add('user', 'Round the totals once.');
    for (const step of stepsOf(turn)) {
      if ('command' in step) call('Bash', { command: step.command }, step.output, { stdout: step.output, stderr: '' });
      else if ('read' in step) call('Read', { file_path: step.read }, SOURCE, { file: { content: SOURCE } });
      else
        call('Edit', { file_path: step.edit, old_string: SNIPPET, new_string: code(13) }, 'Updated.', {
          originalFile: SOURCE,
        });
    }
    add('assistant', [{ type: 'text', text: REPLY }]);
  }
  return toLines(rows);
}

export function codexTranscript(index: number): string {
  const rows: object[] = [];
  const add = (type: string, payload: object): number =>
    rows.push({ timestamp: timestamp(index, rows), type, payload });
  const call = (script: string, printed: string): void => {
    const call_id = `call_${rows.length}`;
    add('response_item', { type: 'reasoning', encrypted_content: REASONING });
    add('response_item', { type: 'custom_tool_call', call_id, name: 'exec', input: `text(await tools.${script});` });
    const output = ['Script completed\nWall time 0.1 seconds\nOutput:\n', printed].map((text) => ({
      type: 'input_text',
      text,
    }));
    add('response_item', { type: 'custom_tool_call_output', call_id, output });
    add('event_msg', { type: 'token_count', info: { total_token_usage: { input_tokens: 19226, output_tokens: 141 } } });
  };
  const run = (cmd: string, output: string): void =>
    call(`exec_command(${JSON.stringify({ cmd, workdir: CWD })})`, JSON.stringify({ exit_code: 0, output }));

  add('session_meta', { id: `thread-${index}`, cwd: CWD, base_instructions: { text: code(300) } });
  for (let turn = 0; turn < TURNS_PER_TRANSCRIPT; turn += 1) {
    add('turn_context', { cwd: CWD, model: 'model-b' });
    for (const step of stepsOf(turn)) {
      if ('command' in step) run(step.command, step.output);
      else if ('read' in step) run(`sed -n '1,200p' ${step.read}`, SOURCE);
      else
        call(
          `apply_patch(${JSON.stringify(`*** Begin Patch\n*** Update File: ${step.edit}\n${SNIPPET}\n*** End Patch`)})`,
          '{}',
        );
    }
    add('response_item', { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: REPLY }] });
    add('event_msg', { type: 'task_complete', last_agent_message: REPLY });
  }
  return toLines(rows);
}

function timestamp(transcript: number, rows: object[]): string {
  return new Date(BEGINNING + transcript * 3_600_000 + rows.length * 1000).toISOString();
}

function toLines(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
