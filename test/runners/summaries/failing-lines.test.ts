import { expect, test } from 'vitest';
import { failingLines } from '../../../src/runners/summaries/index.js';
import { RUNS } from './support.js';

test.each([
  ['vitest/colour', ['FAIL  a.test.js > subtracts', 'expected 2 to be 1', 'a.test.js:4:27', '1 failed | 2 passed']],
  ['jest/fail', ['● subtracts', 'Expected: 1', 'Received: 2', 'a.test.js:4:27']],
  ['node-tap/fail', ['not ok 3 - subtracts', 'expected: 1', 'actual: 2', 'a.test.js:4', '# fail 1']],
  ['bun/fail', ['(fail) subtracts', 'Expected: 1', 'Received: 2', '1 fail']],
  ['pytest/fail', ['test_subtracts', 'E   assert (3 - 1) == 1', 'test_a.py:4']],
  ['pytest/broken', ["No module named 'gone'"]],
  ['unittest/fail', ['FAIL: test_subtracts', 'line 5', 'AssertionError: 2 != 1']],
  ['go/verbose', ['TestSubtracts', 'a_test.go:4: got 2, want 1']],
  ['go/broken', ['undefined: y']],
  ['cargo/fail', ['subtracts', 'tests/a.rs:2', 'left: 2', 'right: 1']],
  ['cargo/broken', ['mismatched types', 'src/lib.rs:3']],
  ['rspec/fail', ['sum subtracts', 'expected: 1', 'got: 2']],
  ['eslint/fail', ['/app/a.js', "'b' is not defined"]],
  ['ruff/fail', ['F401', 'a.py:1:8']],
  ['chain/npm-lint', ['/app/a.js:2', 'SyntaxError']],
  ['monorepo/pnpm-fail', ['✖ subtracts', 'AssertionError']],
  ['refusals/npm', ['Missing script']],
])('%s shows what failed, why and where', (key, wanted) => {
  const shown = failingLines(RUNS[key].output, 12).join('\n');
  for (const text of wanted) expect(shown).toContain(text);
});

test('a failure is found among the errors that passing tests logged', () => {
  const logged = Array.from({ length: 200 }, (_, index) => `Error: retry ${index}\n`).join('');
  const shown = failingLines(logged + RUNS['jest/fail'].output + logged, 6).join('\n');
  expect(shown).toContain('● subtracts');
  expect(shown).toContain('Received: 2');
});

test("passing tests and other people's stack frames are left out", () => {
  expect(failingLines(RUNS['node-spec/fail'].output, 40).join('\n')).not.toMatch(/adds|node:internal/);
});

test('output that names no error gives its last lines', () => {
  expect(failingLines('one\ntwo\n\nthree\n', 2)).toEqual(['two', 'three']);
});

test('a long line is cut', () => {
  expect(failingLines(`Error: ${'x'.repeat(100_000)}`, 5)[0]).toMatch(/^Error: x{200,240}…$/);
});
