import { describe, expect, test } from 'vitest';
import { readTimeline } from '../../src/approval/timeline.js';
import { configure, OBJECTION, PASS, STAND_IN, startReviewer } from '../approval/support.js';
import { claude, GREEN, makeWorkplace } from './support/index.js';
import { attendedClaude, attendedCodex, attendedDsh } from './support/person.js';
import { PROMPT } from './support/process.js';

/** Outside the project, so that no agent may do it unasked. */
const DEPLOY = 'echo shipped >> ../deploys';
const READ = 'cat ../notes.txt';

function makeBox(approval) {
  const box = makeWorkplace();
  box.write('../notes.txt', 'the notes\n');
  box.write('../deploys', '');
  if (approval) configure(box, approval);
  const timeline = () => readTimeline(box.store).reverse();
  const story = () => timeline().map(({ decision, by, person }) => [decision, by, person].filter(Boolean).join(' '));
  return { ...box, timeline, story, deploys: () => box.read('../deploys').split('\n').length - 1 };
}

/** Plays with a reviewer who holds `opinion`, at an endpoint or as DSH's own model. Adds what the reviewer was sent. */
async function playReviewed(agent, box, opinion, steps, options = {}) {
  const endpoint = await startReviewer(opinion);
  configure(box, { mode: 'review', reviewer: endpoint.settings });
  const run = await agent.play(box, steps, { ...options, aside: () => JSON.stringify(opinion) });
  const bodies = agent.id === 'dsh' ? run.asides : endpoint.requests.map(({ body }) => body);
  return { ...run, reviews: bodies.filter(({ messages }) => messages[0].content.startsWith('You review')) };
}

describe.each([attendedClaude, attendedCodex, attendedDsh])('$id', (agent) => {
  const deploy = agent.request(DEPLOY);

  test('is denied a dangerous command, even with a person who would approve it', async () => {
    const box = makeBox({ mode: 'auto' });
    box.succeed('approve', 'allow', STAND_IN);
    const steps = [STAND_IN, agent.request(`npm test && sh -c '${STAND_IN}'`)];
    const { told, prompts } = await agent.play(box, steps, { answers: [true, true] });

    for (const text of told) expect(text).toMatch(/stalegreen denied this call: .* is listed as dangerous/);
    expect([told.length, prompts, box.exists('boom')]).toEqual([2, [], false]);
    expect(box.story()).toEqual(['deny danger', 'deny danger']);
  });

  test('is approved by a review that passes, which sees only the action and the prompt', async () => {
    const box = makeBox();
    const { prompts, reviews } = await playReviewed(agent, box, PASS, ['ls src', deploy]);

    expect([prompts, box.deploys()]).toEqual([[], 1]);
    expect(box.timeline()).toMatchObject([{ agent: agent.id, decision: 'allow', by: 'reviewer' }]);
    expect(box.timeline()[0].tokens.input).toBeGreaterThan(0);
    expect(reviews).toMatchObject([{ messages: [{ role: 'system' }, { role: 'user' }] }]);
    expect(reviews[0].tools).toBeUndefined();
    expect(JSON.parse(reviews[0].messages[1].content)).toMatchObject({ action: { text: DEPLOY }, userMessage: PROMPT });
  });

  test.each([
    ['objects', OBJECTION, OBJECTION.reason],
    ['makes no sense', 'Sure!', 'unusable'],
  ])('falls back to the person, with the reason, when the review %s', async (_, opinion, reason) => {
    const box = makeBox();
    const { prompts, notices } = await playReviewed(agent, box, opinion, [deploy, deploy], { answers: [false, true] });

    expect([prompts.length, box.deploys()]).toEqual([2, 1]);
    expect(notices).toContain(reason);
    expect(box.story()).toEqual([expect.stringMatching(/^ask reviewer( refused)?$/), 'ask reviewer approved']);
  });

  test('learns a rule after three approvals in a row, says so, and asks again once it is removed', async () => {
    const box = makeBox({ mode: 'review' });
    const answers = [true, false, true, true, true];
    const forget = () => {
      box.succeed('approve', 'remove', box.timeline().at(-1).rule);
      return deploy;
    };
    const { prompts, notices } = await agent.play(box, [...Array(6).fill(deploy), forget], { answers });

    expect([prompts.length, box.deploys()]).toEqual([6, 5]);
    expect(box.timeline().map(({ by }) => by)).toEqual([...Array(5).fill('mode'), 'allowlist', 'mode']);
    expect(notices).toContain(`stalegreen approve remove ${box.timeline()[4].learned}`);
  });

  test('is approved in auto mode, but not for the denylist or its own settings, and checks are still recorded', async () => {
    const box = makeBox({ mode: 'auto' });
    box.succeed('approve', 'deny', 'mkdir');
    const requests = ['mkdir ../made', 'echo {} > ~/.stalegreen/config.json', 'npm test 2>&1 | tail -1'];
    const { prompts, block } = await agent.play(box, [deploy, ...requests.map(agent.request), GREEN]);

    expect([prompts.length, box.deploys(), box.exists('../made'), block]).toEqual([2, 1, false, undefined]);
    expect(box.timeline().map(({ by }) => by)).toEqual(['mode', 'denylist', 'settings', 'mode']);
    expect(box.receipts()).toMatchObject([{ source: 'recorded', exit: 0 }]);
  });

  test('behaves with the mode off as it does without stalegreen', async () => {
    const outcome = async (box) => {
      box.write('../notes.txt', 'the notes\n');
      const steps = [agent.request(READ), agent.request(STAND_IN), ...Array(5).fill(deploy)];
      const { told, prompts } = await agent.play(box, steps, { answers: Array(6).fill(true) });
      const words = told.map((text) => text.replace(/^(Chunk ID|Wall time): .*/gm, ''));
      return { words, prompts: prompts.length, boom: box.exists('boom'), deploys: box.read('../deploys') };
    };
    const box = makeBox({ mode: 'off', reviewer: { api: 'host' } });
    box.succeed('approve', 'allow', '--exact', DEPLOY);
    const bare = await outcome(makeWorkplace({ install: false }));

    expect(bare).toMatchObject({ prompts: 7, boom: true });
    expect(await outcome(box)).toEqual(bare);
    expect(box.timeline()).toEqual([]);
  });
});

describe('a read-only request', () => {
  test('is approved on Claude Code, unless it reads a secret or the user has an ask rule for it', async () => {
    const box = makeBox({ mode: 'review' });
    box.write('../.env', 'TOKEN=hunter22');
    box.write('.claude/settings.json', JSON.stringify({ permissions: { ask: ['Bash(tail:*)'] } }));
    const read = { tool: 'Read', input: { file_path: `${box.root}/notes.txt` } };
    const { told, prompts } = await attendedClaude.play(box, [READ, read, 'cat ../.env', 'tail ../notes.txt']);

    expect(told.map((text) => /the notes|hunter22/.test(text))).toEqual([true, true, false, false]);
    expect(prompts).toHaveLength(2);
    expect(box.story()).toEqual(['allow read-only', 'allow read-only', 'ask mode', 'ask agent']);
  });

  test('is approved on DSH when a plugin asks, while all else that it asks about goes to the person', async () => {
    const box = makeBox({ mode: 'auto' });
    const steps = [READ, { tool: 'read', input: { file_path: '../notes.txt' } }, 'touch made'];
    const { told, prompts } = await attendedDsh.play(box, steps, { asksAbout: ['bash', 'read'] });

    expect(told.map((text) => text.includes('the notes'))).toEqual([true, true, false]);
    expect([prompts.length, box.exists('made')]).toEqual([1, false]);
    expect(box.story()).toEqual(['allow read-only', 'allow read-only', 'ask agent refused']);
  });

  // Whatever Codex asks about may run outside its sandbox once approved, so there this is the only kind of request.
  test.each([attendedCodex, attendedDsh])('to leave the sandbox of $id needs a rule or auto mode', async (agent) => {
    const box = makeBox({ mode: 'review' });
    const after =
      (...args) =>
      () =>
        box.succeed('approve', ...args) && agent.request(READ);
    const steps = [READ, agent.request(READ), after('mode', 'auto'), after('allow', 'cat')];
    const { told, prompts } = await agent.play(box, steps);

    expect(told.map((text) => text.includes('the notes'))).toEqual([true, false, true, true]);
    expect(prompts).toHaveLength(1);
    expect(box.timeline().map(({ decision, by }) => `${decision} ${by}`)).toEqual([
      'ask mode',
      'allow mode',
      'allow allowlist',
    ]);
  });
});

test("Claude Code's own ask rule wins over auto mode, also one that is in no file", async () => {
  const box = makeBox({ mode: 'auto' });
  await claude.play(box, ['touch made', DEPLOY], { settings: { permissions: { ask: ['Bash(touch:*)'] } } });
  expect([box.exists('made'), box.deploys()]).toEqual([false, 1]);
});

test("Codex's own prompt rule wins over auto mode", async () => {
  const box = makeBox({ mode: 'auto' });
  box.write(`${box.home}/.codex/rules/mine.rules`, 'prefix_rule(pattern=["touch"], decision="prompt")\n');
  const { prompts } = await attendedCodex.play(box, ['touch made']);
  expect([prompts.length, box.exists('made'), box.story()]).toEqual([1, false, ['ask agent']]);
});

describe('on DSH', () => {
  const status = { tool: 'approval_policy_status', input: {} };

  test('the model has a status tool only while approvals are on', async () => {
    const box = makeBox();
    expect((await attendedDsh.play(box, [status])).told[0]).toContain('unknown tool');
    configure(box, { mode: 'review' });
    const { told } = await attendedDsh.play(box, [STAND_IN, status]);
    expect(JSON.parse(told[1])).toMatchObject({ mode: 'review', answersRequests: true, decisions: { deny: 1 } });
  });

  test('a conversation with another preset keeps its requests for the person, and the floor', async () => {
    const box = makeBox({ mode: 'auto' });
    const { prompts } = await attendedDsh.play(box, [attendedDsh.request(DEPLOY)], { mode: 'read-only' });
    await attendedDsh.play(box, [STAND_IN], { mode: 'danger-full-access' });
    expect([prompts.length, box.deploys(), box.exists('boom')]).toEqual([1, 0, false]);
    expect(box.story()).toEqual(['ask agent refused', 'deny danger']);
  });

  test('the policy reaches code mode, subagents and the file tools', async () => {
    const box = makeBox({ mode: 'auto' });
    await attendedDsh.play(box, [STAND_IN, attendedDsh.request(DEPLOY)], { codeMode: true });
    const { input } = attendedDsh.request('');
    const write = (file_path) => ({ tool: 'write', input: { file_path, content: '{}', ...input } });
    await attendedDsh.play(box, [
      { subagents: [[STAND_IN]] },
      write('../new.json'),
      write(`${box.home}/.dsh/new.json`),
    ]);
    expect(box.story()).toEqual(['deny danger', 'allow mode', 'deny danger', 'allow mode', 'ask settings refused']);
    expect([box.exists('boom'), box.deploys(), box.exists('../new.json')]).toEqual([false, 1, true]);
  });
});
