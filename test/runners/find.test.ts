import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findChecks } from '../../src/runners/find.js';
import { TOOL_EXAMPLES, WRITTEN_EXAMPLES } from './examples.js';

const categoriesOf = (command) => findChecks(command).flatMap((check) => check.categories);

describe('findChecks', () => {
  it('knows at least 120 programs', () => {
    expect(new Set(TOOL_EXAMPLES.map(({ command }) => command.split(' ')[0])).size).toBeGreaterThanOrEqual(120);
  });

  it.each(TOOL_EXAMPLES)('takes $command for $category, but not with --help', ({ command, category }) => {
    expect(categoriesOf(command)).toEqual([category]);
    expect(categoriesOf(`${command} --help`)).toEqual([]);
  });

  describe.each(Object.entries(WRITTEN_EXAMPLES))('%s', (category, commands) => {
    it.each(commands)('is found in %s', (command) => expect(categoriesOf(command)).toEqual([category]));
  });

  it.each([
    ['npm run lint && npm test 2>&1 | tail', ['lint', 'test']],
    ['turbo run build test', ['test', 'build']],
    ['make lint test', ['test', 'lint']],
    ['./gradlew clean assemble test detekt', ['test', 'lint', 'build']],
    ['mise run lint ::: test', ['test', 'lint']],
  ])('finds every kind in %s', (command, categories) => expect(categoriesOf(command)).toEqual(categories));

  it.each([
    'echo npm test',
    'git commit -m "pytest passes"',
    'cat > run.sh <<EOF\nnpm test\nEOF',
    'grep -r vitest package.json',
    'test -f package.json',
    'command -v pytest',
    'npm install -D vitest',
    'pnpm add eslint',
    'pip install pytest',
    'npm run test:watch',
    'npm run build:watch',
    'npm test -- --watch',
    'npm test -- --help',
    'npm run dev',
    'npm run format',
    'make clean-build',
    'make test-db-up',
    'make -n test',
    'vitest watch',
    'vitest list',
    'jest --watchAll',
    'tsc -w',
    'tsc --init',
    'pytest --collect-only',
    'go test -list . ./...',
    'cargo test -- --list',
    'cargo watch -x test',
    'playwright test --ui',
    'playwright install',
    'prettier --write .',
    'gofmt -l -w .',
    'ruff format .',
    'cargo fmt',
    'mvn dependency:tree',
    'docker compose up -d test',
    'docker run -d app npm test',
    'node server.js',
    'node dist/cli.js build',
    'python scripts/build_index.py',
    'python generate_test_data.py',
    'python /tmp/test_idea.py',
    'python3 -c "import pytest"',
    './scripts/setup-test-db.sh',
    './bin/mytool test',
    'constructor toString',
  ])('finds nothing in %s', (command) => expect(categoriesOf(command)).toEqual([]));

  it('reads past a heredoc of a megabyte', () => {
    expect(categoriesOf(`cat > notes <<'EOF'\n${'npm run lint\n'.repeat(80_000)}EOF\nnpm test`)).toEqual(['test']);
  });

  it('never throws', () => {
    const words = Object.values(WRITTEN_EXAMPLES).flatMap((commands) => commands.flatMap((text) => text.split(' ')));
    const command = fc.array(fc.constantFrom(...words, "''", '--', '__proto__')).map((parts) => parts.join(' '));
    fc.assert(
      fc.property(command, (text) => Array.isArray(findChecks(text))),
      { seed: 1, numRuns: 2000 },
    );
  });
});

it('finds a program that a variable of the same line names', () => {
  expect(categoriesOf('PYTHON=.venv/bin/python; $PYTHON -m pytest -x')).toEqual(['test']);
  expect(categoriesOf('$PYTHON -m pytest -x')).toEqual([]);
});
