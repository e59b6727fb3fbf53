import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/config/limits.js';
import { findChecks } from '../../src/runners/find.js';
import { EXAMPLE_COMMANDS } from '../runners/examples.js';
import { EDIT, GREEN, makeConversation } from '../support/conversation.js';

/** A conversation whose Node only says that it was started. */
function withoutNode(options) {
  const conversation = makeConversation(options);
  const { root, store, project, write, run } = conversation;
  write(`${store}/runtime/node-path`, `${write(`${root}/fake-node`, '#!/bin/sh\necho started\n')}\n`);
  const startsNode = (hook, fields, shell = 'sh') => {
    const input = JSON.stringify({ session_id: 's', cwd: project, tool_use_id: 'c', ...fields });
    return run(shell, [`${store}/runtime/hook.sh`, store, 'claude', hook], { input }).stdout === 'started\n';
  };
  const passes = (command, shell) =>
    startsNode('before-shell', { tool_input: { command, description: 'pytest' } }, shell);
  return { ...conversation, startsNode, passes };
}

describe('the prefilter', () => {
  test('lets through an example of every known check', () => {
    const { passes } = withoutNode();
    expect(EXAMPLE_COMMANDS.length).toBeGreaterThan(200);
    expect(EXAMPLE_COMMANDS.filter((command) => !passes(command))).toEqual([]);
  });

  test.each(['sh', 'bash'])('lets a check through wherever it stands, under %s', (shell) => {
    const { passes } = withoutNode();
    const places = [
      'cd "a b" && @ 2>&1 | tail',
      'ls\n@',
      'ls\n\t@\n',
      'if true; then\n  @\nfi',
      'for i in 1 2\ndo @; done',
      'ls\nthen=1 A="x y" @',
      'x=$(@)',
      'echo "`@`"',
      '>out 2>&1 @',
      '{ time @; }',
      '! @',
      'timeout 9 \\\n  @',
      'timeout\t9\t@',
      'echo "a\\\\" && @',
      'case a in a) @ ;; esac',
      'bash <<END\n@\nEND',
    ];
    const checks = [
      'pytest',
      'npm test',
      'npm \\\n run\tlint',
      'tsc',
      'go -C x test ./...',
      '"cargo" \'test\'',
      '\\make test',
    ];
    const lines = places.flatMap((place) => checks.map((check) => place.replace('@', check)));
    expect(lines.filter((line) => findChecks(line).length > 0 && !passes(line, shell))).toEqual([]);
  });

  test.each([
    'ls src',
    'git status --short && git diff --stat',
    'cat test/sum.test.js | head -20',
    'grep -rn "pytest" src',
    "sed -n '1,5p' package.json",
    'cd /srv/app && npm install',
    'node server.js',
    'for f in *.js; do wc -l "$f"; done',
  ])('keeps Node out of `%s`', (command) => {
    expect(withoutNode().passes(command)).toBe(false);
  });

  test.each([
    ['the repository', '.stalegreen.json'],
    ['the user', '../home/.stalegreen/config.json'],
  ])('lets through a check that %s configured', (_, file) => {
    const { write, passes } = withoutNode();
    write(file, '{\r\n  "extraRunners": [{ "match": "^my-?check", "category": "test" }]\r\n}');
    expect(passes('mycheck --all')).toBe(true);
  });
});

test('an edit, a prompt and the end of a call with no check start no Node', () => {
  const { startsNode } = withoutNode();
  expect(['edit', 'prompt', 'after-shell', 'permission'].filter((hook) => startsNode(hook, {}))).toEqual([]);
});

test("the recorder's note is delivered without Node", async () => {
  const { agent, arm, start, store, write } = makeConversation();
  const call = arm(`pytest -k '"\\n' && pytest`);
  await start(call.tool_input.command).ended;
  write(`${store}/runtime/node-path`, '/bin/false\n');
  const { hookSpecificOutput } = agent.hook('after-shell', { ...call, hook_event_name: 'PostToolUse' });
  expect(hookSpecificOutput.additionalContext).toMatch(/^\[stalegreen\] .* -k '"\\n': 2 passed\n\[stalegreen\] exit=0/);
});

describe('bad input blocks nothing', () => {
  const HOOKS = ['before-shell', 'after-shell', 'stop', 'edit', 'prompt', 'permission', 'unheard-of'];
  const feed = ({ run, store }, hook, input, agent = 'claude') => {
    const { status, stdout, stderr } = run('sh', [`${store}/runtime/hook.sh`, store, agent, hook], { input });
    return { status, stdout, stderr };
  };
  const SILENCE = { status: 0, stdout: '', stderr: '' };

  test.each([
    ['empty', '', 'not a JSON object'],
    ['cut off', '{"session_id":"s","tool_input":{"command":"pyte', 'not a JSON object'],
    ['binary', Buffer.from([0, 255, 34, 0, 92]), 'not a JSON object'],
    ['of the wrong types', '{"session_id":7,"cwd":[]}', 'no text \\"session_id'],
    ["Cursor's", '{"conversation_id":"c","hook_event_name":"stop","status":"completed","loop_count":0}', 'session_id'],
    [
      "Copilot's",
      '{"sessionId":"c","cwd":"/","toolName":"bash","toolArgs":"{\\"command\\":\\"pytest\\"}"}',
      'session_id',
    ],
    ['of an unknown event', '{"session_id":"s","cwd":"/","hook_event_name":"Other"}', 'unknown event'],
  ])('a payload that is %s is logged', (_, input, logged) => {
    const conversation = makeConversation();
    for (const hook of HOOKS) expect(feed(conversation, hook, input)).toEqual(SILENCE);
    expect(conversation.faults()).toContain(logged);
  });

  test('a payload, a command or a message past its limit is passed through and logged', () => {
    const conversation = makeConversation();
    const { agent, faults } = conversation;
    expect(feed(conversation, 'stop', ' '.repeat(LIMITS.payloadBytes + 1))).toEqual(SILENCE);
    conversation.arm(`pytest ${'x'.repeat(LIMITS.commandLength)}`);
    conversation.arm(`${'( '.repeat(LIMITS.nesting)}pytest${' )'.repeat(LIMITS.nesting)}`);
    agent.run(EDIT);
    expect(agent.say(GREEN.padEnd(LIMITS.messageLength + 1))).toEqual({});
    expect(faults()).toMatch(/a payload of over.*a command of over.*nested.*a message of over/s);
  });

  test('an id cannot lead out of the store', () => {
    const { agent, arm, root } = makeConversation();
    const before = fs.readdirSync(root);
    arm('pytest', {
      session_id: '../../../escaped',
      tool_use_id: '../../../escaped',
      prompt_id: '$(touch ../escaped)',
    });
    agent.hook('stop', { hook_event_name: 'Stop', session_id: '../../../escaped', last_assistant_message: GREEN });
    expect(fs.readdirSync(root)).toEqual(before);
  });

  test('fields of any shape give silence or a JSON answer', () => {
    const conversation = makeConversation();
    const valid = {
      session_id: 's',
      cwd: conversation.project,
      hook_event_name: 'Stop',
      tool_use_id: 'c',
      tool_input: { command: 'pytest' },
      tool_response: { stdout: '' },
      last_assistant_message: GREEN,
      background_tasks: [],
      transcript_path: null,
    };
    const damage = fc.dictionary(fc.constantFrom(...Object.keys(valid)), fc.jsonValue(), { maxKeys: 3 });
    const property = fc.property(damage, fc.constantFrom('claude', 'codex'), (fields, agent) => {
      for (const hook of HOOKS.slice(0, 3)) {
        const { status, stdout, stderr } = feed(conversation, hook, JSON.stringify({ ...valid, ...fields }), agent);
        expect([status, stderr, typeof JSON.parse(stdout || '{}')]).toEqual([0, '', 'object']);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 40 });
  });
});
