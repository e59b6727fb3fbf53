import { expect, test } from 'vitest';
import { findWorkTree, gitDirectory, hooksDirectory } from '../../src/tree/git-layout.js';
import { makeProject } from './support.js';

test('the work tree is found from a subfolder, through a symlink, and from a folder that is gone', () => {
  const { project, root, sh } = makeProject();
  sh('ln -s project/src ../link');
  for (const start of [`${project}/src`, `${root}/link`, `${root}/link/gone/deep`]) {
    expect(findWorkTree(start)).toBe(project);
  }
});

test('an empty .git is no repository', () => {
  const { project, sh } = makeProject();
  sh('mkdir src/.git');
  expect(findWorkTree(`${project}/src`)).toBe(project);
});

test("outside git it is the conversation's folder, if that holds the directory", () => {
  const { project, home } = makeProject({ git: false });
  expect(findWorkTree(`${project}/src`, project)).toBe(project);
  expect(findWorkTree(`${project}/src`, home)).toBe(`${project}/src`);
  expect(findWorkTree(`${project}/src`)).toBe(`${project}/src`);
  expect(gitDirectory(project)).toBeUndefined();
  expect(hooksDirectory(project)).toBeUndefined();
});

test('a linked worktree has its own git directory and shares the hooks', () => {
  const { project, root, sh } = makeProject();
  sh('git worktree add -q ../linked');
  expect(findWorkTree(`${root}/linked/src`)).toBe(`${root}/linked`);
  expect(gitDirectory(`${root}/linked`)).toBe(`${project}/.git/worktrees/linked`);
  expect(hooksDirectory(`${root}/linked`)).toBe(`${project}/.git/hooks`);
});

test('core.hooksPath moves the hooks', () => {
  const { project, home, sh } = makeProject();
  sh('git config --global core.hooksPath "~/hooks"');
  expect(hooksDirectory(project)).toBe(`${home}/hooks`);
  sh('git config core.hooksPath .husky/_');
  expect(hooksDirectory(project)).toBe(`${project}/.husky/_`);
});
