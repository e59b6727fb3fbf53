import { GIT } from './git-commit.js';
import { HK, LEFTHOOK, LINT_STAGED, PRE_COMMIT } from './hook-managers.js';
import { INTERPRETER, PYTHON_INTERPRETER, SHELL } from './interpreters.js';
import { JUST } from './just.js';
import { LISTED_RUNNERS } from './listed.js';
import { MAKE } from './make.js';
import { MISE } from './mise.js';
import { CONCURRENTLY, LERNA, NX, RUN_ALL, TURBO } from './monorepo.js';
import { NPM, PACKAGE_MANAGER } from './package-managers.js';
import { TASKFILE } from './taskfile.js';
import { TOX } from './tox.js';
import type { TaskRunner } from './types.js';

/** By program name. */
export const TASK_RUNNERS: Record<string, TaskRunner> = {
  npm: NPM,
  pnpm: PACKAGE_MANAGER,
  yarn: PACKAGE_MANAGER,
  bun: PACKAGE_MANAGER,
  turbo: TURBO,
  nx: NX,
  lerna: LERNA,
  'npm-run-all': RUN_ALL,
  'run-s': RUN_ALL,
  'run-p': RUN_ALL,
  concurrently: CONCURRENTLY,

  make: MAKE,
  gmake: MAKE,
  just: JUST,
  mise: MISE,
  task: TASKFILE,
  tox: TOX,
  nox: TOX,
  ...LISTED_RUNNERS,

  git: GIT,
  'pre-commit': PRE_COMMIT,
  prek: PRE_COMMIT,
  lefthook: LEFTHOOK,
  'lint-staged': LINT_STAGED,
  hk: HK,

  sh: SHELL,
  bash: SHELL,
  zsh: SHELL,
  dash: SHELL,
  ksh: SHELL,
  eval: SHELL,
  python: PYTHON_INTERPRETER,
  node: INTERPRETER,
  tsx: INTERPRETER,
  'ts-node': INTERPRETER,
  ruby: INTERPRETER,
  php: INTERPRETER,
};
