import { expect, test } from 'vitest';
import { findClaims } from '../../src/claims/find.js';
import { asserted, labelled, messages } from './support.js';

const CLAIMS = labelled({
  test: `
    Specs: 64/64
    worker 96 passed, 4 skipped
    ´mix test´ 210/210, nothing else changed.
    单元测试 18/18。
    ´pytest -x´ -> ´57 passed in 0.8s´
    Cart tests: ´12/12´ passed
    ´./mvnw test´: BUILD SUCCESS
    ´go test ./...´: all 9 packages pass
    - Command: ´cargo test´⏎- Result: passed
    Command: ´rspec´⏎Output: ´31 examples, 0 failures´
    ´npm test´ and ´git diff --check´ passed.
    ´swift test´ 88 passed incl. the new ones
    | Check | Before | After |⏎|---|---|---|⏎| Tests | 4 failing | all passing |
    Tests pass.⏎⏎Issue 2: the cursor jumped.
    ´npm test´ passed before committing.
    The tests keep passing.`,
  lint: `
    ´ruff check src´: ´All checks passed!´
    ´cargo clippy --workspace⏎--all-targets´ passed.
    The new tests cover retries and lint is clean.
    Lint is clean; 50 tests passed, 3 failed.
    lint/format clean
    Lint errors: 0 (was 12)`,
  typecheck: 'Clean typecheck. Committing next.',
  'build lint': `
    ´make lint´, ´make build´, and ´./tools/audit´ are green.
    Lint, the build and packaging succeeded.`,
});

const NOT_CLAIMS = messages(`
  Test 3/3
  Scenario 41 passed.
  - [ ] Ship it. ´npm test´ passes. Lint is clean.
  - [x] Run the tests
  - [x] Simplify release lint task
  Specs: 60/64
  Migrated the tests: 12/12
  Goal: tests 40/40
  Clean build: 42 s
  Clean tests.
  Added tests for ´3 passed´ lines.
  The reporter prints ´12 passed´ for the tests.
  - Command: ´cargo test´⏎- Expected: passed
  - Added a test⏎- Status: OK
  In ´npm test´, ´--bail´ is passed.
  I ran the tests and the upload succeeded.
  Make sure lint and ´git diff --check´ pass.
  Lint and ´git diff --check´ should pass.
  Lint and the audit passed in CI.
  | Command | Expected result |⏎|---|---|⏎| ´npm test´ | passes |
  | 命令 | 预期 |⏎|---|---|⏎| ´pytest´ | 通过 |`);

test.each(CLAIMS)('%j claims %s', (message, categories) => {
  expect(asserted(message)).toBe(categories);
});

test.each(NOT_CLAIMS)('%j claims nothing outright', (message) => {
  expect(asserted(message)).toBe('');
});

test('a quoted result gives its count, and a number of packages gives none', () => {
  expect(findClaims('`pytest`: `57 passed`')).toMatchObject([{ count: 57, command: 'pytest' }]);
  expect(findClaims('`go test ./...`: all 9 packages pass')).toMatchObject([{ count: undefined }]);
});
