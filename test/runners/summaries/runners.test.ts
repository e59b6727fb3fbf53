import { describe, expect, test } from 'vitest';
import { readSummary } from '../../../src/runners/summaries/index.js';
import { checkOf, outcomes, RUNS, settle } from './support.js';

const COUNTED = `vitest jest mocha node-tap node-spec bun playwright jasmine deno pytest unittest cargo nextest gtest
  rspec minitest phpunit exunit maven dotnet sbt dart pest gotestsum`.split(/\s+/);
const NAMED = [...COUNTED.filter((tool) => tool !== 'jasmine'), ...'ava go ctest bats prove gradle swift'.split(' ')];
const runsNamed = (pattern) => Object.keys(RUNS).filter((key) => pattern.test(key) && !/^(chain|monorepo)/.test(key));

function settleRun(key, ending = {}) {
  return settle(checkOf(RUNS[key].command), { ...RUNS[key], ...ending })[0];
}

describe.each(COUNTED)('%s', (tool) => {
  test('counts a pass and a failure', () => {
    expect(settleRun(`${tool}/pass`)).toMatchObject({
      outcome: 'passed',
      counts: { passed: 2, failed: 0, skipped: 1 },
    });
    expect(settleRun(`${tool}/fail`)).toMatchObject({
      outcome: 'failed',
      counts: { passed: 2, failed: 1, skipped: 1 },
    });
  });

  test('is recognised by its shape behind a task that could not be read', () => {
    const [step] = settle(checkOf('make test'), RUNS[`${tool}/pass`]);
    expect(step.counts).toEqual({ passed: 2, failed: 0, skipped: 1 });
  });

  test.each([
    ['turbo', (line) => `@shop/web:test: ${line}`],
    ['pnpm', (line) => `apps/web test: ${line}`],
    ['nx', (line) => `web: ${line}`],
    ['mise', (line) => `[test:unit] ${line}`],
    ['docker compose', (line) => `web-1  | ${line}`],
    ['colour', (line) => `\x1b[1m${line.replaceAll(' ', '\x1b[0m ')}\x1b[22m`],
    ['carriage returns', (line) => `running 1/4\r\x1b[2K${line}\r`],
  ])('reads the same through %s', (_, dress) => {
    const output = RUNS[`${tool}/fail`].output.split('\n').map(dress).join('\n');
    expect(settleRun(`${tool}/fail`, { output })).toEqual(settleRun(`${tool}/fail`));
  });
});

test.each(NAMED)('%s: the failing test is named, and no other', (tool) => {
  expect(settleRun(`${tool}/fail`).failures).toEqual([expect.stringMatching(/subtracts/i)]);
});

test.each(['vitest', 'pytest'])("%s: the runner's own colours change nothing", (tool) => {
  expect(settleRun(`${tool}/colour`)).toEqual(settleRun(`${tool}/fail`));
});

test.each(runsNamed(/\/(fail|strict|colour|verbose|only-failures)$/))('%s fails with its status hidden', (key) => {
  expect(settleRun(key, { status: undefined }).outcome).toBe('failed');
  expect(readSummary(RUNS[key].output)?.outcome).toBe('failed');
});

// Outside a terminal, bats prints no summary.
test.each(runsNamed(/^(?!bats).*\/(pass|fixed|clean|coverage)$/))(
  '%s with its status hidden passes only in replay',
  (key) => {
    expect(settleRun(key).outcome).toBe('passed');
    expect(settleRun(key, { status: undefined }).outcome).toBe('unknown');
    expect(settleRun(key, { status: undefined, trustOutput: true }).outcome).toBe('passed');
  },
);

test.each(runsNamed(/\/(none|unmatched)$/))('%s ran no test and is no failure', (key) => {
  const outcome = RUNS[key].status === 0 ? 'passed' : 'not-run';
  expect(settleRun(key)).toMatchObject({ outcome, counts: { passed: 0, failed: 0 } });
});

test.each(runsNamed(/\/broken$/))('%s: a test that does not import or compile is a failure', (key) => {
  expect(settleRun(key).outcome).toBe('failed');
});

test.each(runsNamed(/^refusals|\/(usage|missing)$/))('%s never started', (key) => {
  const { output, status } = RUNS[key];
  expect(outcomes(checkOf('make test'), { output, status })).toEqual(['not-run']);
  expect(outcomes(checkOf('make test'), { output, trustOutput: true })).toEqual(['not-run']);
});

test.each(['go/pass', 'go/fail', 'gradle/fail', 'swift/pass', 'ava/fail'])(
  '%s does not tell how many passed',
  (key) => {
    expect(settleRun(key).counts).toBeUndefined();
  },
);

test('a runner that quotes its test programs is not added to them', () => {
  expect(settle(checkOf('make test'), RUNS['nextest/fail'])[0].counts).toBeUndefined();
});

test.each(['npm', 'pnpm', 'bun', 'turbo'])('the packages of a workspace add up under %s', (manager) => {
  expect(settleRun(`monorepo/${manager}-pass`).counts).toEqual({ passed: 5, failed: 0, skipped: 0 });
  expect(settleRun(`monorepo/${manager}-fail`).counts).toEqual({ passed: 4, failed: 1, skipped: 0 });
  expect(settleRun(`monorepo/${manager}-fail`, { status: undefined, trustOutput: true }).outcome).toBe('failed');
});

test('ordinary text holds no summary', () => {
  expect(readSummary('OK\n1) Install it\n3 errors\nFAILED to connect\nall tests pass\n')).toBeUndefined();
});
