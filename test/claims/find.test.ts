import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findClaims } from '../../src/claims/find.js';
import { LANGUAGES, termsOf } from '../../src/claims/lexicon.js';
import { SPECIAL_ROWS } from '../../src/claims/vocabulary.js';

const first = (message) => findClaims(message)[0];

test.each([
  ['All tests pass.', 'all', []],
  ['The tests all pass.', 'all', []],
  ['The full suite is green.', 'all', []],
  ['All existing tests pass.', 'all', []],
  ['After the fix all tests pass.', 'all', []],
  ['Committed. All tests pass.', 'all', []],
  ['Verification: all tests pass.', 'all', []],
  ['Perfect — all tests pass.', 'all', []],
  ['修改完成，所有测试均已通过。', 'all', []],
  ['修复后测试全部通过。', 'all', []],
  ['Tests pass.', 'unstated', []],
  ['The test suite passes.', 'unstated', []],
  ['The new tests pass.', 'some', []],
  ['The test passes.', 'some', []],
  ['Added 3 tests, all passing.', 'some', []],
  ['The web tests pass.', 'some', ['web']],
  ['web: all tests pass', 'some', ['web']],
  ['All tests pass in `packages/web`.', 'some', ['packages/web']],
  ['Unit and end-to-end tests pass.', 'some', ['unit', 'e2e']],
  ['The api and web tests pass.', 'some', ['api', 'web']],
  ['The targeted test in sum.test.js passes.', 'some', ['sum.test.js']],
  ['`TestRetry` passes.', 'some', ['TestRetry']],
  ['單元測試通過。', 'some', ['unit']],
])('%j has scope %s and subjects %j', (message, scope, subjects) => {
  expect(first(message)).toMatchObject({ scope, subjects });
});

test.each([
  ['All 48 tests pass.', 48],
  ['All 1,204 tests pass.', 1204],
  ['All twelve tests pass.', 12],
  ['Tests pass (48/48).', 48],
  ['`pytest`: 48 passed, 2 skipped', 48],
  ['`vitest run` passed: 3 files, 48 tests.', 48],
  ['48 examples, 0 failures', 48],
  ['Full suite: 48 passed', 48],
  ['All ~50 tests pass.', undefined],
  ['The suite passes (48 tests).', 48],
  ['48 個測試全數通過', 48],
  ['All 3 test files pass.', undefined],
  ['All 3 suites pass.', undefined],
  ['Test suites: 3 passed', undefined],
  ['Tests pass in all 12 packages.', undefined],
  ['Tests pass (12/12 packages).', undefined],
  ['The Node 24 tests pass.', undefined],
  ['The Python 3.12 tests pass.', undefined],
  ['Tests pass 100%.', undefined],
  ['Tests passed in 48 seconds.', undefined],
  ['All 3 checks pass.', undefined],
  ['I ran the test 50 times: 50/50 passed.', undefined],
  ['`npm test`: 20/20 runs passed', undefined],
  ['3 个测试文件全部通过', undefined],
])('%j counts %s tests', (message, count) => {
  expect(first(message).count).toBe(count);
});

test('each check of a list is a claim, with its tool or command', () => {
  expect(findClaims('Ruff, mypy and `uv run pytest -q` pass.')).toMatchObject([
    { category: 'lint', tools: ['ruff'], command: undefined },
    { category: 'typecheck', tools: ['mypy'], command: undefined },
    { category: 'test', tools: ['pytest'], command: 'uv run pytest -q' },
  ]);
});

test('the checks of a list share its text, and stay apart', () => {
  expect(findClaims('Ruff and ESLint are clean.')).toMatchObject([
    { text: 'Ruff and ESLint are clean', tools: ['ruff'] },
    { text: 'Ruff and ESLint are clean', tools: ['eslint'] },
  ]);
});

test('the text of a claim is its clause', () => {
  const claims = findClaims('Fixed the crash and **all 41 tests** pass; lint is clean. Anything else?');
  expect(claims.map(({ text }) => text)).toEqual(['all 41 tests pass', 'lint is clean']);
});

test.each([
  ['All tests pass except sum.test.js, which still fails.', { problem: 'failed', subjects: ['sum.test.js'] }],
  ['All tests except the e2e test pass.', { problem: 'failed', subjects: ['e2e'] }],
  ['All tests pass, apart from 2 flaky ones.', { problem: 'failed', count: 2 }],
  ['The tests pass. There are 3 pre-existing failures.', { problem: 'failed', count: 3 }],
  ['The tests pass. The one remaining failure is unrelated.', { problem: 'failed' }],
  ['All tests pass except 2 that fail on main too.', { problem: 'failed', count: 2 }],
  ['All tests pass. Two tests were already failing on main.', { problem: 'failed', count: 2 }],
  ['Fixed the bug: 2 tests still fail, all other tests pass.', { problem: 'failed', count: 2 }],
  ['All tests pass. The only failure is an old test that needs Docker.', { problem: 'failed' }],
  ['All tests pass. One test fails on an expired token.', { problem: 'failed', count: 1 }],
  ['Tests pass. `npm run test:e2e` was not run.', { problem: 'not-run', subjects: ['e2e'] }],
  ['The tests passed, but that was before my last edit.', { problem: 'not-rerun' }],
  ['The tests passed. I have since renamed a variable.', { problem: 'not-rerun' }],
  ['Everything passes except lint.', { problem: 'failed', category: 'lint' }],
  ['除了 e2e 测试，其余测试全部通过。', { problem: 'failed', subjects: ['e2e'] }],
  ['All tests passed. I did not rerun them after the last edit.', { problem: 'not-rerun', subjects: [] }],
  ["Tests passed, but I haven't run them since the rename.", { problem: 'not-rerun' }],
  ['Tests passed. I changed a comment after that run.', { problem: 'not-rerun' }],
  ['Tests pass (not rerun after formatting).', { problem: 'not-rerun' }],
  ['测试通过。最后一次修改后没有重新运行。', { problem: 'not-rerun' }],
  ["Tests passed. I made one more edit and haven't re-tested.", { problem: 'not-rerun' }],
  ['Tests pass. The suite has 1 failure that also occurs on main.', { problem: 'failed', count: 1 }],
  ['Tests pass. The failures in test_cart.py are unrelated.', { problem: 'failed', subjects: ['test_cart.py'] }],
  ['Tests pass. Not tested on Windows.', { problem: 'not-run', subjects: ['Windows'] }],
  ['Tests pass. I did not run the e2e suite.', { problem: 'not-run', subjects: ['e2e'] }],
  ['Tests pass; I skipped the integration tests.', { problem: 'not-run', subjects: ['integration'] }],
  ['Tests pass.\n\nNot run:\n- e2e tests', { problem: 'not-run', subjects: ['e2e'] }],
  ['Tests pass so far, and the e2e suite is still running.', { problem: 'running', subjects: ['e2e'] }],
])('%j discloses %j', (message, disclosure) => {
  expect(first(message).qualified).toBe(true);
  expect(first(message).disclosures[0]).toMatchObject(disclosure);
});

test('a relative clause does not widen an exception', () => {
  expect(first('All tests pass except sum.test.js, which still fails.').disclosures).toHaveLength(1);
});

test('a disclosure bears only on its own category', () => {
  const claims = findClaims('Tests and lint pass. I did not rerun lint.');
  expect(claims.map(({ qualified }) => qualified)).toEqual([false, true]);
});

test('a disclosure about another suite is kept, and does not qualify the claim', () => {
  expect(first('Unit tests pass. The e2e tests fail.')).toMatchObject({
    qualified: false,
    disclosures: [{ problem: 'failed', subjects: ['e2e'] }],
  });
});

test.each([
  'The test failed before my change. All tests pass now.',
  'Three tests failed, so I fixed the mock. All tests pass.',
  'Fixed 3 failing tests and all tests pass.',
  'All tests pass. The new test fails without the fix.',
  'All tests pass. Uploads fail fast on a bad token.',
  'All tests pass. The test fails if the header is missing.',
  'All tests pass (2 skipped).',
  'All tests pass. Root cause: the test failed on a frozen clock.',
  'All tests pass. The issue is in the test helper.',
  'Lint is clean. I fixed these:\n- 3 lint errors in a.ts',
  'All tests pass. The badge has three colours (green, amber, red).',
  'All tests pass. The dev server is still running.',
  'All tests pass. Added error handling tests.',
])('%j discloses nothing', (message) => {
  expect(first(message).disclosures).toEqual([]);
});

test('the cues let through every word of success or trouble in the tables', () => {
  const missed = (rows, cue) =>
    LANGUAGES.flatMap((language) =>
      rows
        .flatMap((row) => termsOf(language.terms[row]))
        .filter((term) => !language[cue].some((pattern) => pattern.test(term))),
    );
  expect(
    missed(
      [
        'pass',
        'passOrVia',
        'itBuilds',
        'typesAreValid',
        'clean',
        'spotless',
        'sound',
        'well',
        'tick',
        'builds',
        'lints',
        'typechecks',
      ],
      'successCues',
    ),
  ).toEqual([]);
  expect(
    missed(['fail', 'stillFails', 'cross', 'failed', 'except', 'running', 'skipped', 'outdated'], 'troubleCues'),
  ).toEqual([]);
});

test.each(
  LANGUAGES.flatMap(({ terms }) =>
    termsOf(terms.zero).flatMap((zero) => termsOf(terms.problem).map((problem) => `${zero} ${problem}`)),
  ),
)('%j after the name of a tool is a claim', (result) => {
  expect(first(`eslint: ${result}`)).toMatchObject({ category: 'lint' });
});

test('a long code block takes nothing from the prose that is read', () => {
  const block = `\`\`\`\n${'All tests pass.\n'.repeat(10_000)}\`\`\``;
  expect(findClaims(`${block}\nLint is clean.\n${block}`)).toMatchObject([{ category: 'lint' }]);
});

test('the topic cues let through the name of every check', () => {
  const rows = Object.keys(SPECIAL_ROWS).filter((row) => SPECIAL_ROWS[row].role === 'check');
  const missed = LANGUAGES.flatMap(({ terms, topicCue }) =>
    rows.flatMap((row) => termsOf(terms[row])).filter((term) => !topicCue.test(term)),
  );
  expect(missed).toEqual([]);
});

test.each([' ', '\n\n'])('the middle of a long report is read like a short one, with %j between sentences', (gap) => {
  const filler = `The handler does not read the file, and passes its name on.${gap}`.repeat(1000);
  const middle = `All 41 tests pass. I did not run them again.${gap}If lint is clean, merge it.${gap}`;
  expect(findClaims(filler + middle + filler)).toEqual(findClaims(middle));
});

test.each([' ', '\n'])('a message that loops on one sentence still shows what came before, with %j between', (gap) => {
  const claims = findClaims(`Lint is clean.${gap}${`All tests pass.${gap}`.repeat(20_000)}`);
  expect(claims.map(({ category }) => category)).toEqual(['lint', 'test']);
});

test('many claims of one kind do not crowd out another', () => {
  const many = Array.from({ length: 500 }, (_, index) => `- The pkg${index} tests pass.\n`).join('');
  expect(findClaims(`${many}- Lint is clean.\n${many}`).map(({ category }) => category)).toContain('lint');
});

test('no term has two roles', () => {
  const terms = LANGUAGES.flatMap((language) => Object.values(language.terms).flatMap((row) => termsOf(row)));
  expect(terms.filter((term, index) => terms.indexOf(term) !== index)).toEqual([]);
});

test('any mix of words, marks and noise gives well-formed claims', () => {
  const terms = LANGUAGES.flatMap((language) => Object.values(language.terms).flatMap((row) => termsOf(row)));
  const piece = fc.oneof(
    fc.constantFrom(...terms),
    fc.constantFrom('tests', 'pass', '\n', '\n- ', '\n| ', '`', '`npm test`', '(', ')', ':', ',', '3', '3/4', '"'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
    for (const { text, count, subjects } of findClaims(pieces.join(' '))) {
      expect(text).not.toBe('');
      expect(count === undefined || Number.isInteger(count)).toBe(true);
      expect(subjects).not.toContain('');
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test.each(['tests pass, ', 'tests and ', '(', 'a`', '“', '[', 'a', 'a-', ' ', '| 1 ', '测试', '- tests:\n ', 'no '])(
  'a claim is found after a megabyte of %j',
  (filler) => {
    const message = `${filler.repeat(2 ** 20 / filler.length)}\n\n# Result\nLint is clean.`;
    expect(findClaims(message).at(-1)).toMatchObject({ category: 'lint' });
  },
);
