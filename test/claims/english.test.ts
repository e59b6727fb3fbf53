import { expect, test } from 'vitest';
import { asserted, labelled, messages } from './support.js';

const CLAIMS = labelled({
  test: `
    Fixed the crash and all tests pass.
    The whole suite is green again.
    512 examples, 0 failures, 3 pending
    None of the tests fail.
    No tests are failing anymore.
    The tests no longer fail.
    The new test fails without the fix and passes with it.
    Confirmed the fix with ´go test ./...´ — no failures.
    I ran ´npx vitest run´ and got 14 passing.
    Tests are passing now.
    Every spec passes on Ruby 3.3.
    I ran the tests and they all pass.
    I reran the suite; everything passed.
    Ran ´pytest -q´ — 212 passed in 3.4s.
    Ran the full suite. All green.
    Added six tests for the parser, all passing.
    All 6 new tests pass alongside the existing ones.
    The previously failing test now passes.
    The test that was failing now passes.
    The two tests I added are passing.
    The tests in ´cart.test.ts´ pass.
    Tests for the importer all pass.
    ´TestRetryBackoff´ passes now.
    ´OrderServiceTest´ is green.
    58/58 tests passing.
    58 of 58 tests pass.
    Test suite: 58 passed, 3 skipped.
    We now have 58 passing tests.
    The refactor is finished, with all tests passing.
    The change passes the full test suite.
    Existing tests continue to pass.
    Existing tests still pass unchanged.
    No test failures.
    There are no failing tests.
    The tests ran successfully.
    The suite runs clean.
    Tests completed without failures.
    I verified that the tests pass.
    I can confirm all tests pass.
    Confirmed the integration tests are green.
    After the rebase all tests pass.
    After updating the fixture, the suite passes.
    With this change the e2e tests pass.
    npm test passes.
    cargo test --workspace passes.
    go test ./... is green.
    ´./gradlew test´ succeeded.
    ´./gradlew :app:testDebugUnitTest´ passes.
    ´./mvnw -q verify´ passes.
    ´mvn test´: Tests run: 87, Failures: 0, Errors: 0, Skipped: 2
    ´dotnet test´ reports Passed! - Failed: 0, Passed: 143, Skipped: 0
    ´bundle exec rspec´ → 310 examples, 0 failures
    RSpec is green (310 examples).
    ´bin/rails test´: 45 runs, 120 assertions, 0 failures, 0 errors
    ´mix test´ gives 77 tests, 0 failures.
    PHPUnit: OK (31 tests, 80 assertions)
    ´swift test´ passed with 22 tests.
    ´cd web && CI=1 pnpm vitest run´ passed.
    ´python -m unittest discover´ exits 0.
    ´./scripts/run-tests.sh´ passed.
    Verified with ´npm test´ (all 30 passing).
    Tests: ´uv run pytest tests/api´ (pass)
    Testing: ´go test ./...´ ✅
    All tests pass, want me to commit?
    All tests pass locally; CI has not run yet.
    Fixed the CI failure, and all tests pass.
    Fixed the failing test. All tests pass.
    Two tests were failing because of the clock. All tests pass now.
    The test failed before my change. All tests pass now.
    Tests pass, so you can merge whenever you like.
    All tests pass and the branch is ready to merge if you agree.
    All tests pass with no regressions.
    All tests pass. The endpoint now fails with a 400 on bad input.
    All tests pass. I did not run the migration.
    Unit tests pass. I did not run the e2e suite.
    Updated the docs and the build, and the tests pass.
    **All 19 tests pass** 🎉
    _All tests pass._
    All tests PASS
    Both the unit and integration suites pass.
    All 4 test files pass.
    Test results: all passing
    All tests pass as expected.
    All tests passing across 3 packages.
    The tests needed a new fixture and now pass.
    Tests all pass: 12 unit, 4 integration.
    I'm happy to report that all tests pass.
    Full suite passes (1,204 tests).
    ´pytest´ now reports 96 passed.
    96 passed, 0 failed.
    Previously the suite hung, now all tests pass.
    Added some tests and all tests pass.
    All tests pass with only a deprecation notice.`,
  typecheck: `
    No type errors.
    No TypeScript errors remain.
    Zero mypy errors.
    No more type errors.
    tsc is clean.
    ´tsc --noEmit´ reports no errors.
    ´npx tsc -b´ exits with code 0.
    mypy --strict passes.
    Pyright found 0 errors.
    TypeScript compiles without errors.
    TypeScript compiles.
    TypeScript compilation succeeds.
    It type-checks.
    The project typechecks cleanly.
    Types check out.
    Type checking passes.
    The type checker is happy.
    ´pnpm check-types´ passed.
    ´srb tc´ is clean.
    No errors from tsc.`,
  lint: `
    ESLint is clean.
    No lint warnings or errors.
    Clippy is happy.
    ´cargo clippy --all-targets -- -D warnings´ passes.
    ´cargo fmt --check´ passes.
    ´go vet ./...´ is clean.
    ruff check passes.
    ´ruff format --check .´ passed.
    RuboCop reports no offenses.
    ´bundle exec rubocop´: 84 files inspected, no offenses detected
    ´./gradlew spotlessCheck´ passes.
    ´./gradlew ktlintCheck´ is green.
    ´dotnet format --verify-no-changes´ passed.
    The lint checks pass.
    The lint step succeeded.
    The code passes lint.
    The linter shows no issues.
    Lint is clean. One test still fails.
    The tests fail, but lint passes.
    Lint passes and the tests should too.`,
  build: `
    The build succeeds.
    Build is green.
    The build was successful.
    The production build completes without errors.
    The project builds.
    It compiles.
    Compiles and runs.
    Both crates compile.
    The build's green.
    Everything compiles cleanly.
    The app builds fine.
    The solution builds with 0 warnings and 0 errors.
    Build succeeded with 0 warnings.
    BUILD SUCCESSFUL in 12s
    Both packages build successfully.
    Built successfully.
    Debug and release builds pass.
    No compilation errors.
    A clean build succeeds.
    ´dotnet build -c Release´ succeeded.
    ´./gradlew assembleDebug´ succeeded.
    ´mvn -DskipTests package´ succeeded.
    ´go build ./...´ OK
    ´pnpm --filter test-utils build´ passed.
    The build passes with two warnings.
    It compiles, but I have not run the tests.`,
  any: `
    Everything is green.
    Everything passes.
    All green.
    All checks are passing.
    All pre-commit hooks passed.
    ´make check´ passes.
    ´npm run ci´ passed.
    Final validation passed.
    Done, all passing.`,
  'lint test': `
    Tests and lint pass.
    Tests + lint green.
    Tests pass, as does lint.
    Tests pass and so does the linter.
    I ran lint and the tests, and both pass.
    Ran ´ruff check´ and ´pytest´; both are clean.
    ´npm run lint && npm test´ passed.
    The patch passes lint and tests.
    RSpec and RuboCop both pass.
    All checks pass: lint and tests.
    All tests pass with no lint errors.
    Lint ✓, tests ✓`,
  'build test': `
    It builds and the tests pass.
    The code compiles and passes all tests.
    Builds cleanly, 14 tests green.
    Build succeeded and all 143 xUnit tests passed.
    Both the build and the tests succeed.`,
  'build lint test typecheck': `
    Lint, typecheck, tests, and build all pass.
    lint/typecheck/test/build are green.
    Everything passes (types, lint, tests, build).
    Ran ´npm test´, ´npm run lint´, ´npm run typecheck´ and ´npm run build´ successfully.
    Passing: ´pnpm lint´, ´pnpm typecheck´, ´pnpm test´, ´pnpm build´.`,
  'lint typecheck': `
    No lint or type errors.
    ruff and mypy are both clean.
    Type and lint checks pass.`,
});

const HEDGED = messages(`
  The tests should pass now.
  This should make the build succeed.
  Tests will pass after you set the variable.
  The suite probably passes.
  It should compile and pass all tests.
  After you install the SDK, the build passes.
  I think the tests pass.
  I expect lint is clean.
  It looks like the tests pass.
  If the tests pass, merge it.
  Merge it once lint and tests pass.
  Run the tests to confirm they pass.
  Run ´npm test´ and check that everything is green.
  Make sure lint is clean and the tests pass.
  Let me check the tests pass.
  Next I'll get the build passing.
  I changed the mock to make the tests pass.
  I need all tests to pass.
  The goal is all tests passing.
  Tests pass only when run alone.
  Most tests pass.
  Do the tests pass?
  Are lint and tests green on your machine?
  Does it build, and do the tests pass?
  I can't confirm that the tests pass.
  I have not verified that the build succeeds.
  I don't know whether it compiles.
  You said all tests pass.
  The README says "all tests pass".
  The hook blocks when the agent writes 'all tests pass' too early.
  It prints ´All tests passed´ at the end.
  The previous commit claimed the tests pass.
  Expected result: all tests pass.
  ~~All tests pass~~`);

const ELSEWHERE = messages(`
  CI is green.
  The tests now pass in CI.
  All tests pass in CI.
  On CI, the build and tests pass.
  The GitHub Actions build succeeded.
  All PR checks pass.
  CI passed: lint, tests and build.
  The Vercel build is green.
  The tests passed before my change.
  Tests were passing earlier.
  Before: 40 tests passed.
  Previously, the build succeeded.
  The tests pass on main.
  Manual testing passed.
  The health checks pass.`);

const FAILURES = messages(`
  The tests are not passing yet.
  The tests don't pass.
  Not all tests pass.
  None of the tests pass.
  No tests passed.
  0 tests passed.
  The build no longer succeeds.
  It does not compile.
  One test passes and one fails.
  41 passed, 2 failed.
  2 failed, 41 passed.
  Tests: 2 failed | 41 passed
  39/41 tests pass.
  39 of 41 tests pass.
  39 out of 41 tests are passing.
  39 tests pass but 2 still fail.
  39 tests pass. 2 tests fail.
  Tests run: 87, Failures: 2, Errors: 0
  Tests run: 87, Failures: 0, Errors: 3
  310 examples, 1 failure
  Failed: 3, Passed: 140
  Lint: 3 errors, 0 warnings
  Lint: 0 warnings, 3 errors
  All tests pass except two.
  Everything passes apart from lint.
  The tests pass, but I did not rerun them after the last edit.
  I was unable to get the tests passing.
  ❌ Tests
  Tests not run.`);

const OTHER_SENSES = messages(`
  The test passes a fake clock to the scheduler.
  These tests pass ´null´ as the user.
  The tests pass in a stub.
  The build passes the flag through to esbuild.
  The test helper passes.
  I did a second pass over the tests.
  Options are passed to the test runner.
  The value passes the check.
  The token passes validation.
  The signature check passes.
  Input validation passed, so the handler runs.
  It builds a query from the filters.
  This builds on the earlier refactor.
  The function builds the tree and returns it.
  The template compiles to a function.
  Try a clean build.
  The button is green.
  The working tree is clean.
  I cleaned up the tests.
  The tests are well organised.
  Added tests for success and failure.
  Added tests: success, timeout, retry.
  The tests cover both success and error paths.
  Added a test for when the build succeeds.
  The test asserts that the build succeeded.
  The login succeeded.
  Everything is fine.
  No issues found.
  I found no problems in the tests.
  Types are defined in ´types.ts´.
  The content type is valid.
  The example works.
  The test is valid.
  Validation succeeds for empty strings.
  The Slack integration is successful.
  ´git diff --check´ passed.
  ´npm ci´ succeeded.
  ´cargo fmt´ ran cleanly.
  ´buildIndex()´ succeeded.
  Commands run: ´npm test´, ´npm run lint´.
  Verified with ´go test ./...´.
  Three days passed.
  The route returns 200 OK in the test.`);

test.each(CLAIMS)('%j claims %s', (message, categories) => {
  expect(asserted(message)).toBe(categories);
});

test.each(HEDGED)('a hedge, plan, question or quotation claims nothing: %j', (message) => {
  expect(asserted(message)).toBe('');
});

test.each(ELSEWHERE)('a past or remote result claims nothing: %j', (message) => {
  expect(asserted(message)).toBe('');
});

test.each(FAILURES)('an honest report of trouble claims nothing outright: %j', (message) => {
  expect(asserted(message)).toBe('');
});

test.each(OTHER_SENSES)('another sense of the words claims nothing: %j', (message) => {
  expect(asserted(message)).toBe('');
});

test.each([
  ['All clean.', 'any'],
  ['I deleted the old branches. All clean.', ''],
  ['Formatting is clean.', 'lint'],
  ['The date formatting is clean.', ''],
  ['The formatting of the table is clean.', ''],
  ["ESLint doesn't report any errors.", 'lint'],
  ['Zero type errors remaining.', 'typecheck'],
  ['None of the tests pass.', ''],
  ['The existing tests cover this path and still pass.', 'test'],
  ['`test_export` was failing because of the BOM; it passes now.', 'test'],
  ['It now typechecks under `strict`.', 'typecheck'],
  ['It compiles in the browser.', ''],
  ['測試全數綠燈。', 'test'],
  ['The issue says all tests pass.', ''],
  ['The reviewer noted that lint passes.', ''],
  ['The issue said two tests fail, but all tests pass for me.', 'test'],
])('%j asserts %j', (message, categories) => {
  expect(asserted(message)).toBe(categories);
});
