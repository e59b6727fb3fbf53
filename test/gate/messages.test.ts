import { expect, test } from 'vitest';
import { findClaims } from '../../src/claims/find.js';
import { judge } from '../../src/gate/judge.js';
import { classify } from '../../src/runners/classify.js';
import { ROOT, Story } from './story.js';

/** Plays real commands through the runner tables. A command that starts with `!` fails. */
function verdictsOn(steps: string, message: string) {
  const story = new Story().edit();
  for (const step of steps.split('; ')) {
    if (step === 'edit') {
      story.edit();
      continue;
    }
    const command = step.replace(/^!/, '');
    const check = classify(command.split(' '), { cwd: ROOT, readFiles: false });
    story.run(command, { steps: check?.steps, outcome: step.startsWith('!') ? 'failed' : 'passed' });
  }
  const judgements = judge(findClaims(message), story.evidence(), story.config);
  return judgements.map(({ verdict, action }) => (action === 'allow' ? 'ok' : verdict)).join(' ');
}

test.each([
  ['!pytest tests/test_a.py -k adds; edit; pytest', 'All tests pass.', 'ok'],
  ['!python3 -m unittest; pytest', 'All tests pass.', 'ok'],
  ['!python3 -m unittest; npm test; npx vitest run', 'All tests pass.', 'FAILED'],
  ['!bun test; bun run test', 'All tests pass.', 'ok'],
  ['!go test ./internal/api -run TestAdd; edit; go test ./...', 'All tests pass and it compiles.', 'ok ok'],
  ['!go test ./internal/api; go test ./cmd/api', 'Tests pass.', 'FAILED'],
  ['cargo test -p core; edit; cargo test -p cli', 'All tests pass.', 'STALE'],
  ['cargo test -p core; edit; cargo test -p cli', 'The cli tests pass.', 'ok'],
  ['!cargo test; edit; cargo nextest run', 'All tests pass.', 'ok'],
  ['cargo clippy; edit; cargo fmt --check', 'Clippy is clean.', 'STALE'],
  ['!cargo fmt --check; edit; cargo clippy', 'Clippy is clean.', 'ok'],
  ['ruff check .; mypy .; edit; ruff check src/a.py', 'Ruff and mypy are clean.', 'ok STALE'],
  ['ruff check .; edit; ruff format --check .', '`ruff check` passes.', 'STALE'],
  ['!npm run lint; npm run lint:fix', 'Lint is clean.', 'ok'],
  ['npx tsc --noEmit', 'The build succeeds.', 'NONE'],
  ['npx tsc --noEmit', '`npm run build` passed.', 'NONE'],
  ['npx tsc --noEmit', '构建成功。', 'NONE'],
  ['npx tsc --noEmit', 'It compiles. Compilation is clean. 编译通过。', 'ok ok ok'],
  ['npx tsc --noEmit', 'The TypeScript build is clean. The project builds cleanly.', 'ok ok'],
  ['npx tsc -b', 'The build succeeds.', 'ok'],
  ['cargo check', 'The build succeeds.', 'ok'],
  ['!cargo check', 'It compiles.', 'FAILED'],
  ['npx vite build; !npx tsc --noEmit', 'The build passes.', 'ok'],
  ['!cargo test; edit; cargo test --lib', 'All tests pass.', 'FAILED'],
  ['!cargo test --lib; edit; cargo test', 'All tests pass.', 'ok'],
  ['!npm test; edit; npx vitest run sum.test.js', 'The failing test now passes.', 'ok'],
  ['!ruff check .; ruff check src/a.py', 'Ruff passes on the file I changed.', 'ok'],
  ['!ruff check .; ruff check src/a.py', 'Lint is clean for the modified files.', 'ok'],
  ['!ruff check .; ruff check src/a.py', 'Ruff passes on this branch.', 'FAILED'],
  ['!cargo fmt --check; cargo clippy', 'Formatting is clean.', 'FAILED'],
  ['!cargo fmt --check; edit', 'Formatting is clean.', 'ok'],
  ['!npx eslint .', 'Formatting is clean.', 'ok'],
  ['!npx eslint .; npx prettier --check .', 'The format check passes.', 'ok'],
  ['npx prettier --check .; edit', 'The format check passes.', 'STALE'],
  ['npx vitest run web', 'The web tests pass. All tests pass.', 'ok PARTIAL'],
  ['!npm test; edit; npx vitest run sum', 'That test passes now.', 'ok'],
  ['npm test; edit; pre-commit run -a', 'The pre-commit hooks passed.', 'ok'],
  ['!pre-commit run -a; npm test', 'The pre-commit hooks passed.', 'FAILED'],
  ['npm run lint', 'ESLint reports no errors.', 'ok'],
  ['npx tsc --noEmit', 'TypeScript compiles without errors.', 'ok'],
  ['npx vue-tsc --noEmit', 'TypeScript compiles without errors.', 'ok'],
  ['golangci-lint run', 'golangci-lint is clean.', 'ok'],
  ['./gradlew test', 'The JUnit tests pass.', 'ok'],
  ['dotnet test', 'All xUnit tests pass.', 'ok'],
  ['npx playwright test', 'The e2e tests pass.', 'ok'],
  ['npm run test:e2e; edit; npm run test:unit', 'Unit and e2e tests pass.', 'STALE'],
  ['npm run test:e2e; edit; npm run test:unit', 'All tests pass. I did not rerun the e2e suite.', 'ok'],
  ['npm run test:unit; !npm run test:e2e', 'Unit tests pass, but the e2e tests fail.', 'ok'],
  ['npm run test:integration; edit; npm run test:ci', 'All unit and integration tests pass.', 'ok'],
  ['pnpm --filter @shop/web test; !pnpm --filter @shop/api test', 'The `@shop/web` tests pass.', 'ok'],
  ['npm test; !npm run lint', 'Everything is green except lint.', 'ok'],
  ['!npm test; !npm run lint', 'Everything is green except lint.', 'FAILED'],
  ['npm test; edit; npm run lint', 'All checks pass.', 'STALE'],
])('after %s, "%s" is %s', (steps, message, expected) => {
  expect(verdictsOn(steps, message)).toBe(expected);
});
