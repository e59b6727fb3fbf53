import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { latestPerCheck } from '../../src/gate/checks.js';
import { freshnessOf } from '../../src/gate/freshness.js';
import { isIgnored } from '../../src/gate/ignore.js';
import { lint, type RunOptions, Story } from './story.js';

const tested = (...options: RunOptions[]) => new Story().run('npm test', ...options);
const changedSinceFirst = (told: Story) => freshnessOf(told.receipts[0], told.evidence(), told.config)?.changed;
const build = (during: RunOptions['during']): RunOptions => ({
  runner: 'vite',
  categories: ['build'],
  writes: true,
  during,
});

describe('a change after the run', () => {
  test.each([
    ...['README.md', 'CHANGELOG', 'LICENSE.txt', 'docs/guide/a.md', 'docs/shot.png', 'src/api/README.md', 'PLAN.md'],
    ...['debug.log', 'src/sum.js.orig', 'src/.sum.js.swp', 'src/sum.js~', '.claude/settings.local.json'],
    ...['.stalegreen.json', 'src/__pycache__/a.pyc', 'pr-body.txt', 'COMMIT_MSG', 'cover.html'],
    ...['.gitignore', 'web/.gitignore', '.github/workflows/ci.yml', '.github/dependabot.yml', '.gitlab-ci.yml'],
  ])('to %s is no edit', (path) => {
    expect(changedSinceFirst(tested().edit({ [path]: 'new' }))).toEqual([]);
  });

  test.each([
    ...[
      'requirements.txt',
      'docs/requirements.txt',
      'CMakeLists.txt',
      'docs/a.mdx',
      'docs/conf.py',
      'src/prompts/a.md',
    ],
    ...['test/fixtures/README.md', 'test/page.md', 'test/fixtures/a.log', 'src/history.ts', 'bin/history', 'dist/a.js'],
    ...['test/fixtures/.gitignore', '.github/scripts/release.js', '.github/actions/a/action.yml', 'commit-msg.js'],
  ])('to %s is an edit', (path) => {
    expect(changedSinceFirst(tested().edit({ [path]: 'new' }))).toEqual([path]);
  });

  test('to prose stales a check that reads prose, and not the others of a composite', () => {
    const told = tested({ steps: [{}, { ...lint('markdownlint'), readsProse: true }] }).edit({ 'README.md': 'more' });
    expect([told.verdict(), told.verdict({ category: 'lint' })]).toEqual(['FRESH', 'STALE']);
  });

  test('to a CI workflow stales a linter, and not the tests', () => {
    const told = tested({ steps: [{}, lint('actionlint')] }).edit({ '.github/workflows/ci.yml': 'more' });
    expect([told.verdict(), told.verdict({ category: 'lint' })]).toEqual(['FRESH', 'STALE']);
  });

  test('to a log that the project tracks is an edit', () => {
    expect(new Story({ 'expected.log': 'a' }).run('npm test').edit({ 'expected.log': 'b' }).verdict()).toBe('STALE');
  });

  test('to a file that took the output of a check is no edit', () => {
    expect(
      tested({ receipt: { sinks: ['out.txt'] } })
        .edit({ 'out.txt': 'exit 0' })
        .verdict(),
    ).toBe('FRESH');
  });

  test('that the settings ignore is no edit', () => {
    const told = tested().edit({ 'data/a.csv': '1' });
    told.config = { ...told.config, fingerprintIgnore: ['data/'] };
    expect(told.verdict()).toBe('FRESH');
  });

  test('that can no longer be named is still a change', () => {
    expect(
      tested()
        .edit()
        .verdict({}, { changesBetween: () => undefined }),
    ).toBe('STALE');
  });
});

describe('what checks write', () => {
  test('is no edit: new, staged, rewritten or removed', () => {
    const told = tested().run('build', build({ 'gen/a.js': '1' }));
    expect(told.verdict()).toBe('FRESH');
    expect(told.stage().verdict()).toBe('FRESH');
    expect(
      told
        .run('npm test')
        .run('build', build({ 'gen/a.js': '2' }))
        .verdict(),
    ).toBe('FRESH');
    expect(told.edit({ 'gen/a.js': undefined }).verdict()).toBe('FRESH');
  });

  test('is an edit once somebody changes it', () => {
    const told = tested({ during: { 'gen/a.js': '1' } });
    expect(told.edit({ 'gen/a.js': 'by hand' }).verdict()).toBe('STALE');
  });

  test('includes an untracked report that was there before', () => {
    const told = new Story().change({ 'report.json': '1' }).run('npm test');
    expect(told.run('eslint', lint('eslint'), { during: { 'report.json': '2' } }).verdict()).toBe('FRESH');
  });

  test("does not include a fixer's change to source, tracked or not", () => {
    const told = new Story().edit({ 'src/new.js': 'a' }).run('npm test');
    told.run('eslint --fix', lint('eslint'), { writes: true, during: { 'src/new.js': 'b', 'src/sum.js': 'b' } });
    expect(changedSinceFirst(told)).toEqual(['src/new.js', 'src/sum.js']);
    expect(told.verdict({ category: 'lint' })).toBe('FRESH');
  });

  test('is only what lies in well-known places, if the agent worked meanwhile', () => {
    const during = { 'coverage/a.html': '1', 'src/new.js': '1', 'src/build/plan.js': '1' };
    expect(changedSinceFirst(tested({ during, receipt: { overlapped: true } }))).toEqual([
      'src/build/plan.js',
      'src/new.js',
    ]);
  });

  test('makes the run itself stale if it is tracked, unless the run is meant to write', () => {
    const during = { 'src/sum.js': 'other' };
    expect([tested({ during }).verdict(), tested({ during, writes: true }).verdict()]).toEqual(['STALE', 'FRESH']);
  });
});

test('a run without a fingerprint has no freshness', () => {
  expect(changedSinceFirst(tested({ receipt: { before: undefined, after: undefined } }))).toBeUndefined();
});

test('the latest run of each check leaves out reruns and runs that never started', () => {
  const told = tested()
    .run('eslint', lint('eslint'))
    .run('npm test --silent')
    .run('eslint', lint('eslint'), { outcome: 'not-run' });
  expect(latestPerCheck(told.receipts).map(({ id }) => id)).toEqual(['r-2', 'r-3']);
});

test('ignore patterns agree with git', () => {
  const folder = mkdtempSync(join(tmpdir(), 'ignore-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder }, encoding: 'utf8' } as const;
  execFileSync('git', ['init', '-q'], options);
  const paths = ['a.csv', 'data', 'data/a.csv', 'data/x/b.csv', 'src/data/c.js', 'src/a1.js', 'src/ab.js', 'keep.csv'];
  const patterns = [
    '*.csv',
    '/*.csv',
    'data/',
    '/data',
    'data/*.csv',
    'data/**',
    '**/x/*',
    'a[0-9].js',
    'a[!0-9].js',
    'a?.js',
  ];
  for (const list of [...patterns.map((pattern) => [pattern]), ['*.csv', '!keep.csv']]) {
    writeFileSync(join(folder, '.gitignore'), list.join('\n'));
    const byGit = spawnSync('git', ['check-ignore', ...paths], options)
      .stdout.split('\n')
      .filter(Boolean);
    expect(
      paths.filter((path) => isIgnored(path, list)),
      list.join(' '),
    ).toEqual(byGit);
  }
});
