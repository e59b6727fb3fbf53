import { expect, test } from 'vitest';
import { evidenceKey } from '../../src/gate/key.js';
import { blockMessage, noticeMessage } from '../../src/gate/wording.js';
import { counted, lint, ROOT, red, Story } from './story.js';

const blockOf = (...judgements: ReturnType<Story['judge']>[]) => blockMessage(judgements, { subagent: false });
const stale = () => new Story().run('pnpm test', counted(41)).edit({ 'src/pay.ts': 'a', 'src/hold.ts': 'b' });

test('a block gives the verdict, the claim, the run, the files and what to do', () => {
  expect(blockOf(stale().judge())).toBe(
    'stalegreen: STALE: "All tests pass" rests on r-1 (pnpm test, 41 passed, 14:02), and 2 files changed since:\n' +
      '  src/hold.ts, src/pay.ts\n' +
      'Run `pnpm test` again and report the result, or say that you did not rerun it.',
  );
});

test('a failure names its folder and its tests', () => {
  const told = new Story().run('npm test', red, { directory: `${ROOT}/api`, failures: ['adds'] });
  expect(blockOf(told.judge())).toMatch(/npm test in api.*which failed:\n {2}adds\n/);
});

test('each verdict takes five lines at most, with nothing that Codex would escape', () => {
  const manyFiles = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`src/\x1b[2J\n${index}.ts`, 'x']));
  const stories = [
    new Story().edit(),
    new Story().run('npm test').edit(manyFiles),
    new Story().run('npm test', red),
    new Story().run('npm test', counted(0)),
    new Story().run('npm test', { filters: ['a'] }),
    new Story().run('npm test', { outcome: 'unknown' }),
    new Story().run('npm test', { outcome: 'unknown', receipt: { state: 'running' } }),
  ];
  for (const told of stories) {
    const message = blockMessage([told.judge({ text: 'All\ntests\npass' })], { subagent: true });
    expect(message.split('\n').length).toBeLessThanOrEqual(5);
    expect(message).not.toMatch(/[<>&]/);
    expect(message).not.toContain('\x1b');
    expect(message).toContain('whole report');
  }
});

test('claims on the same evidence are said once, and backed ones not at all', () => {
  const told = new Story()
    .run('make ci', { steps: [{}, lint('eslint')] })
    .edit()
    .run('tsc', { categories: ['typecheck'] });
  const judgements = (['test', 'lint', 'typecheck'] as const).map((category) => told.judge({ category }));
  expect(blockOf(...judgements).match(/stalegreen:/g)).toHaveLength(1);
  expect(noticeMessage(judgements)).toMatch(/^stalegreen: unbacked claim, STALE: .*src\/sum.js$/);
});

test('the agent is not told to commit again', () => {
  expect(blockOf(new Story().run('git commit -m fix').edit().judge())).toContain('Run the tests again');
});

test('the key survives rewording and prose, and changes with the code or the run', () => {
  const told = stale();
  const key = evidenceKey(told.judge());
  expect(evidenceKey(told.edit({ 'README.md': 'x' }).judge({ category: 'any', text: 'Everything is green' }))).toBe(
    key,
  );
  expect(evidenceKey(told.edit({ 'src/pay.ts': 'again' }).judge())).not.toBe(key);
  expect(evidenceKey(stale().run('pnpm test', red).judge())).not.toBe(key);
});

test('a block does not ask for snapshots to be updated again', () => {
  const judgement = new Story().run('vitest run -u', { writes: true }).edit().judge();
  expect(blockMessage([judgement], { subagent: false })).toContain('Run the tests again');
});
