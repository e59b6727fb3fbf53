import { describe, expect, it } from 'vitest';
import { classify } from '../../../src/runners/classify.js';
import { makeProject, packageJson } from '../project.js';

const withScripts = (scripts, files = {}) => makeProject({ 'package.json': packageJson(scripts), ...files });

describe('package scripts', () => {
  it('follows a script with an odd name to every check in it', () => {
    const { check } = withScripts({ gate: 'npm run lint && node --test', prelint: 'tsc --noEmit', lint: 'eslint .' });
    expect(check('npm run gate')).toMatchObject({
      categories: ['test', 'typecheck', 'lint'],
      hasOtherWork: false,
      steps: [{ runner: 'tsc' }, { runner: 'eslint', tasks: ['gate', 'lint'] }, { runner: 'node --test' }],
    });
  });

  it("keeps the caller's filters and not the script's own", () => {
    const { steps } = withScripts({ test: 'npm run mm --', mm: 'mocha test/a.js', 'test:cart': 'npm test -- cart.js' });
    expect(steps('npm test')).toMatchObject([{ filters: [], suite: undefined }]);
    expect(steps('npm test -- -g "adds up"')).toMatchObject([{ filters: ['adds up'] }]);
    expect(steps('npm run test:cart')).toMatchObject([{ filters: [], suite: 'cart' }]);
  });

  it.each(['node --test || true', 'node --test | cat', 'node --test; echo done', './t.sh || true'])(
    'knows that `%s` loses the status',
    (test) =>
      expect(withScripts({ test }).steps('npm test')).toMatchObject([{ categories: ['test'], decisive: false }]),
  );

  it.each(['echo hi', './t.sh', 'sleep 8 & echo started', 'node harness.js'])(
    'takes `"test": "%s"` by its name',
    (test) => {
      expect(withScripts({ test }, { 't.sh': '#!/bin/sh\ncat\nexit 7\n' }).check('npm test')).toMatchObject({
        steps: [{ runner: 'npm test', categories: ['test'], decisive: true, unresolved: true }],
        hasOtherWork: false,
      });
    },
  );

  it("backs the name's category where the body is of another", () => {
    const { steps } = withScripts({ build: 'rm -rf dist && tsc', test: 'eslint . && node harness.js' });
    expect(steps('npm run build')).toMatchObject([{ runner: 'tsc', categories: ['typecheck', 'build'], writes: true }]);
    expect(steps('npm test')).toMatchObject([{ categories: ['lint'] }, { categories: ['test'], unresolved: true }]);
  });

  it('finds no check in a script that was read and holds none, or never ends', () => {
    const { check } = withScripts({ go: 'node app.js', test: 'jest', tdd: 'jest --watch', dev: 'tsc && node app.js' });
    for (const command of ['npm run go', 'npm run tdd', 'npm run dev', 'npm run nope', 'npm test -- --showConfig']) {
      expect(check(command), command).toBeUndefined();
    }
  });

  it('takes a missing script by its name, or for the program of that name', () => {
    const { steps } = withScripts({});
    expect(steps('npm run lint')).toMatchObject([{ categories: ['lint'], unresolved: true }]);
    expect(steps('npm run lint --if-present')).toEqual([]);
    expect(steps('pnpm vitest run cart')).toMatchObject([{ runner: 'vitest', filters: ['cart'] }]);
  });

  it('gives an unread task with a meaningless name no category', () => {
    expect(classify(['npm', 'run', 'gate'])).toMatchObject({ categories: [], steps: [{ unresolved: true }] });
    expect(classify(['npm', 'run', 'deploy'])).toBeUndefined();
  });

  it('reads nothing when told not to', () => {
    const { project } = withScripts({ test: 'jest' });
    const { steps } = classify(['npm', 'test'], { cwd: project, readFiles: false });
    expect(steps).toMatchObject([{ runner: 'npm test', directory: project }]);
  });

  it('knows that a formatter before a check changes files', () => {
    const { steps } = withScripts({ ok: 'prettier --write . && eslint .' });
    expect(steps('npm run ok')).toMatchObject([{ runner: 'eslint', writes: true }]);
  });

  it('follows npm-run-all and concurrently', () => {
    const scripts = {
      'lint:js': 'eslint .',
      'lint:css': 'stylelint .',
      a: 'run-p lint:*',
      b: 'concurrently npm:lint:js jest',
    };
    const { runners } = withScripts(scripts);
    expect(runners('npm run a')).toEqual(['eslint', 'stylelint']);
    expect(runners('npm run b')).toEqual(['eslint', 'jest']);
  });

  it('runs from the folder of the nearest package.json, saved with a BOM', () => {
    const { steps, project } = makeProject({
      'package.json': `\uFEFF${packageJson({ test: 'jest' })}`,
      'src/a.js': '',
    });
    expect(steps('cd src && npm test')).toMatchObject([{ runner: 'jest', directory: project }]);
  });

  it('ends on scripts that call each other, or that double at each level', () => {
    const levels = Array.from({ length: 40 }, (_, level) => [
      `s${level}`,
      `npm run s${level + 1} && npm run s${level + 1}`,
    ]);
    const { runners, check } = withScripts({
      test: 'npm run a',
      a: 'npm test && jest',
      lint: 'npm run s0',
      ...Object.fromEntries(levels),
    });
    expect(runners('npm test')).toEqual(['jest']);
    expect(check('npm run lint').categories).toEqual(['lint']);
  });

  it('falls back to the name when package.json is broken, or is a FIFO', () => {
    const { runners, sh } = makeProject({ 'a/package.json': '{"scripts":', 'b/keep': '' });
    sh('mkfifo b/package.json');
    expect([...runners('cd a; npm test'), ...runners('cd b; npm test')]).toEqual(['npm test', 'npm test']);
  });
});

describe('workspaces', () => {
  const members = {
    'packages/web/package.json': packageJson({ test: 'vitest run', verify: 'tsc --noEmit' }, { name: '@shop/web' }),
    'packages/api/package.json': packageJson({ test: 'jest' }, { name: '@shop/api' }),
  };
  const monorepo = () =>
    makeProject({
      ...members,
      'package.json': packageJson({ test: 'turbo run test' }, { workspaces: ['packages/*'] }),
    });

  it.each([
    'npm test -w packages/web',
    'pnpm --filter @shop/web test',
    'pnpm test --filter=web',
    'yarn workspace @shop/web test',
    'bun run --filter ./packages/web test',
    'turbo run @shop/web#test',
    'cd packages/web && turbo test',
    'nx test web',
  ])('places %s in that package', (command) => {
    const { steps, project } = monorepo();
    expect(steps(command)).toMatchObject([
      { runner: 'vitest', directory: `${project}/packages/web`, packages: [], filters: [] },
    ]);
  });

  it.each(['npm test', 'npm test --workspaces', 'pnpm -r test', 'lerna run test', 'nx run-many -t test'])(
    'places %s at the root',
    (command) => {
      const { steps, project } = monorepo();
      const whole = { directory: project, packages: [] };
      expect(steps(command)).toMatchObject([
        { runner: 'jest', ...whole },
        { runner: 'vitest', ...whole },
      ]);
    },
  );

  it('reads pnpm-workspace.yaml', () => {
    const { check } = makeProject({ ...members, 'pnpm-workspace.yaml': "packages:\n  - 'packages/**' # all\n" });
    expect(check('pnpm -r verify').categories).toEqual(['typecheck']);
  });

  it("reads an nx project's command", () => {
    const targets = {
      verify: { executor: 'nx:run-commands', options: { commands: ['ruff check', { command: 'pytest' }] } },
    };
    const { runners } = makeProject({ 'nx.json': '{}', 'apps/ml/project.json': JSON.stringify({ targets }) });
    expect(runners('nx run ml:verify')).toEqual(['ruff', 'pytest']);
  });
});
