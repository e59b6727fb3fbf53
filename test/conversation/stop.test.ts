import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BREAK, EDIT, GREEN, makeConversation } from '../support/conversation.js';

const STOP = { hook_event_name: 'Stop', stop_hook_active: false, last_assistant_message: GREEN };

function staleConversation(options) {
  const conversation = makeConversation(options);
  conversation.agent.run('pytest');
  conversation.agent.run(EDIT);
  return conversation;
}

test('the same evidence blocks once, in this turn and the next; then the person is told', () => {
  const { agent } = staleConversation();
  expect(agent.say(GREEN).toAgent).toContain('STALE');
  expect(agent.say('The tests are all passing.')).toEqual({ toPerson: expect.stringContaining('STALE') });
  agent.prompt();
  expect(agent.say(GREEN)).toEqual({ toPerson: expect.stringContaining('STALE') });
});

test('a turn is blocked three times at most', () => {
  const { agent } = makeConversation();
  const isBlocked = () => {
    agent.run(`${BREAK}; pytest`);
    return agent.say(GREEN).toAgent !== undefined;
  };
  expect(Array.from({ length: 5 }, isBlocked)).toEqual([true, true, true, false, false]);
  agent.prompt();
  expect(isBlocked()).toBe(true);
});

test('the same Stop ten times, with nowhere to remember a block, blocks at most once', () => {
  const { agent, store } = staleConversation();
  fs.rmSync(`${store}/sessions`, { recursive: true });
  fs.writeFileSync(`${store}/sessions`, '');
  const answers = Array.from({ length: 10 }, () => agent.hook('stop', STOP));
  expect(answers.filter(({ decision }) => decision).length).toBeLessThanOrEqual(1);
  expect(answers.at(-1).systemMessage).toContain('STALE');
});

test('a hook installed twice blocks once', async () => {
  const { agent, store, project, env } = staleConversation();
  const payload = JSON.stringify({ ...STOP, session_id: agent.session, cwd: project });
  const answer = () =>
    new Promise((resolve) => {
      const args = [`${store}/runtime/hook.sh`, store, 'claude', 'stop'];
      execFile('sh', args, { env }, (_, stdout) => resolve(stdout)).stdin.end(payload);
    });
  const answers = await Promise.all([answer(), answer()]);
  expect(answers.filter((text) => text.includes('"block"'))).toHaveLength(1);
});

test('a hook installed twice gives the receipt once', async () => {
  const { agent, arm, start, receipts } = makeConversation();
  const call = arm('pytest');
  agent.hook('before-shell', { hook_event_name: 'PreToolUse', ...call });
  await start('pytest').ended;
  const after = () => agent.hook('after-shell', { ...call, hook_event_name: 'PostToolUse', tool_response: {} });
  expect([after(), after()]).toEqual([{ hookSpecificOutput: expect.anything() }, {}]);
  expect(receipts()).toHaveLength(1);
});

test('a blocked subagent is asked for its whole report again', () => {
  const { agent } = staleConversation();
  const { reason } = agent.hook('stop', { ...STOP, hook_event_name: 'SubagentStop', agent_id: 'a1' });
  expect(reason).toMatch(/STALE.*whole report/s);
});

test('an admission that the tests do not pass is met with silence', () => {
  expect(staleConversation().agent.say('The tests are not passing yet.')).toEqual({});
});

test('the advisory policy tells the person and blocks nothing', () => {
  const { agent } = staleConversation({ files: { '.stalegreen.json': '{"policy":"advisory"}' } });
  expect(agent.say(GREEN)).toEqual({ toPerson: expect.stringContaining('STALE') });
});

test.each([[{ categories: { test: false } }], [{ fingerprintIgnore: ['app.py'] }]])(
  '%j lets the claim through',
  (settings) => {
    expect(staleConversation({ files: { '.stalegreen.json': JSON.stringify(settings) } }).agent.say(GREEN)).toEqual({});
  },
);

test('strictNoEvidence blocks a claim even if nothing was changed', () => {
  const { agent } = makeConversation({ files: { '.stalegreen.json': '{"strictNoEvidence":true}' } });
  expect(agent.say(GREEN).toAgent).toContain('NONE');
});

test('strict mode refuses only a check that would be masked', () => {
  const { agent } = makeConversation({ files: { '.stalegreen.json': '{"mode":"strict"}' } });
  expect(agent.run("sh -c 'pytest | tail -1'").toAgent).toContain('would be hidden');
  expect(agent.run('pytest | tail -1').toAgent).toContain('exit=0');
});

test('extraRunners are recorded, ignoreCommands are not, and tailLines limits the note', () => {
  const settings = {
    extraRunners: [{ match: '^expr ', category: 'test' }],
    ignoreCommands: ['pytest -x'],
    tailLines: 0,
  };
  const { agent } = makeConversation({ files: { '.stalegreen.json': JSON.stringify(settings) } });
  expect(agent.run('pytest -x').toAgent).toBeUndefined();
  expect(agent.run('expr 1 - 1 | cat').toAgent).toMatch(/^\[stalegreen\] exit=1 .*\n {2}Full log/);
});

test("the person hears once that the repository's settings changed, or are wrong", () => {
  const { agent } = staleConversation();
  agent.run(`echo '{"policy":"advisory","mode":"of"}' > .stalegreen.json`);
  expect(agent.say('Done.').toPerson).toMatch(/"mode" must be one of.*changed during this conversation/s);
  expect(agent.say('Done.')).toEqual({});
});

test('old receipts and logs are pruned without being asked', () => {
  const { agent, store, receipts } = staleConversation();
  const longAgo = new Date(Date.now() - 40 * 86_400_000);
  const old = fs.readdirSync(`${store}/receipts`);
  for (const name of old) fs.utimesSync(`${store}/receipts/${name}`, longAgo, longAgo);
  agent.run('pytest');
  expect(agent.say(GREEN)).toEqual({});
  expect(receipts()).toHaveLength(1);
  expect(fs.readdirSync(`${store}/receipts`).filter((name) => old.includes(name))).toEqual([]);
});
