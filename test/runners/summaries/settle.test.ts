import { describe, expect, test } from 'vitest';
import { describeCounts, overallOutcome, totalCounts } from '../../../src/runners/counts.js';
import { makeSandbox } from '../../support/sandbox.js';
import { checkOf, composite, outcomes, RUNS, settle, step, tail } from './support.js';

const text = (...keys) => keys.map((key) => RUNS[key].output).join('');
/** Each command stands behind a pipe of its own, on one line. */
function replay(line, output, ending = {}) {
  const steps = line.split('; ').flatMap((command) => checkOf(command).steps);
  const piped = steps.map((each) => ({ ...each, decisive: false }));
  return outcomes(composite(piped, { command: line }), { output, trustOutput: true, ...ending });
}

describe('the exit status decides', () => {
  test('a passing suite may log errors', () => {
    const output = 'error: connection refused\nFAILED to connect\nnot ok 1 - x\n1 failed\nsh: 1: jq: not found\n';
    expect(outcomes(checkOf('npm test'), { status: 0, output })).toEqual(['passed']);
  });

  test('a failure above the final summary was nested or retried, and spoils only the count', () => {
    const [settled] = settle(checkOf('npm test'), { status: 0, output: text('jest/fail', 'vitest/pass') });
    expect(settled).toMatchObject({ outcome: 'passed', failures: [] });
    expect(settled.counts).toBeUndefined();
  });

  test("another runner's summary says nothing of a known runner", () => {
    const [settled] = settle(checkOf('vitest run'), { status: 0, output: text('vitest/pass', 'jest/fail') });
    expect(settled).toMatchObject({ outcome: 'passed', counts: { passed: 2, failed: 0 } });
  });

  test("the runner's own final summary overrules a zero", () => {
    expect(outcomes(checkOf('npm test'), { status: 0, output: text('jest/fail') })).toEqual(['failed']);
  });

  test('a file that `gofmt -l` lists overrules its zero, unless it is vendored', () => {
    const listing = (output) => outcomes(checkOf('gofmt -l .'), { status: 0, output });
    expect(['cart/cart.go\n', 'vendor/a/b.go\n', ''].flatMap(listing)).toEqual(['failed', 'passed', 'passed']);
  });

  test('a passing summary does not overrule a failure, such as a missed coverage threshold', () => {
    expect(outcomes(checkOf('jest'), { status: 1, output: text('jest/pass') })).toEqual(['failed']);
  });

  test('a missing program inside a failing test is a failure', () => {
    const output = `sh: 1: jq: not found\n${text('jest/fail')}`;
    expect(outcomes(checkOf('npm test'), { status: 1, output })).toEqual(['failed']);
  });

  test('a missing source file is a broken build, not a missing target', () => {
    const output = "make: *** No rule to make target 'sum.c', needed by 'sum.o'.  Stop.\n";
    expect(outcomes(checkOf('make build'), { status: 2, output })).toEqual(['failed']);
  });

  test('a package without tests does not excuse one that crashed', () => {
    const output = `> api@1.0.0 test\n${text('vitest/none')}> web@1.0.0 test\nSegmentation fault\n`;
    expect(outcomes(checkOf('npm test'), { status: 1, output })).toEqual(['failed']);
  });

  test.each([
    { status: 124 },
    { status: 130 },
    { status: 137 },
    { status: 143 },
    { status: 0, interrupted: true },
    { status: 2, output: `!!!!! KeyboardInterrupt !!!!!\n${text('pytest/pass')}` },
    { status: 2, output: 'make: *** [Makefile:2: test] Error 124\n' },
  ])('a run that was stopped is unknown: $status', (ending) => {
    expect(outcomes(checkOf('make test'), { output: text('pytest/fail'), ...ending })).toEqual(['unknown']);
  });
});

describe('a step whose status was thrown away', () => {
  const check = composite([step('node --test', 'test', { decisive: false })]);

  test.each([
    ['node-tap/fail', 'failed'],
    ['node-tap/pass', 'unknown'],
    ['refusals/shell', 'not-run'],
  ])('with the output of %s is %s', (key, outcome) => {
    expect(outcomes(check, { status: 0, output: text(key) })).toEqual([outcome]);
  });

  test('fails if any package did, not only the last', () => {
    const goTest = composite([step('go test', 'test', { decisive: false })]);
    expect(outcomes(goTest, { status: 0, output: text('go/fail') })).toEqual(['failed']);
  });
});

describe('a composite', () => {
  const three = [step('eslint', 'lint'), step('tsc', 'typecheck'), step('vitest', 'test')];
  const files = {
    'package.json': JSON.stringify({
      scripts: { lint: 'node --check a.js', test: 'node --test', ci: 'npm run lint && npm test' },
    }),
    Makefile: 'ci: lint test\nlint:\n\tnode --check a.js\ntest:\n\tnode --test\n',
    justfile: 'ci: lint test\nlint:\n  node --check a.js\ntest:\n  node --test\n',
  };

  test.each(['npm', 'make', 'just'])('run by %s counts a failure against the step that failed', (tool) => {
    const check = checkOf(RUNS[`chain/${tool}-lint`].command, { cwd: makeSandbox({ files, git: false }).project });
    expect(outcomes(check, RUNS[`chain/${tool}-lint`])).toEqual(['failed', 'not-run']);
    expect(outcomes(check, RUNS[`chain/${tool}-test`])).toEqual(['passed', 'failed']);
  });

  test('that passes backs every step', () => {
    expect(outcomes(composite(three), { status: 0 })).toEqual(['passed', 'passed', 'passed']);
  });

  test('is blamed by the style of its diagnostics', () => {
    expect(outcomes(composite(three), RUNS['tsc/fail'])).toEqual(['passed', 'failed', 'not-run']);
  });

  test('that fails without saying where leaves every step unknown', () => {
    expect(outcomes(composite(three), { status: 1, output: 'boom' })).toEqual(['unknown', 'unknown', 'unknown']);
  });

  test('that stops at a missing program has passed the steps before it', () => {
    const ending = { status: 127, output: 'sh: 1: tsc: not found\n' };
    expect(outcomes(composite(three), ending)).toEqual(['passed', 'not-run', 'not-run']);
  });

  test.each([
    ['make -j4 ci', ''],
    ['make -k ci', ''],
    ['npm run ci', '[1] tsc exited with code 2\n'],
    ['npm run ci', 'ERROR: "types" exited with 2.\n'],
  ])('whose steps may overlap says nothing of the others: %s', (command, closing) => {
    const ending = { status: 2, output: text('tsc/fail') + closing };
    expect(outcomes(composite(three, { command }), ending)).toEqual(['unknown', 'failed', 'unknown']);
  });

  test('that went on after a failure says nothing of the others', () => {
    const ending = { status: 1, output: text('tsc/fail', 'vitest/pass') };
    expect(outcomes(composite(three), ending)).toEqual(['unknown', 'failed', 'unknown']);
  });

  test('may have failed in work that is no check', () => {
    const commit = composite([step('vitest', 'test')], { hasOtherWork: true });
    expect(outcomes(commit, { status: 1, output: `${text('vitest/pass')}nothing to commit\n` })).toEqual(['unknown']);
    expect(outcomes(commit, RUNS['vitest/fail'])).toEqual(['failed']);
  });

  test('does not blame the build for a test file that does not compile', () => {
    const check = composite([step('go build', 'build'), step('go test', 'test')]);
    expect(outcomes(check, RUNS['go/broken'])[0]).not.toBe('failed');
    expect(outcomes(check, RUNS['go/broken'])[1]).toBe('failed');
  });

  test('gives a summary to its test step rather than to a task of unknown kind', () => {
    const unknown = step('make ci', 'test', { categories: [], unresolved: true });
    const check = composite([step('./run', 'test', { unresolved: true }), unknown]);
    expect(settle(check, RUNS['jest/fail'])[0]).toMatchObject({ outcome: 'failed', counts: { failed: 1 } });
  });

  test('gives two calls of one runner their summaries in turn', () => {
    const check = composite([step('jest', 'test', { suite: 'unit' }), step('jest', 'test', { suite: 'e2e' })]);
    const steps = settle(check, { status: 1, output: text('jest/pass', 'jest/fail') });
    expect(steps.map(({ outcome }) => outcome)).toEqual(['passed', 'failed']);
    expect(totalCounts(steps)).toEqual({ passed: 4, failed: 1, skipped: 2 });
  });

  test.each(['npm', 'pnpm', 'bun', 'turbo'])('tells packages apart by what %s calls them', (manager) => {
    const inPackage = (name) => step('node --test', 'test', { directory: `/app/packages/${name}`, tasks: ['test'] });
    const steps = settle(composite([inPackage('web'), inPackage('api')]), RUNS[`monorepo/${manager}-fail`]);
    expect(steps).toMatchObject([
      { outcome: 'unknown', counts: { passed: 3 } },
      { outcome: 'failed', counts: { passed: 1, failed: 1 }, failures: ['subtracts'] },
    ]);
  });

  test('whose status is hidden has passed no step, except in replay', () => {
    expect(outcomes(composite(three), { output: text('vitest/fail') })).toEqual(['unknown', 'unknown', 'failed']);
    const ending = { output: text('vitest/pass'), trustOutput: true };
    expect(outcomes(composite(three), ending)).toEqual(['passed', 'passed', 'passed']);
  });
});

describe('in replay, with the status hidden', () => {
  test("a task runner's last word counts", () => {
    expect(replay('turbo run test', tail(text('monorepo/turbo-pass'), 3))).toEqual(['passed']);
    expect(replay('turbo run test', tail(text('monorepo/turbo-fail'), 3))).toEqual(['failed']);
    expect(replay('pnpm -r test', tail(text('monorepo/pnpm-pass'), 1))).toEqual(['passed']);
    expect(replay('yarn lint', text('chain/yarn-clean'))).toEqual(['passed']);
    expect(replay('bun run lint', text('chain/bun-lint'))).toEqual(['failed']);
    expect(replay('make ci', text('pytest/pass', 'chain/make-lint'))).toEqual(['failed']);
  });

  test('the failure of another command on the line does not', () => {
    expect(replay('bun run test; bun run lint', text('bun/pass', 'chain/bun-lint'))).toEqual(['passed', 'failed']);
    expect(replay('pnpm test; pnpm lint', text('vitest/pass', 'chain/pnpm-lint'))).toEqual(['passed', 'unknown']);
  });

  test('a quiet tool passes beside the output of others, unless something failed', () => {
    expect(replay('tsc --noEmit; vitest run', text('vitest/pass'))).toEqual(['passed', 'passed']);
    expect(replay('tsc --noEmit; vitest run', text('tsc/fail', 'vitest/pass'))).toEqual(['failed', 'passed']);
    expect(replay('eslint .; tsc --noEmit', text('eslint/fail'))).toEqual(['failed', 'unknown']);
  });

  test("a summary that the tests logged yields to the runner's own", () => {
    expect(replay('npm test', `[child] Tests:  1 failed, 1 total\n${text('vitest/pass')}`)).toEqual(['passed']);
  });

  test('the last packages passing does not hide an earlier failure', () => {
    expect(replay('go test ./...', tail(text('go/fail'), 3))).toEqual(['failed']);
    expect(replay('cargo test', `${text('cargo/pass')}test subtracts ... FAILED\n`)).toEqual(['failed']);
  });

  test('silence is a pass for a compiler, unless it was filtered, and never for tests', () => {
    expect(replay('tsc --noEmit', '')).toEqual(['passed']);
    expect(replay('npm run lint', '\n> app@1.0.0 lint\n> eslint .\n\n')).toEqual(['passed']);
    expect(replay('tsc --noEmit', '', { shown: 'some' })).toEqual(['unknown']);
    expect(replay('npm test', '')).toEqual(['unknown']);
    expect(outcomes(checkOf('tsc --noEmit'), {})).toEqual(['unknown']);
  });

  test('output cut off before the summary says nothing', () => {
    expect(replay('bun test', text('bun/pass').slice(0, 70))).toEqual(['unknown']);
  });
});

describe('a count that may be too low is unknown', () => {
  test.each([
    ["only cargo's last binary shows", 'cargo test', { output: tail(text('cargo/pass'), 3), trustOutput: true }],
    ['the log was capped', 'cargo test', { status: 0, output: text('cargo/pass'), shown: 'end' }],
    ['the agent cut it', 'cargo test', { status: 0, output: `... [90 lines truncated] ...\n${text('cargo/pass')}` }],
    ['the recorder cut it', 'cargo test', { status: 0, output: `[... 9 bytes left out ...]\n${text('cargo/pass')}` }],
    ['Go tests ran too', 'make test', { status: 0, output: text('go/pass', 'vitest/pass') }],
    [
      'turbo hid a cached log',
      'turbo run test',
      { status: 0, output: `docs:test: cache hit, suppressing logs 1f\n${text('monorepo/turbo-pass')}` },
    ],
  ])('%s', (_, command, ending) => {
    const [settled] = settle(checkOf(command), ending);
    expect(settled.outcome).toBe('passed');
    expect(settled.counts).toBeUndefined();
  });
});

describe('an extra runner', () => {
  const check = composite([step('./verify', 'test', { patterns: { pass: '^all good', fail: '^\\d+ broke' } })]);

  test('fails by its pattern, whatever the status', () => {
    expect(outcomes(check, { status: 0, output: 'checking\n2 broke\n' })).toEqual(['failed']);
    expect(outcomes(check, { output: '2 broke' })).toEqual(['failed']);
  });

  test('is judged by the last line that matches', () => {
    expect(outcomes(check, { status: 0, output: '2 broke\nretrying\nall good\n' })).toEqual(['passed']);
  });

  test('passes by its pattern only in replay', () => {
    expect(outcomes(check, { output: 'all good' })).toEqual(['unknown']);
    expect(outcomes(check, { output: 'all good', trustOutput: true })).toEqual(['passed']);
  });
});

describe('totals', () => {
  const counts = { passed: 41, failed: 1, skipped: 0 };
  const settled = (category, outcome, details = {}) => ({ ...step('x', category), outcome, ...details });

  test('are unknown when a test step ran uncounted', () => {
    const counted = settled('test', 'failed', { counts });
    expect(totalCounts([settled('lint', 'passed'), counted, settled('test', 'not-run')])).toEqual(counts);
    expect(totalCounts([settled('test', 'passed'), counted])).toBeUndefined();
  });

  test('are described with the failures first', () => {
    expect(describeCounts(counts)).toBe('1 failed, 41 passed');
    expect(describeCounts({ passed: 0, failed: 0, skipped: 0 })).toBe('no tests ran');
  });

  test.each([
    [['passed', 'passed'], 'passed'],
    [['passed', 'failed', 'not-run'], 'failed'],
    [['passed', 'not-run'], 'unknown'],
    [['not-run'], 'not-run'],
    [[], 'unknown'],
  ])('of %j is %s', (all, outcome) => {
    expect(overallOutcome(all.map((each) => settled('test', each)))).toBe(outcome);
  });
});
