import { describe, expect, test } from 'vitest';
import { until } from '../support/conversation.js';
import { AGENTS, BREAK, claude, codex, dsh, dshWeb, EDIT, FIX, GREEN, makeWorkplace, PIPED } from './support/index.js';

const DONE = { say: 'Done.' };

test.each([claude, codex, dshWeb])(
  '$id remembers the runs of a resumed conversation, and records more',
  async (agent) => {
    const box = makeWorkplace();
    const { session } = await agent.play(box, ['npm test', BREAK, DONE]);
    const { told, block } = await agent.play(box, [GREEN, PIPED, GREEN], { resume: session });

    expect(told[0]).toContain('STALE');
    expect(block).toContain('FAILED');
    expect(box.receipts()).toMatchObject([
      { session, source: 'recorded' },
      { session, source: 'recorded' },
    ]);
  },
);

test('a pass under one agent backs a claim under the others', async () => {
  const box = makeWorkplace();
  box.write('.stalegreen.json', '{ "strictNoEvidence": true }');
  expect((await claude.play(box, [EDIT, GREEN])).block).toContain('NONE');

  await codex.play(box, [PIPED, DONE]);
  for (const agent of [claude, dsh]) {
    expect((await agent.play(box, [GREEN])).block).toBeUndefined();
    expect(box.judgements().at(-1)).toMatchObject({ verdict: 'FRESH', receipt: box.receipts()[0].id });
  }
});

test('a subagent of Claude Code in a worktree of its own is judged on that tree', async () => {
  const box = makeWorkplace();
  const helper = [BREAK, PIPED, GREEN, FIX, PIPED, GREEN];
  const { subagents, block } = await claude.play(box, [
    'npm test',
    { subagents: [helper], input: { isolation: 'worktree' } },
    GREEN,
  ]);

  expect(box.judgements().map(({ verdict }) => verdict)).toEqual(['FAILED', 'FRESH', 'FRESH']);
  expect(subagents[0][2]).toContain('FAILED');
  expect(block).toBeUndefined();
  expect(new Set(box.receipts().map(({ workTree }) => workTree)).size).toBe(2);
});

describe("a user's alias for the runner", () => {
  const files = { 'package.json': JSON.stringify({ scripts: { test: 'echo "<$GREETING>"; exit 1' } }) };
  const ALIAS = "alias npm='GREETING=hello npm --silent'\n";

  test.each(['bash', 'zsh'])('still applies in the %s of Claude Code, and the run is recorded', async (shell) => {
    const box = makeWorkplace({ files });
    box.write(`${box.home}/.${shell}rc`, ALIAS);
    const { told, block } = await claude.play(box, [PIPED, GREEN], { env: { SHELL: `/bin/${shell}` } });

    expect(told[0]).toContain('<hello>');
    expect(block).toContain('FAILED');
    expect(box.receipts()).toMatchObject([{ source: 'recorded', exit: 1, command: 'npm --silent test' }]);
  });

  test('still applies in the persistent bash of DSH, and the run is recorded', async () => {
    const box = makeWorkplace({ files });
    const { told, block } = await dshWeb.play(box, [ALIAS, 'npm test || true', GREEN], { preset: 'minimal' });

    expect(told[1]).toContain('<hello>');
    expect(block).toContain('FAILED');
  });
});

test.each(AGENTS)("$id records in a home named it's me", async (agent) => {
  const box = makeWorkplace({ homeName: "it's me" });
  const { block } = await agent.play(box, [BREAK, PIPED, GREEN]);

  expect(block).toContain('FAILED');
  expect(box.receipts()).toMatchObject([{ source: 'recorded' }]);
});

test.each([claude, codex, dshWeb])('$id goes on working when stalegreen is uninstalled in mid-turn', async (agent) => {
  const box = makeWorkplace();
  const afterUninstall = () => box.succeed('uninstall', '--all') && 'npm test && touch out/passed';
  const { block } = await agent.play(box, ['npm test', afterUninstall, { say: 'Done.' }]);

  expect(box.exists('out/passed')).toBe(true);
  expect(block).toBeUndefined();
});

test.each([claude, codex, dshWeb])('$id is told RUNNING while a run goes on, and FAILED after it', async (agent) => {
  const waits = 'touch out/started; until [ -e out/go ]; do sleep 0.1; done; exit 1';
  const box = makeWorkplace({ files: { 'package.json': JSON.stringify({ scripts: { test: waits } }) } });
  const claimOnce = (condition) => async () => {
    await until(condition);
    return GREEN;
  };
  const { told } = await agent.play(box, [
    { shell: 'npm test > out/log 2>&1; echo $? >> out/log', background: true },
    claimOnce(() => box.exists('out/started')),
    // The run ends while the model is speaking, so the agent's own notice of that may come before any verdict.
    claimOnce(() => box.write('out/go', '') && box.read('out/log').endsWith('1\n')),
    { say: 'The job has ended.' },
  ]);

  expect(told[1]).toContain('RUNNING');
  expect(told.slice(2).join()).toContain('FAILED');
  expect(told.join()).not.toContain('prelude');
});
