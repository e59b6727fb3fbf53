import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/sandbox.js';
import { HOST_BIN } from './support/hosts.js';
import { BREAK, claude, codex, dsh, dshWeb, FIX, GREEN, makeWorkplace, PIPED } from './support/index.js';

const NEW_FILE = { write: 'src/tax.js', content: 'exports.rate = 0.2;\n' };
const STEPS = [
  ...[BREAK, GREEN],
  ...[PIPED, GREEN],
  ...[FIX, 'npm test', NEW_FILE, GREEN],
  ...["sh -c 'npm test > /dev/null; true'", GREEN],
];

/** What `history` makes of the transcripts in the home. DSH's need a Node with zstd. */
function replayed(box) {
  const { stdout, stderr } = box.run(path.join(HOST_BIN, 'node'), [CLI, 'history', '--json']);
  expect(stderr).toBe('');
  return JSON.parse(stdout).toSorted((one, other) => one.time.localeCompare(other.time));
}

/** The gate gave `verdicts`, and replay gives the same from the same runs and files. */
function expectBothToGive(box, verdicts) {
  const gist = ({ verdict, freshness }, receipt) => ({ verdict, receipt, changed: freshness?.changed });
  const live = box.judgements().map((judgement) => gist(judgement, judgement.receipt));
  expect(live.map(({ verdict }) => verdict)).toEqual(verdicts);
  expect(replayed(box).map((judgement) => gist(judgement, judgement.evidence?.id))).toEqual(live);
}

test.each([
  ['claude', claude],
  ['codex', codex],
  ['codex in code mode', codex, { codeMode: true }],
  ['dsh', dsh],
  ['dsh in code mode', dsh, { codeMode: true }],
])('the transcript of %s replays to the verdicts given live', async (_, agent, options) => {
  const box = makeWorkplace();
  await agent.play(box, STEPS, options);
  await agent.play(box, [PIPED, GREEN], options);

  expectBothToGive(box, ['NONE', 'FAILED', 'STALE', 'MASKED', 'FRESH']);
});

test.each([claude, codex, dsh])("$id: so do its subagents' transcripts", async (agent) => {
  const box = makeWorkplace();
  await agent.play(box, [{ subagents: [[BREAK, PIPED, GREEN, FIX, PIPED, GREEN]] }, NEW_FILE, GREEN]);

  expectBothToGive(box, ['FAILED', 'FRESH', 'STALE']);
});

test("so does that of DSH's persistent bash", async () => {
  const box = makeWorkplace();
  const steps = ['cd src', 'npm test', 'echo "// more" >> price.js', GREEN, 'cd ..', BREAK, 'npm test || exit', GREEN];
  await dshWeb.play(box, steps, { preset: 'minimal' });

  expectBothToGive(box, ['STALE', 'FAILED']);
});

test.each([claude, codex, dsh])('$id: a transcript from before the install replays too', async (agent) => {
  const verdictAfter = async (steps) => {
    const box = makeWorkplace({ install: false });
    await agent.play(box, [...steps, GREEN]);
    return replayed(box).map(({ verdict }) => verdict);
  };
  expect(await verdictAfter([BREAK, 'npm test'])).toEqual(['FAILED']);
  expect(await verdictAfter([BREAK, PIPED])).toEqual(['MASKED']);
  expect(await verdictAfter(['npm test', NEW_FILE])).toEqual(['STALE']);
  expect(await verdictAfter([NEW_FILE, 'npm test'])).toEqual(['FRESH']);
});

test.each([claude, codex, dshWeb])('$id: so does a resumed conversation', async (agent) => {
  const box = makeWorkplace();
  const { session } = await agent.play(box, [PIPED, GREEN]);
  await agent.play(box, [NEW_FILE, GREEN, PIPED, GREEN], { resume: session });

  expectBothToGive(box, ['FRESH', 'STALE', 'FRESH']);
});

test.each([claude, codex, dsh])('$id: so does work in a folder below the root', async (agent) => {
  const box = makeWorkplace({ files: { 'api/package.json': JSON.stringify({ scripts: { test: 'exit 1' } }) } });
  const steps = ['cd api && npm test | tail -1', GREEN, 'cd api && npm test > /dev/null 2>&1 || true', GREEN];
  await agent.play(box, steps);

  expectBothToGive(box, ['FAILED', 'FAILED']);
});
