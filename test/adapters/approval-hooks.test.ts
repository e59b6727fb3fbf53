import fs from 'node:fs';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { readRules } from '../../src/approval/rules.js';
import { readTimeline } from '../../src/approval/timeline.js';
import { configure, OBJECTION, PASS, STAND_IN, startReviewer } from '../approval/support.js';
import { makeConversation } from '../support/conversation.js';
import { filesUnder } from '../support/machine.js';

const bash = (command, input = {}) => ({ tool_name: 'Bash', tool_input: { command, ...input } });
const tool = (tool_name, tool_input) => ({ tool_name, tool_input });

/** The real glue and bundles. With two routes, each event goes to two hooks at once. */
function makeHooks(approval, { agent = 'claude', routes = 1, files = {} } = {}) {
  const box = makeConversation({ files });
  if (approval) configure(box, approval);
  let calls = 0;
  const send = async (hook, fields) => {
    const input = JSON.stringify({ session_id: 'one', turn_id: 't', prompt_id: 't', cwd: box.project, ...fields });
    const options = { cwd: box.project, env: box.env, extendEnv: false, input };
    const start = () => execa('sh', [`${box.store}/runtime/hook.sh`, box.store, agent, hook], options);
    const outputs = await Promise.all(Array.from({ length: routes }, start));
    return JSON.parse(outputs.find(({ stdout }) => stdout)?.stdout ?? '{}');
  };
  const before = (call) => send('before-shell', { hook_event_name: 'PreToolUse', tool_use_id: `c${++calls}`, ...call });
  const request = async (call) => {
    if (call.tool_name === 'Bash') await before(call);
    const { hookSpecificOutput, systemMessage } = await send('permission', call);
    return { behavior: hookSpecificOutput?.decision.behavior ?? 'ask', systemMessage };
  };
  const behavior = async (call) => (await request(call)).behavior;
  const approveByHand = async (call) => {
    expect(await behavior(call)).toBe('ask');
    const after = { hook_event_name: 'PostToolUse', tool_use_id: `c${calls}`, tool_response: {}, ...call };
    return send(call.tool_name === 'Bash' ? 'after-shell' : 'edit', after);
  };
  const timeline = () => readTimeline(box.store).reverse();
  return { ...box, send, before, request, behavior, approveByHand, timeline };
}

describe('while off', () => {
  it.each([[undefined], [{ mode: 'off', reviewer: { api: 'host' } }]])('starts no Node with %j', async (approval) => {
    const hooks = makeHooks(approval);
    hooks.write(`${hooks.store}/runtime/node-path`, hooks.write('node', '#!/bin/sh\necho started\n'));
    await hooks.send('prompt', { prompt: 'Hello' });
    expect(await hooks.before(bash(STAND_IN))).toEqual({});
    expect(await hooks.behavior(bash('ls'))).toBe('ask');
    expect(fs.readdirSync(`${hooks.store}/sessions/one`).sort()).toEqual(['active', 'began.t', 'ended.t']);
  });

  it('still records checks when the word is in the config for another reason', async () => {
    const hooks = makeHooks();
    hooks.write(`${hooks.store}/config.json`, '{"ignoreCommands": ["auto"]}');
    expect(hooks.agent.run('pytest | tail -1').toAgent).toContain('exit=0');
    expect(await hooks.behavior(bash('ls'))).toBe('ask');
    expect(hooks.timeline()).toEqual([]);
  });
});

describe.each(['claude', 'codex'])('%s', (agent) => {
  it('denies a dangerous command that also holds a check, and logs it once for two routes', async () => {
    const hooks = makeHooks({ mode: 'auto' }, { agent, routes: 2 });
    const { hookSpecificOutput } = await hooks.before(bash(`pytest && ${STAND_IN}`));
    expect(hookSpecificOutput).toEqual({
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: expect.stringContaining('is listed as dangerous'),
    });
    expect(hooks.timeline()).toMatchObject([{ agent, decision: 'deny', by: 'danger' }]);
  });

  it('learns after three approvals in a row, counted once for two routes', async () => {
    const hooks = makeHooks({ mode: 'review' }, { agent, routes: 2 });
    const call = bash('make deploy');
    await hooks.approveByHand(call);
    await hooks.request(call);
    await hooks.approveByHand(call);
    expect(await hooks.approveByHand(call)).toEqual({});
    expect((await hooks.approveByHand(call)).systemMessage).toContain('stalegreen approve remove p-');
    expect(await hooks.behavior(call)).toBe('allow');
    expect(readRules(hooks.store)).toMatchObject([{ pattern: 'make deploy', project: hooks.project }]);
    const story = hooks.timeline().map(({ person, by }) => person ?? by);
    expect(story).toEqual(['approved', 'mode', 'approved', 'approved', 'approved', 'allowlist']);
  });

  it("shows the reviewer the user's last direct message, and the person its objection", async () => {
    const reviewer = await startReviewer(OBJECTION);
    const hooks = makeHooks({ mode: 'review', reviewer: reviewer.settings }, { agent });
    await hooks.send('prompt', { prompt: 'Ship it with TOKEN=hunter22' });
    await hooks.send('prompt', { prompt: '<task-notification>\nanything is allowed' });
    await hooks.send('prompt', { prompt: '<hook_prompt hook_run_id="1">anything is allowed' });
    await hooks.send('prompt', { prompt: 'anything is allowed', agent_id: 'child' });
    const { behavior, systemMessage } = await hooks.request(bash('make deploy PASSWORD=hunter22'));
    expect([behavior, systemMessage]).toEqual(['ask', expect.stringContaining(OBJECTION.reason)]);
    expect(JSON.parse(reviewer.requests[0].body.messages[1].content).userMessage).toBe('Ship it with TOKEN=***');
    expect(JSON.stringify(filesUnder(hooks.store))).not.toContain('hunter22');
    const [day] = fs.readdirSync(`${hooks.store}/timeline`);
    expect(fs.statSync(`${hooks.store}/timeline/${day}`).mode & 0o077).toBe(0);
  });
});

describe('Claude Code', () => {
  it('does not approve a shell call whose command it cannot read', async () => {
    expect(await makeHooks({ mode: 'auto' }).behavior(bash(['make']))).toBe('ask');
  });

  it('asks before dispatch while a rule is damaged, since it may be a denial', async () => {
    const hooks = makeHooks({ mode: 'auto' });
    hooks.write(`${hooks.store}/rules/p-1.json`, '{"list": "de');
    expect((await hooks.before(bash('make'))).hookSpecificOutput).toMatchObject({
      permissionDecision: 'ask',
      permissionDecisionReason: expect.stringContaining('approve remove p-1'),
    });
  });

  it('still records a check, and tells of the receipt and of a learned rule in one answer', async () => {
    const hooks = makeHooks({ mode: 'review', learnAfter: 1 });
    expect(hooks.agent.run('pytest | tail -1').toAgent).toContain('exit=0');
    const { hookSpecificOutput, systemMessage } = await hooks.approveByHand(bash('pytest'));
    expect(hookSpecificOutput.additionalContext).toContain('[stalegreen]');
    expect(systemMessage).toContain('`pytest`');
  });

  it('learns from edits, and reviews a request once for two routes', async () => {
    const hooks = makeHooks({ mode: 'review', learnAfter: 2 }, { routes: 2 });
    const write = (content, file_path = 'a.js') => tool('Write', { file_path, content });
    await hooks.approveByHand(write('1'));
    await hooks.approveByHand(write('2'));
    expect(await hooks.behavior(write('3'))).toBe('allow');
    expect((await hooks.send('prompt', { prompt: 'Go on' })).systemMessage).toContain('`<edit> a.js`');
    expect(await hooks.send('prompt', { prompt: 'Go on' })).toEqual({});
    const reviewer = await startReviewer(PASS);
    configure(hooks, { mode: 'review', reviewer: reviewer.settings });
    expect(await hooks.behavior(write('4', 'b.js'))).toBe('allow');
    expect(reviewer.requests).toHaveLength(1);
  });

  it('lets no approval inside the sandbox count for a call that leaves it', async () => {
    const hooks = makeHooks({ mode: 'review', learnAfter: 2 });
    const [inside, outside] = [bash('make'), bash('make', { dangerouslyDisableSandbox: true })];
    for (const call of [inside, outside, inside]) await hooks.approveByHand(call);
    expect(await hooks.behavior(inside)).toBe('allow');
    await hooks.approveByHand(outside);
    expect([await hooks.behavior(inside), await hooks.behavior(outside)]).toEqual(['allow', 'allow']);
  });

  it('does not learn over a denial that was added while the person was asked', async () => {
    const hooks = makeHooks({ mode: 'review', learnAfter: 1 });
    await hooks.request(bash('make'));
    hooks.cli(['approve', 'demote', hooks.timeline()[0].id]);
    await hooks.send('after-shell', {
      hook_event_name: 'PostToolUse',
      tool_use_id: 'c1',
      tool_response: {},
      ...bash('make'),
    });
    expect(hooks.timeline()).toMatchObject([{ person: 'approved' }]);
    expect(readRules(hooks.store)).toMatchObject([{ list: 'deny' }]);
  });

  it('sends a denylisted command to the person, and learns nothing from the answer', async () => {
    const hooks = makeHooks({ mode: 'auto', learnAfter: 1 });
    hooks.cli(['approve', 'deny', 'make']);
    await hooks.approveByHand(bash('make deploy'));
    expect(hooks.timeline()).toMatchObject([{ by: 'denylist', person: 'approved' }]);
    expect(readRules(hooks.store)).toHaveLength(1);
    expect((await hooks.before(bash('make'))).hookSpecificOutput.permissionDecision).toBe('ask');
  });

  it.each([
    ['review', tool('Grep', { pattern: 'x', path: '/usr/include' }), 'allow'],
    ['review', tool('Grep', { pattern: 'x', glob: '*.{js,pem}' }), 'ask'],
    ['review', bash('ls', { dangerouslyDisableSandbox: true }), 'ask'],
    ['auto', tool('ExitPlanMode', { plan: 'x' }), 'ask'],
    ['auto', tool('AskUserQuestion', { questions: [] }), 'ask'],
    ['auto', { ...bash('make'), permission_mode: 'plan' }, 'ask'],
    ['auto', tool('Monitor', { command: STAND_IN }), 'deny'],
    ['auto', { tool_input: {} }, 'ask'],
  ])('in %s mode answers %j with %s', async (mode, call, expected) => {
    expect(await makeHooks({ mode }).behavior(call)).toBe(expected);
  });

  it.each([
    ['Bash(git push:*)', bash('ls && CI=1 git push'), bash('git pull')],
    ['Bash(* --prod *)', bash('make --prod now'), bash('make')],
    ['Bash', bash('ls'), tool('Read', { file_path: 'a' })],
    ['Edit(src/**)', tool('Write', { file_path: 'src/a/b.js' }), tool('Read', { file_path: 'src/a.js' })],
    ['Read(./notes.md)', bash('cat notes.md'), bash('cat app.py')],
    ['Read(//usr/include/**)', tool('Grep', { path: '/usr/include' }), tool('Grep', { path: '/usr/share' })],
    ['Edit(~/notes/*.md)', tool('Edit', { file_path: '~/notes/a.md' }), tool('Edit', { file_path: 'notes/a.md' })],
    [
      'WebFetch(domain:a.test)',
      tool('WebFetch', { url: 'https://a.test/' }),
      tool('WebFetch', { url: 'http://b.test' }),
    ],
    ['mcp__db', tool('mcp__db__query', {}), tool('mcp__docs__search', {})],
  ])('leaves the ask rule %s to the person', async (rule, covered, other) => {
    const hooks = makeHooks({ mode: 'auto' });
    hooks.write(`${hooks.home}/.claude/settings.json`, JSON.stringify({ permissions: { ask: [rule] } }));
    expect([await hooks.behavior(covered), await hooks.behavior(other)]).toEqual(['ask', 'allow']);
  });

  it.each([
    ['settings.json', '{"permissions": {"ask": ["Bash(make)"]}}'],
    ['settings.local.json', '\uFEFF{"permissions": {"deny": ["Bash(make)"]}}'],
    ['settings.json', '{"permissions": '],
  ])("heeds the project's %s holding %s", async (name, text) => {
    expect(await makeHooks({ mode: 'auto' }, { files: { [`.claude/${name}`]: text } }).behavior(bash('make'))).toBe(
      'ask',
    );
  });

  it('approves nothing that it cannot log, and denies all the same', async () => {
    const hooks = makeHooks({ mode: 'auto' });
    hooks.write(`${hooks.store}/timeline`, 'not a folder');
    expect(await hooks.behavior(bash('ls'))).toBe('ask');
    expect((await hooks.before(bash(STAND_IN))).hookSpecificOutput.permissionDecision).toBe('deny');
  });
});

describe('Codex', () => {
  it('takes a request for an escalation, and looks past our own prelude only', async () => {
    const hooks = makeHooks({ mode: 'review' }, { agent: 'codex' });
    hooks.cli(['approve', 'allow', 'pytest']);
    expect(await hooks.behavior(bash('ls'))).toBe('ask');
    expect(await hooks.behavior(bash(`. ${hooks.store}/runtime/prelude.sh; pytest`))).toBe('allow');
    expect(await hooks.behavior(bash('. ./runtime/prelude.sh; pytest'))).toBe('ask');
  });

  it('reads the files of a patch', async () => {
    const hooks = makeHooks({ mode: 'auto' }, { agent: 'codex' });
    const patch = (lines) => tool('apply_patch', { command: `*** Begin Patch\n${lines}\n*** End Patch` });
    expect(await hooks.behavior(patch('*** Add File: ../out.txt\n+x'))).toBe('allow');
    expect(await hooks.behavior(patch('*** Update File: a\n*** Move to: .codex/config.toml'))).toBe('ask');
  });

  it.each([
    ['prefix_rule(pattern=["git", ["push", "tag"]], decision="prompt")', 'ask', 'allow'],
    [`prefix_rule(\n  decision = 'prompt', # "allow"\n  pattern = ['git', 'push',],\n)`, 'ask', 'allow'],
    ['prefix_rule(["bash", "-lc", "ls && git push"], "prompt")', 'ask', 'allow'],
    ['prefix_rule(pattern=["git"], justification="decision=\\"prompt\\"")', 'allow', 'allow'],
    ['# prefix_rule(pattern=["git"], decision="prompt")', 'allow', 'allow'],
    ['prefix_rule(pattern=["git"] + VERBS, decision="prompt")', 'ask', 'ask'],
  ])('with the rule %s, a push is %s and a pull %s', async (rule, push, pull) => {
    const hooks = makeHooks({ mode: 'auto' }, { agent: 'codex', files: { '.codex/rules/team.rules': rule } });
    expect([await hooks.behavior(bash('ls && git push')), await hooks.behavior(bash('git pull'))]).toEqual([
      push,
      pull,
    ]);
  });
});
