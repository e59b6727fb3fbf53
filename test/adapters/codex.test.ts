import { expect, test } from 'vitest';
import { BREAK, GREEN, makeConversation } from '../support/conversation.js';

function makeCodex({ rules = '', hasOurRule = true, ...options } = {}) {
  const conversation = makeConversation(options);
  const { home, store, project, write, run } = conversation;
  const ourRule = `prefix_rule(pattern=[".", ${JSON.stringify(`${store}/runtime/prelude.sh`)}], decision="allow")\n`;
  write(`${home}/.codex/rules/default.rules`, (hasOurRule ? ourRule : `# ${ourRule}`) + rules);
  const hook = (name, fields) => {
    const input = JSON.stringify({ session_id: 's', turn_id: 't', cwd: project, tool_use_id: 'call_1', ...fields });
    return JSON.parse(run('sh', [`${store}/runtime/hook.sh`, store, 'codex', name], { input }).stdout || '{}');
  };
  const rewrite = (command) =>
    hook('before-shell', { tool_input: { command } }).hookSpecificOutput?.updatedInput.command;
  return { ...conversation, hook, rewrite };
}

test("a check gets the prelude before the model's own words", () => {
  const { rewrite, store } = makeCodex();
  expect(rewrite('pytest 2>&1 | tail')).toBe(`. ${store}/runtime/prelude.sh; pytest 2>&1 | tail`);
});

test('a rewritten command that the model sends back is recorded once, under a new id', () => {
  const { rewrite, run, receipts } = makeCodex({ homeName: "it's me" });
  const first = rewrite('pytest');
  run('bash', ['--norc', '-c', first]);
  expect(rewrite(first)).toBe(first);
  run('bash', ['--norc', '-c', first]);
  expect(new Set(receipts().map(({ id }) => id)).size).toBe(2);
});

test.each([
  ['our rule is absent', { hasOurRule: false }, 'pytest'],
  ['the call applies a patch', {}, "apply_patch <<'E'\n*** Begin Patch\nE\npytest"],
  ['the home would need an escape', { homeName: 'a$b' }, 'pytest'],
  [
    'a rule names the script',
    { rules: 'prefix_rule(pattern=["bash", "-lc", "pytest \\"a\\"\\nls"])' },
    'pytest "a"\nls',
  ],
  ['a rule names it among others', { rules: "prefix_rule(pattern=['sh', '-c', ['ls', r'pytest \\d']])" }, 'pytest \\d'],
  ["the project's rule names it", { files: { '.codex/rules/a.rules': 'prefix_rule(["sh","-c","pytest"])' } }, 'pytest'],
])('nothing is rewritten when %s', (_, options, command) => {
  expect(makeCodex(options).rewrite(command)).toBeUndefined();
});

test("a rule for the runner's own words does not stop the rewrite", () => {
  const rules = 'prefix_rule(pattern=["pytest"])\nprefix_rule(pattern=["bash", "-lc", "ls -l"])';
  expect(makeCodex({ rules }).rewrite('pytest')).toContain('prelude');
});

test.each([
  [1, 'FAILED'],
  [undefined, 'MASKED'],
])('an unrecorded run whose rollout has exit code %s is %s', (exit_code, verdict) => {
  const { hook, rewrite, sh, write } = makeCodex({ hasOurRule: false });
  sh(BREAK);
  rewrite('pytest');
  const line = { type: 'event_msg', payload: { item: { type: 'CommandExecution', id: 'call_1', exit_code } } };
  const transcript_path = write('out/rollout.jsonl', `${JSON.stringify(line)}\n`);
  hook('after-shell', {
    hook_event_name: 'PostToolUse',
    tool_input: { command: 'pytest' },
    tool_response: '',
    transcript_path,
  });
  expect(hook('stop', { hook_event_name: 'Stop', last_assistant_message: GREEN }).reason).toContain(verdict);
});
