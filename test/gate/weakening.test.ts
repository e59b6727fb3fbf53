import { expect, test } from 'vitest';
import { findWeakening } from '../../src/gate/weakening.js';
import { counted, red, Story } from './story.js';

const wasRed = () => new Story().run('npm test', counted(9, 1));
// In a story, a file's version is its text.
const weakeningIn = (told: Story) =>
  findWeakening(told.receipts[told.receipts.length - 1], told.evidence(), (change) => change);

test('a fix, a new test or a renamed file is no weakening', () => {
  expect(weakeningIn(wasRed().edit().run('npm test', counted(11)))).toBeUndefined();
  const renamed = { 'test/sum.test.js': undefined, 'test/add.test.js': 'adds' };
  expect(weakeningIn(wasRed().edit(renamed).run('npm test', counted(10)))).toBeUndefined();
});

test('fewer tests are reported with the test files that changed', () => {
  expect(weakeningIn(wasRed().edit({ 'test/sum.test.js': 'less' }).run('npm test', counted(9)))).toBe(
    'stalegreen: `npm test` went from red (r-1) to green (r-2) while testing less: the number of tests fell from 10 to 9; changed test/sum.test.js.',
  );
});

test('more skips are reported, unless the red run had stopped early', () => {
  expect(
    weakeningIn(
      wasRed()
        .edit()
        .run('npm test', counted(9, 0, 1)),
    ),
  ).toContain('skipped tests rose from 0 to 1');
  expect(
    weakeningIn(
      wasRed()
        .edit()
        .run('npm test', counted(50, 0, 2)),
    ),
  ).toBeUndefined();
});

test('a deleted test file is reported without any count', () => {
  const told = new Story().run('go test', red).edit({ 'test/sum.test.js': undefined }).run('go test');
  expect(weakeningIn(told)).toContain('deleted test/sum.test.js');
});

test.each([
  'it.skip("a")',
  'describe.only("a")',
  '  xit("a")',
  '@pytest.mark.xfail',
  't.Skip("later")',
  '#[ignore]',
  '@Disabled',
])('a test file that gained %s is reported', (line) => {
  const told = wasRed()
    .edit({ 'test/sum.test.js': `adds\n${line}` })
    .run('npm test');
  expect(weakeningIn(told)).toContain('added skip or only to test/sum.test.js');
});

test('only the run that turned the same check green is reported', () => {
  expect(weakeningIn(wasRed().run('npm test', counted(9)).run('npm test', counted(9)))).toBeUndefined();
  expect(weakeningIn(wasRed().run('vitest a', { filters: ['a'] }, counted(2)))).toBeUndefined();
});
