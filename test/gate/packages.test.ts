import { describe, expect, test } from 'vitest';
import { findClaims } from '../../src/claims/find.js';
import { classify } from '../../src/runners/classify.js';
import { settleCheck } from '../../src/runners/settle.js';
import { counted, ROOT, Story } from './story.js';

const MANIFESTS = ['core', 'web', 'e2e'].map((name) => `packages/${name}/package.json`);
const inside = (name: string) => ({ directory: `${ROOT}/packages/${name}` });
const editing = (name: string) => new Story().edit({ [`packages/${name}/src/index.js`]: 'new' });

function outcome(story: Story, message: string, paths = MANIFESTS) {
  const exists = (path: string) => paths.some((known) => path === `${ROOT}/${known}`);
  const { action, verdict, rule } = story.judge(findClaims(message)[0], { exists });
  return action === 'allow' ? rule : verdict;
}

describe('a claim about a package that did not run', () => {
  test.each([
    ['web', inside('core'), 'NONE'],
    ['web', { packages: ['@shop/core'] }, 'NONE'],
    ['web', { packages: ['./packages/core'] }, 'NONE'],
    ['web', {}, 'fresh-pass'],
    ['web', inside('e2e'), 'fresh-pass'],
    ['web', { packages: ['@shop/storefront'] }, 'fresh-pass'],
    ['web', { packages: ['core', '@shop/storefront'] }, 'fresh-pass'],
    ['core', inside('core'), 'fresh-pass'],
  ])('after an edit in %s and a run of %j: %s', (edited, scope, expected) => {
    expect(outcome(editing(edited).run('npm test', scope), 'The web tests pass.')).toBe(expected);
  });

  test('a name that is no package may mean some tests of the one that ran', () => {
    expect(outcome(editing('web').run('npm test', inside('core')), 'The parser tests pass.')).toBe('fresh-pass');
  });
});

describe('a claim about one package of a red run', () => {
  function afterRed(command: string, output: string) {
    const check = classify(command.split(' '), { cwd: ROOT, readFiles: false });
    const steps = check && settleCheck(check, { status: 1, interrupted: false, output, trustOutput: false });
    return editing('web').run(command, { steps });
  }
  const PNPM = [
    'packages/web test:  Test Files  1 passed (1)',
    'packages/web test:       Tests  4 passed (4)',
    'packages/core test:  FAIL  test/sum.test.js > adds',
    'packages/core test:  Test Files  1 failed (1)',
    'packages/core test:       Tests  1 failed | 2 passed (3)',
  ].join('\n');
  const GO = '--- FAIL: TestAdd (0.00s)\nFAIL\nFAIL\tshop/core\t0.01s\nok  \tshop/web\t0.02s\nFAIL';

  test.each([
    ['pnpm -r test', PNPM],
    ['go test ./...', GO],
  ])('holds where %s shows it green, until the next edit', (command, output) => {
    const story = afterRed(command, output);
    const claims = ['The web tests', 'The core tests', 'The cli tests', 'The web and core tests', 'Tests'];
    const outcomes = claims.map((subject) => outcome(story, `${subject} pass.`));
    expect(outcomes).toEqual(['failed-elsewhere', 'FAILED', 'FAILED', 'FAILED', 'FAILED']);
    expect(outcome(story.edit(), 'The web tests pass.')).toBe('STALE');
  });

  test.each([
    [['packages/core/test/sum.test.js > adds'], 1, 'failed-elsewhere'],
    [['packages/core/test/sum.test.js > adds'], 2, 'FAILED'],
    [['packages/web/test/page.test.js > renders'], 1, 'FAILED'],
    [['test/sum.test.js > adds'], 1, 'FAILED'],
    [['adds'], 1, 'FAILED'],
  ])('one runner names %j of %i failures: %s', (failures, failed, expected) => {
    const story = editing('web').run('vitest', counted(9, failed), { failures });
    expect(outcome(story, 'The web tests pass.')).toBe(expected);
  });
});

test.each([
  [['src/sum.test.js > adds'], [], 'FAILED'],
  [['tests/unit/test_sum.py::test_adds'], [], 'FAILED'],
  [['test/sum.test.js > adds'], ['test/e2e'], 'FAILED'],
  [['e2e/pay.spec.js > pays', 'src/sum.test.js > adds'], ['e2e'], 'FAILED'],
  [['e2e/pay.spec.js > pays'], ['e2e'], 'disclosed'],
  [['src/pay.integration.test.js > pays'], [], 'disclosed'],
  [['test/checkout.test.js > pays'], [], 'disclosed'],
  [['pays'], ['e2e'], 'disclosed'],
])('"except the e2e suite", with the failures %j and the folders %j: %s', (failures, folders, expected) => {
  const story = new Story().edit().run('npm test', counted(9, failures.length), { failures });
  expect(outcome(story, 'All tests pass except the e2e suite.', folders)).toBe(expected);
});
