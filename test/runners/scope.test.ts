import { describe, expect, it } from 'vitest';
import { findChecks } from '../../src/runners/find.js';
import { makeSandbox } from '../support/sandbox.js';

const stepOf = (command, cwd) => findChecks(command, { cwd })[0].steps[0];

describe('what a call covers', () => {
  it.each([
    'go test ./...',
    'go test -race -count 1 -timeout 5m -coverprofile c.out ./...',
    'pytest tests/',
    'pytest . -n auto --cov app --tb short -p no:cacheprovider',
    'pytest -m "not slow and not gpu"',
    'python -m unittest discover -s tests -v',
    'eslint . --ext .ts --max-warnings 0',
    'eslint "src/**/*.{ts,tsx}"',
    'ruff check src tests',
    'jest --coverage --maxWorkers 2 -c jest.config.js',
    'vitest run --reporter verbose --pool forks',
    'node --test test/*.test.js',
    'cargo test --workspace --features serde -- --nocapture --test-threads 1',
    'cargo clippy --all-targets -- -D warnings',
    'mvn -B -P ci clean test',
    'dotnet test Shop.sln -c Release',
    'ctest --test-dir build -j4 --output-on-failure',
    'xcodebuild test -scheme App -destination "platform=macOS"',
    'bazel test //...',
    'npm test --silent',
    'npm test -- --reporter dot --run',
    'make test VERBOSE=1',
  ])('%s is whole', (command) => expect(stepOf(command)).toMatchObject({ filters: [], packages: [] }));

  it.each([
    ['npm test -- foo.test.js', ['foo.test.js']],
    ['yarn test -t adds', ['adds']],
    ["pytest -k 'a and not b'", ['a and not b']],
    ['pytest -k "not broken"', ['not broken']],
    ['pytest -xvs tests/test_a.py::test_b', ['tests/test_a.py::test_b']],
    ['pytest --lf', ['--lf']],
    ['vitest run cart', ['cart']],
    ['jest --testPathPattern=cart', ['cart']],
    ['node --test test/cart*.js', ['test/cart*.js']],
    ['go test -run=TestCart ./...', ['TestCart']],
    ['cargo test cart:: -- --exact', ['cart::']],
    ['cargo test --test api', ['api']],
    ['mvn test -Dtest=CartTest', ['CartTest']],
    ['gradle test --tests "*Cart*"', ['*Cart*']],
    ['sbt "testOnly CartSpec"', ['CartSpec']],
    ['dotnet test --filter Name~Cart', ['Name~Cart']],
    ['xcodebuild test -only-testing:AppTests/Cart', ['AppTests/Cart']],
    ['rspec spec/cart_spec.rb:12', ['spec/cart_spec.rb:12']],
    ['rake test TEST=test/cart_test.rb', ['test/cart_test.rb']],
    ['python tests/test_cart.py', ['tests/test_cart.py']],
    ['eslint src/cart.ts', ['src/cart.ts']],
  ])('%s is filtered', (command, filters) => expect(stepOf(command).filters).toEqual(filters));

  it.each([
    ['go test ./api/...', { packages: ['./api/...'], filters: [] }],
    ['cargo test -p core', { packages: ['core'], filters: [], implies: ['build', 'typecheck'] }],
    ['./gradlew :app:test', { packages: ['app'], filters: [] }],
    ['pnpm --filter web test', { packages: ['web'] }],
    ['cd api && pytest', { directory: 'api' }],
    ['npm --prefix web test', { directory: 'web' }],
    ['cargo test --manifest-path cli/Cargo.toml', { directory: 'cli' }],
    ['tsc -p web/tsconfig.json --noEmit', { directory: 'web', writes: false }],
    ['env -C api uv run --directory v2 pytest', { directory: 'api/v2' }],
    ['npm run test:e2e', { suite: 'e2e', unresolved: true }],
    ['npm run test:ci', { suite: undefined }],
    ['playwright test', { suite: 'e2e' }],
    ['pytest tests/integration', { suite: 'integration' }],
    ['eslint --fix .', { writes: true }],
    ['npm run lint:fix', { writes: true }],
    ['jest -u', { writes: true }],
    ['vite build', { writes: true }],
    ['prettier --check .', { readsProse: true, writes: false }],
    ['mvn package -DskipTests', { implies: ['typecheck'] }],
  ])('%s has %j', (command, expected) => expect(stepOf(command)).toMatchObject(expected));

  it('takes a list of every test file, as a glob expands to, for the whole suite', () => {
    const { project } = makeSandbox({ git: false, files: { 'test/a.js': '', 'test/b.js': '', 'test/helpers.js': '' } });
    expect(stepOf('node --test test/a.js test/b.js', project).filters).toEqual([]);
    expect(stepOf('node --test test/a.js', project).filters).toEqual(['test/a.js']);
  });
});
