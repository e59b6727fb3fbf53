import { describe, expect, it } from 'vitest';
import { findChecks } from '../../../src/runners/find.js';
import { STAGED_FILES } from '../../../src/runners/step.js';
import { makeProject, packageJson } from '../project.js';

function withHook(hook, files = {}) {
  const project = makeProject({ 'package.json': packageJson({ test: 'jest' }), ...files }, { git: true });
  if (hook) project.write('.git/hooks/pre-commit', hook);
  return project;
}

describe('git commit', () => {
  it('is a composite of the checks in its hook, run from the root', () => {
    const { check, project } = withHook('#!/bin/sh\nnpm test\n', { 'src/a.js': '' });
    expect(check('cd src && git commit -am "no -n here"')).toMatchObject({
      steps: [{ runner: 'jest', directory: project, tasks: ['pre-commit', 'test'], filters: [] }],
      hasOtherWork: true,
    });
  });

  it.each([
    'git commit --no-verify -m x',
    'git commit -anm x',
    'git commit --dry-run',
    'git -c core.hooksPath=/dev/null commit',
    'git status',
  ])('is no check as %s', (command) => expect(withHook('#!/bin/sh\nnpm test\n').check(command)).toBeUndefined());

  it.each([
    ['is missing', undefined],
    ['is not executable', 'npm test\n'],
    ['holds no check', '#!/bin/sh\ngit diff --cached\n'],
    ['loses the status', '#!/bin/sh\nnpm test\nexit 0\n'],
    ['may not run the check', '#!/bin/sh\nif [ -n "$FULL" ]; then npm test; fi\n'],
  ])('is no check when the hook %s', (_, hook) => expect(withHook(hook).check('git commit -m x')).toBeUndefined());

  it('is no check from the text alone', () => expect(findChecks('git commit -m x')).toEqual([]));

  it('follows husky to lint-staged, unless husky is switched off', () => {
    const { steps, sh } = withHook(undefined, {
      '.husky/_/pre-commit': '#!/usr/bin/env sh\n. "$(dirname "$0")/h"',
      '.husky/pre-commit': 'npx lint-staged\nnpm test\n',
      '.lintstagedrc.json': JSON.stringify({ '*.js': ['eslint --fix', 'prettier --write'] }),
    });
    sh('git config core.hooksPath .husky/_');
    expect(steps('git commit')).toMatchObject([
      { runner: 'eslint', filters: [STAGED_FILES], writes: true },
      { runner: 'jest', filters: [] },
    ]);
    for (const prefix of ['HUSKY=0', 'env HUSKY=0', 'export HUSKY=0;'])
      expect(steps(`${prefix} git commit`)).toEqual([]);
  });

  it('follows lefthook', () => {
    const config =
      'pre-commit:\n  commands:\n    js:\n      run: eslint {staged_files}\n    unit:\n      run: npm test\n';
    const { steps } = withHook('#!/bin/sh\ncall_lefthook run "pre-commit" "$@"\n', { 'lefthook.yml': config });
    expect(steps('git commit')).toMatchObject([
      { runner: 'eslint', filters: [STAGED_FILES] },
      { runner: 'jest', filters: [] },
    ]);
    expect(steps('LEFTHOOK=0 git commit')).toEqual([]);
  });

  it('follows pre-commit, leaving out skipped hooks and those of other stages', () => {
    const config = `repos:
- repo: https://example.com/hooks
  hooks:
  - id: ruff
    args: [--fix]
  - id: check-yaml
  - id: mypy
    stages: [pre-push]
- repo: local
  hooks:
    - id: unit
      entry: pytest -q
      pass_filenames: false
`;
    const hook = '#!/usr/bin/env bash\nARGS=(hook-impl --hook-type=pre-commit)\n';
    const { steps, runners } = withHook(hook, { '.pre-commit-config.yaml': config });
    expect(steps('git commit')).toMatchObject([
      { runner: 'ruff', filters: [STAGED_FILES] },
      { runner: 'pytest', filters: [] },
    ]);
    expect(runners('SKIP=unit git commit')).toEqual(['ruff']);
    expect(steps('pre-commit run ruff --all-files')).toMatchObject([{ runner: 'ruff', filters: [] }]);
  });
});
